// Virtual time and seeded random numbers. Time stands still within a frame, and moves only when we step it.
import FakeTimers from '@sinonjs/fake-timers'
import { randomFrom } from '../random.js'
import { define, defineGetter, nextMicrotasks, prototypeOf, wrap } from './native.js'
import { guarded } from './notes.js'

type Callback = (...given: unknown[]) => unknown

export class Clock {
  /** In milliseconds from the first frame. */
  now = 0
  /** How many of the game's timer and frame callbacks have run. */
  calls = 0
  /** Holds the timers. It counts whole milliseconds. */
  readonly #timers = FakeTimers.createClock(0)
  #frameCallbacks = new Map<number, Callback>()
  #runningCallbacks = new Map<number, Callback>()
  #lastId = 0
  #reads = 0

  constructor(seed: number) {
    const epoch = Date.UTC(2024, 0, 1) + (seed % 1e8) * 1000
    const date = (): number => epoch + Math.floor(this.#read())
    const random = randomFrom(seed, 0)
    const start =
      (kind: 'setTimeout' | 'setInterval') =>
      (call: Callback | string, delay?: unknown, ...given: unknown[]) => {
        if (this.#timers.countTimers() === 0) this.#timers.now = Math.floor(this.now + 1e-6)
        const run = (): void => {
          this.calls++
          this.now = Math.max(this.now, this.#timers.now)
          guarded(() => (typeof call === 'function' ? call.apply(globalThis, given) : (0, eval)(call)))
        }
        // A browser makes a timer that repeats, or that another timer sets, wait at least 4 ms.
        const least = kind === 'setInterval' || this.#isInTimer ? 4 : 0
        return this.#timers[kind](run, Math.max(Number(delay) < 2 ** 31 ? Number(delay) || 0 : 0, least))
      }
    const clear = (id: unknown): void => {
      if (typeof id === 'number' && id >= firstTimerId) this.#timers.clearTimeout(id as never)
    }
    const firstTimerId = Number(this.#timers.setTimeout(() => {}, 0))
    clear(firstTimerId)
    const timeout = start('setTimeout')
    Object.assign(globalThis, {
      setTimeout: timeout,
      setInterval: start('setInterval'),
      clearTimeout: clear,
      clearInterval: clear,
      requestIdleCallback: (call: Callback) => timeout(call, 1, { didTimeout: false, timeRemaining: () => 0 }),
      cancelIdleCallback: clear,
      requestAnimationFrame: (call: Callback) => {
        this.#frameCallbacks.set(++this.#lastId, call)
        return this.#lastId
      },
      cancelAnimationFrame: (id: number) => void (this.#frameCallbacks.delete(id) || this.#runningCallbacks.delete(id)),
      Date: new Proxy(Date, {
        construct: (type, parts, target) => Reflect.construct(type, parts.length ? parts : [date()], target) as object,
      }),
    })
    Object.assign(globalThis, { webkitRequestAnimationFrame: requestAnimationFrame })
    Date.now = date
    define(performance, 'now', () => this.#read())
    define(performance, 'timeOrigin', epoch)
    defineGetter(Event.prototype, 'timeStamp', () => this.now)
    defineGetter(prototypeOf('BaseAudioContext'), 'currentTime', () => this.now / 1000)
    defineGetter(prototypeOf('AnimationTimeline'), 'currentTime', () => this.now)
    Math.random = random
    const hex = (count: number): string =>
      Array.from({ length: count }, () => Math.floor(16 * random()).toString(16)).join('')
    define(crypto, 'randomUUID', () => `${hex(8)}-${hex(4)}-4${hex(3)}-8${hex(3)}-${hex(12)}`)
    wrap(crypto, 'getRandomValues', (_original, _self, [array]) => {
      const { buffer, byteOffset, byteLength } = array as Uint8Array
      new Uint8Array(buffer, byteOffset, byteLength).forEach((_, i, bytes) => (bytes[i] = 256 * random()))
      return array
    })
  }

  #isInTimer = false

  /** Whether a timer or a frame callback is waiting. */
  get isBusy(): boolean {
    return this.#frameCallbacks.size > 0 || this.#timers.countTimers() > 0
  }

  /** Goes straight to `time`, if no timer is waiting. Returns false if `runTimersUntil` is needed. */
  skipTo(time: number): boolean {
    if (this.#timers.countTimers() > 0) return false
    this.now = Math.max(this.now, time)
    this.#reads = 0
    return true
  }

  /** Runs the timers that are due by `time`, in order. `between` is awaited after each. */
  async runTimersUntil(time: number, between: () => Promise<void>): Promise<void> {
    // The library does not say when its next timer is due, so add a timer that marks the end.
    let isBehind = this.#timers.countTimers() > 0
    if (isBehind) this.#timers.setTimeout(() => (isBehind = false), Math.floor(time + 1e-6) - this.#timers.now)
    while (isBehind) {
      this.#isInTimer = true
      this.#timers.next()
      this.#isInTimer = false
      if (isBehind) await between()
    }
    this.now = Math.max(this.now, time)
    this.#reads = 0
  }

  async runFrameCallbacks(): Promise<void> {
    this.#runningCallbacks = this.#frameCallbacks
    this.#frameCallbacks = new Map()
    for (const call of this.#runningCallbacks.values()) {
      this.calls++
      guarded(() => call(this.now))
      await nextMicrotasks()
    }
  }

  /** A loop that waits for the clock to move would never end, so after very many reads in one frame it does move. */
  #read(): number {
    if (++this.#reads > 20_000) this.now += 0.01
    return this.now
  }
}
