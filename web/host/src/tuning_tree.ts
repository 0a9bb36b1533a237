type Tree = Record<string, unknown>

/**
 * Sets the value at the dotted `key` in `tree`, and creates any missing branches. A name that is already in `tree` may
 * itself contain dots. A new branch is an array if its first key is 0.
 */
export function assign(tree: object, key: string, value: unknown): void {
  const branch = tree as Tree
  if (Object.hasOwn(branch, key) || !key.includes('.')) {
    if (key !== '__proto__') Reflect.set(branch, key, Array.isArray(value) ? value.slice() : value)
    return
  }
  const name = Object.keys(branch).find((own) => key.startsWith(`${own}.`)) ?? key.slice(0, key.indexOf('.'))
  const rest = key.slice(name.length + 1)
  if (name === '__proto__') return
  if (!Object.hasOwn(branch, name)) Reflect.set(branch, name, /^0(\.|$)/.test(rest) ? [] : {})
  if (typeof branch[name] === 'object' && branch[name]) assign(branch[name], rest, value)
}
