// The two functions that page/instrument.ts makes a game's scripts call: one for constants, and one for variables.

type Getters = Record<string, () => unknown>

export interface Scope {
  /** From the latest call of its function. */
  getters(): Getters
  /** The frame of that call. */
  frame: number
}

export const hooks = {
  /** The frame that is being made. It is −1 while the page loads. */
  frame: -1,
  scopes: [] as (Scope | undefined)[],
  /** The scopes' numbers, in the order in which each was first entered. */
  order: [] as number[],
}

const constants = new Map<number, unknown>()
/** For each constant, the first and the last frame in which the game read it. */
const reads = new Map<number, [first: number, last: number]>()

function setConstants(values: Record<number, unknown>): void {
  for (const [slot, value] of Object.entries(values)) constants.set(Number(slot), value)
}

export function installHooks(given: Record<number, unknown>, notesReads: boolean): void {
  setConstants(given)
  const valueOf = (slot: number, own: unknown): unknown => {
    const value = constants.size > 0 ? constants.get(slot) : undefined
    return value === undefined ? own : Array.isArray(value) ? value.slice() : value
  }
  /** `isNamed` means that every use of the variable is a call of this too, so that its declaration is not a read. */
  const readNoted = (slot: number, own: unknown, isNamed?: boolean): unknown => {
    if (!isNamed) reads.set(slot, [reads.get(slot)?.[0] ?? hooks.frame, hooks.frame])
    return valueOf(slot, own)
  }
  const enter = (number: number, make: () => Getters): void => {
    let getters: Getters | undefined
    if (!hooks.scopes[number]) hooks.order.push(number)
    hooks.scopes[number] = { getters: () => (getters ??= make()), frame: hooks.frame }
  }
  for (const [name, value] of Object.entries({ __sdConstant: notesReads ? readNoted : valueOf, __sdScope: enter }))
    Object.defineProperty(globalThis, name, { value })
}

/** Applies the values, unless the game has read one only at some past moment, and so may have copied it. */
export function retune(changed: Record<number, unknown>, hasWorkers: boolean): boolean {
  const isReadLive = (slot: string): boolean => {
    const [first, last] = reads.get(Number(slot)) ?? []
    return first === undefined ? !hasWorkers : first >= 0 && last !== first
  }
  if (!Object.keys(changed).every(isReadLive)) return false
  setConstants(changed)
  return true
}

/** Returns a variable's getter. `scope` is −1 for a global. */
export function getterOf(scope: number, name: string): (() => unknown) | undefined {
  return scope < 0 ? () => Reflect.get(globalThis, name) as unknown : hooks.scopes[scope]?.getters()[name]
}

/** Compiles an expression in which the game's variables can be named, whatever their scope. The outermost wins. */
export function compileWatch(code: string): () => unknown {
  const homes = new Map<string, number>()
  const homeOf = (name: string): number | undefined => {
    const home =
      homes.get(name) ?? hooks.order.find((number) => Object.hasOwn(hooks.scopes[number]?.getters() ?? {}, name))
    if (home !== undefined) homes.set(name, home)
    return home
  }
  const variables = new Proxy(
    {},
    {
      has: (_, name) => typeof name === 'string' && homeOf(name) !== undefined,
      get: (_, name) => (typeof name === 'string' ? getterOf(homeOf(name) ?? -1, name)?.() : undefined),
    },
  )
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- The expression is the scene's own code.
  const evaluate = new Function('__variables', `with (__variables) return (${code}\n)`) as (
    variables: object,
  ) => unknown
  return () => evaluate(variables)
}
