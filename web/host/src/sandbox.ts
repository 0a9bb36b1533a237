// Makes a game deterministic: random numbers follow the seed, and clocks follow the step. This is not a security
// boundary.
import { createHash } from 'node:crypto'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { promiseHooks } from 'node:v8'
import { writeSync } from 'node:fs'
import FakeTimers from '@sinonjs/fake-timers'
import { randomFrom } from './random.js'

export const realMilliseconds = performance.now.bind(performance)

const isReadingFiles = (): boolean =>
  (process as unknown as { getActiveResourcesInfo(): string[] })
    .getActiveResourcesInfo()
    .some((kind) => /^(FSReq|CloseReq)/.test(kind))

async function finishPromises(): Promise<void> {
  do await nextTurn()
  while (isReadingFiles())
}

/**
 * Caches compiled WebAssembly. The game module is evaluated again for each run, and compiling a physics engine each
 * time would take longer than the run.
 */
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

/**
 * Sends the game's printing to standard error, because standard output carries the protocol. Only the first 1,000
 * writes are kept, to help explain a crash.
 */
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
  /** Simulated time since the run began, in milliseconds. */
  #now = 0
  #epoch = 0
  #random = Math.random
  #drawingRandom = Math.random
  /** Fake clock that holds the game's timers. It counts whole milliseconds of the run, but only while timers exist. */
  readonly #clock = FakeTimers.createClock(0)
  /** True while `finish` jumps to the next timer. The game's time then follows the fake clock. */
  #isFollowingClock = false
  #hasPromises = false

  constructor() {
    divertPrinting()
    cacheWebAssembly()
    const notePromise = (): void => void (this.#hasPromises = true)
    promiseHooks.createHook({ init: notePromise, settled: notePromise })
    const date = (): number => this.#epoch + Math.floor(this.#present())
    const start =
      (kind: 'setTimeout' | 'setInterval') =>
      (call: (...parts: unknown[]) => void, delay?: unknown, ...parts: unknown[]) => {
        if (this.#clock.countTimers() === 0) this.#clock.now = this.#wholeNow()
        // As in Node, a delay that is not a number from 1 to 2³¹ becomes 1 ms.
        const milliseconds = Number(delay) >= 1 && Number(delay) < 2 ** 31 ? Number(delay) : 1
        return this.#clock[kind](call, milliseconds, ...parts)
      }
    Math.random = () => this.#random()
    // Node 18 does not allow assignment to `performance.now`.
    Object.defineProperty(performance, 'now', { value: () => this.#present(), configurable: true, writable: true })
    Date.now = date
    Object.assign(globalThis, {
      Date: new Proxy(Date, {
        construct: (type, parts, target) => Reflect.construct(type, parts.length ? parts : [date()], target) as object,
      }),
      setTimeout: start('setTimeout'),
      setInterval: start('setInterval'),
      clearTimeout: this.#clock.clearTimeout,
      clearInterval: this.#clock.clearInterval,
    })
  }

  restart(seed: number): void {
    this.#now = 0
    this.#epoch = Date.UTC(2024, 0, 1) + (seed % 1e8) * 1000
    this.#random = randomFrom(seed, 0)
    this.#drawingRandom = randomFrom(seed, 1)
    this.#clock.reset()
  }

  /** Runs `draw` with a separate random stream, so that visual effects do not change the physics' random numbers. */
  aside<T>(draw: () => T): T {
    const own = this.#random
    this.#random = this.#drawingRandom
    try {
      return draw()
    } finally {
      this.#random = own
    }
  }

  /** Advances the simulated time. Returns true if there are promises or timers, so that `settle` must be called. */
  advance(seconds: number): boolean {
    this.#now += seconds * 1000
    return this.#hasPromises || this.#clock.countTimers() > 0
  }

  /** Waits for pending promises and file reads, and runs the timers that are due. */
  async settle(): Promise<void> {
    await finishPromises()
    // The fake clock does not say when its next timer is due, so add a timer that marks the present time.
    let isBehind = this.#clock.countTimers() > 0 && this.#clock.now < this.#wholeNow()
    if (isBehind) this.#clock.setTimeout(() => (isBehind = false), this.#wholeNow() - this.#clock.now)
    while (isBehind) {
      this.#clock.next()
      if (!isBehind) this.#clock.tick(0) // Run timers that were set for this same moment.
      await finishPromises()
    }
  }

  /** Call after `settle`. Otherwise the promises made by `settle` itself would ask for a `settle` at every step. */
  forgetPromises(): void {
    this.#hasPromises = false
  }

  /** Waits for `work`, and advances the simulated time only as far as `work` needs. */
  async finish<T>(work: T | Promise<T>): Promise<T> {
    let isPending = true
    const ended = (): void => void (isPending = false)
    Promise.resolve(work).then(ended, ended)
    for (await this.settle(); isPending; await this.settle()) {
      if (this.#clock.countTimers() === 0) continue
      this.#isFollowingClock = true
      this.#clock.next()
      this.#now = this.#present()
      this.#isFollowingClock = false
    }
    return work
  }

  #present(): number {
    return this.#isFollowingClock ? Math.max(this.#now, this.#clock.now) : this.#now
  }

  #wholeNow(): number {
    return Math.floor(this.#present() + 1e-6)
  }
}
