type Tree = Record<string, unknown>

/** A key's parts are names, except that one already in `tree` may have dots of its own, and 0 starts a list. */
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
