import type { Described, Live, Value } from './types.js'

type Tree = Record<string, unknown>
export interface Tunable {
  /** The tunable's key and description, with its initial value. */
  about: Described & { key: string }
  set(value: Value): void
}

const isScalar = (it: unknown): boolean => Number.isFinite(it) || typeof it === 'boolean' || typeof it === 'string'
const isValue = (it: unknown): it is Value =>
  isScalar(it) ||
  (Array.isArray(it) && it.length > 0 && (it.every(Number.isFinite) || it.every((item) => typeof item === 'string')))
const isDescribed = (it: Tree): boolean =>
  isValue(it.value) && Object.keys(it).every((key) => /^(value|min|max|step|unit|meaning|choices|integer)$/.test(key))

/**
 * Finds the tunables in `constants`. Returns the tree that the game should read, and the tunables. The tree is
 * `constants` itself, or a copy if `constants` is frozen or holds `Described` entries.
 */
export function bind<T extends object>(constants: T): [Live<T>, Tunable[]] {
  const tunables: Tunable[] = []
  const seen = new Set<unknown>()
  const walk = (tree: Tree, lead: string): Tree => {
    seen.add(tree)
    let live = tree
    const replace = (name: string, value: unknown): void => {
      if (live === tree) live = (Array.isArray(tree) ? [...tree] : { ...tree }) as Tree
      live[name] = value
    }
    for (const [name, entry] of Object.entries(tree)) {
      const inner = (typeof entry === 'object' && !seen.has(entry) ? entry : null) as Tree | null
      const about = isValue(entry) ? { value: entry } : inner && isDescribed(inner) && (entry as Described)
      if (about) {
        if (about === entry || Object.isFrozen(tree)) replace(name, about.value)
        tunables.push({ about: { ...about, key: lead + name }, set: (value) => (live[name] = value) })
      } else if (inner) {
        const walked = walk(inner, `${lead}${name}.`)
        if (walked !== inner) replace(name, walked)
      }
    }
    return live
  }
  return [walk(constants as Tree, '') as Live<T>, tunables]
}
