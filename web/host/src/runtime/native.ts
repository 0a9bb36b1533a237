// The browser's own functions, from before any is replaced, and the helpers that replace them.

export const isWorker = typeof document === 'undefined'
export const realNow = performance.now.bind(performance)
export const realTimeout = setTimeout.bind(globalThis) as (call: () => void, delay: number) => number
export const realAnimationFrame = requestAnimationFrame.bind(globalThis)

const turns = new MessageChannel()
const postTurn = turns.port2.postMessage.bind(turns.port2)
const waiting: (() => void)[] = []
turns.port1.onmessage = () => waiting.shift()?.()

/** Lets the browser run its other tasks, by when every promise that could settle has. */
export const nextTask = (): Promise<void> =>
  new Promise((resolve) => {
    waiting.push(resolve)
    postTurn(0)
  })

/** Lets short chains of promises settle. It costs a hundredth of what `nextTask` does. */
export function nextMicrotasks(): Promise<void> {
  let chain = Promise.resolve()
  for (let i = 0; i < 10; i++) chain = chain.then()
  return chain
}

/** Replaces the method `name` of `owner`, if it has one. `replacement` is given a function that calls the original. */
export function wrap<Self>(
  owner: object | undefined,
  name: string,
  replacement: (original: (...given: unknown[]) => unknown, self: Self, given: unknown[]) => unknown,
): void {
  const original = (owner as Record<string, unknown> | undefined)?.[name]
  if (!owner || typeof original !== 'function') return
  define(owner, name, function (this: Self, ...given: unknown[]) {
    return replacement((...passed) => Reflect.apply(original, this, passed), this, given)
  })
}

export function define(owner: object, name: string, value: unknown): void {
  Object.defineProperty(owner, name, { value, configurable: true, writable: true })
}

export function defineGetter<Self>(
  owner: object | undefined,
  name: string,
  get: (self: Self, original: () => unknown) => unknown,
): void {
  const before = owner && Object.getOwnPropertyDescriptor(owner, name)
  if (owner)
    Object.defineProperty(owner, name, {
      ...before,
      configurable: true,
      get(this: Self) {
        return get(this, () => before?.get?.call(this))
      },
    })
}

/** Returns the prototype of a global class, which a worker or an older browser may lack. */
export const prototypeOf = (name: string): object | undefined =>
  (globalThis as unknown as Record<string, { prototype: object } | undefined>)[name]?.prototype

export function base64Of({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  const bytes: Uint8Array & { toBase64?(): string } = new Uint8Array(buffer, byteOffset, byteLength)
  // Chromium has had `toBase64` since version 140, and it is many times as fast.
  return bytes.toBase64?.() ?? btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
}
