// Gives a game chance and time that follow the seed and the step. It is no barrier to the game's code.
import { createHash } from 'node:crypto'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { promiseHooks } from 'node:v8'
import { writeSync } from 'node:fs'

export const realMilliseconds = performance.now.bind(performance)

const isReadingFiles = (): boolean =>
  (process as unknown as { getActiveResourcesInfo(): string[] })
    .getActiveResourcesInfo()
    .some((kind) => /^(FSReq|CloseReq)/.test(kind))

interface Timer {
  due: number
  period?: number
  call: () => void
}

/** sfc32, in [0, 1). */
function randomFrom(seed: number, stream: number): () => number {
  const state = new Int32Array([0x9e3779b9 ^ stream, seed / 2 ** 32, seed % 2 ** 32, 1])
  const next = (): number => {
    const b = state[1] as number
    const c = state[2] as number
    const sum = ((state[0] as number) + b + (state[3] as number)++) | 0
    state[0] = b ^ (b >>> 9)
    state[1] = c + (c << 3)
    state[2] = ((c << 21) | (c >>> 11)) + sum
    return (sum >>> 0) / 2 ** 32
  }
  for (let i = 0; i < 16; i++) next()
  return next
}

/** A module is evaluated for each run, and compiling a physics engine each time would cost more than the run. */
function cacheWebAssembly(): void {
  const compiled = new Map<string, WebAssembly.Module>()
  const compile = (source: BufferSource): WebAssembly.Module => {
    const bytes = ArrayBuffer.isView(source) ? (source as Uint8Array) : new Uint8Array(source)
    const key = createHash('sha1').update(bytes).digest('hex')
    if (!compiled.has(key)) compiled.set(key, new WebAssembly.Module(source))
    return compiled.get(key) as WebAssembly.Module
  }
  const instantiate = async (
    source: BufferSource | WebAssembly.Module,
    imports?: WebAssembly.Imports,
  ): Promise<object> => {
    const module = await Promise.resolve(source instanceof WebAssembly.Module ? source : compile(source))
    const instance = new WebAssembly.Instance(module, imports)
    return module === source ? instance : { module, instance }
  }
  Object.assign(WebAssembly, {
    compile: (source: BufferSource) => Promise.resolve(source).then(compile),
    instantiate,
    instantiateStreaming: async (response: Promise<Response>, imports?: WebAssembly.Imports) =>
      instantiate(await (await response).arrayBuffer(), imports),
  })
}

/** Standard output is the protocol's. The first of the printing is kept, to explain a crash. */
function divertPrinting(): void {
  let linesLeft = 1000
  const write = (text: string | Uint8Array): boolean => linesLeft-- <= 0 || writeSync(2, Buffer.from(text)) >= 0
  const stream = { write, isTTY: false, on: () => stream, once: () => stream, removeListener: () => stream }
  for (const name of ['stdout', 'stderr']) Object.defineProperty(process, name, { value: stream })
  for (const name of ['log', 'info', 'debug', 'warn', 'error', 'table', 'dir', 'trace'] as const) {
    const print = console[name].bind(console) as (...parts: unknown[]) => void
    console[name] = (...parts: unknown[]) => void (linesLeft > 0 && print(...parts))
  }
}

export class Sandbox {
  /** ms since the run began. */
  #now = 0
  #epoch = 0
  #random = Math.random
  #drawingRandom = Math.random
  #timers = new Map<number, Timer>()
  #timerCount = 0
  #nextDue = Infinity
  #hasPromises = false

  constructor() {
    divertPrinting()
    cacheWebAssembly()
    const notePromise = (): void => void (this.#hasPromises = true)
    promiseHooks.createHook({ init: notePromise, settled: notePromise })
    const date = (): number => this.#epoch + Math.floor(this.#now)
    const clear = (timer: unknown): void => void this.#timers.delete(Number(timer))
    const start =
      (repeats: boolean) =>
      (call: (...parts: unknown[]) => void, delay = 0, ...parts: unknown[]) =>
        this.#start({
          due: this.#now + Math.max(delay, 0),
          period: repeats ? Math.max(delay, 1) : undefined,
          call: () => call(...parts),
        })
    Math.random = () => this.#random()
    // Node 18 does not let it be assigned.
    Object.defineProperty(performance, 'now', { value: () => this.#now, configurable: true, writable: true })
    Date.now = date
    Object.assign(globalThis, {
      Date: new Proxy(Date, {
        construct: (type, parts, target) => Reflect.construct(type, parts.length ? parts : [date()], target) as object,
      }),
      setTimeout: start(false),
      setInterval: start(true),
      clearTimeout: clear,
      clearInterval: clear,
    })
  }

  restart(seed: number): void {
    this.#now = 0
    this.#epoch = Date.UTC(2024, 0, 1) + (seed % 1e8) * 1000
    this.#random = randomFrom(seed, 0)
    this.#drawingRandom = randomFrom(seed, 1)
    this.#timers.clear()
    this.#nextDue = Infinity
  }

  /** Sparks and dust must not use up the numbers that the physics would have had. */
  aside<T>(draw: () => T): T {
    const own = this.#random
    this.#random = this.#drawingRandom
    try {
      return draw()
    } finally {
      this.#random = own
    }
  }

  /** True if there is something to `settle`. */
  advance(seconds: number): boolean {
    this.#now += seconds * 1000
    return this.#hasPromises || this.#nextDue <= this.#now + 1e-6
  }

  /** Lets promises, reads of files and the timers that are due all run their course. */
  async settle(): Promise<void> {
    const until = this.#now + 1e-6
    const last = this.#timerCount // A timer that sets itself again with no delay waits for the next step.
    do {
      do await nextTurn()
      while (isReadingFiles())
    } while (this.#fire((timer, number) => timer.due <= until && number <= last))
  }

  /** For after a `settle`, whose own promises would otherwise call for another, and so on at every step. */
  forgetPromises(): void {
    this.#hasPromises = false
  }

  /** Time moves only as far as it must for `work` to end. */
  async finish<T>(work: T | Promise<T>): Promise<T> {
    let isPending = true
    const ended = (): void => void (isPending = false)
    Promise.resolve(work).then(ended, ended)
    for (await this.settle(); isPending; await this.settle()) if (this.#nextDue < Infinity) this.#now = this.#nextDue
    return work
  }

  #start(timer: Timer): object {
    const number = ++this.#timerCount
    this.#timers.set(number, timer)
    this.#nextDue = Math.min(this.#nextDue, timer.due)
    const handle = { [Symbol.toPrimitive]: () => number, ref: () => handle, unref: () => handle, refresh: () => handle }
    return handle
  }

  /** The earliest that `isDue`; false if there is none. */
  #fire(isDue: (timer: Timer, number: number) => boolean): boolean {
    const waiting = [...this.#timers].sort((a, b) => a[1].due - b[1].due)
    this.#nextDue = waiting[0]?.[1].due ?? Infinity
    const [number, timer] = waiting.find(([number, timer]) => isDue(timer, number)) ?? []
    if (!number || !timer) return false
    if (timer.period) timer.due += timer.period
    else this.#timers.delete(number)
    timer.call()
    return true
  }
}
