// Holds one loaded game module and the state of its current run.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import * as messages from '../../client/src/messages.js'
import type { Car, Game, Host } from '../../client/src/module.js'
import { bind, type Tunable } from '../../client/src/tunables.js'
import type { Options, Point, Profile, Value } from '../../client/src/types.js'
import type { Bundle } from './bundle.js'
import { directionsOf, poseOf } from './car.js'
import { Complaint } from './complaint.js'
import type { Output } from './output.js'
import type { Bindings } from './rerun.js'
import { realMilliseconds, type Sandbox } from './sandbox.js'
import { assign } from './tuning_tree.js'

interface Module extends Pick<Options, 'inputs' | 'units' | 'events' | 'mayBeEmpty'> {
  tunables?: object
  car?: Car
  create?: (tuning: object, seed: number, host: Host) => Game | Promise<Game>
  profiles?: (tuning: object, seed: number) => Record<string, Profile> | Promise<Record<string, Profile>>
  default?: Module
}

export interface Start {
  seed: number
  draws?: boolean
  reuse?: boolean
  literals?: Record<string, Record<string, Value>>
  world: { track?: string; place?: Host['place'] }
}

/** Most runs that reuse one evaluation of a module. A physics engine does not free all the memory of old worlds. */
const mostReuses = 100
const drawingsPerSecond = 60
const particleReadingsPerSecond = 30

function readTrack(file: string): Host['track'] {
  const { buffer } = new Uint8Array(readFileSync(file))
  const [points = 0, indices = 0] = new Uint32Array(buffer, 0, 2)
  return {
    points: Float32Array.from(new Float64Array(buffer, 8, 3 * points)),
    indices: new Uint32Array(buffer, 8 + 24 * points, indices),
  }
}

export class Session {
  readonly #values = new Map<string, Value>()
  #module: Module = {}
  #game: Game = {}
  /** The tuning trees to keep up to date: the tree that the game imports, and the tree that is passed to `create`. */
  #trees: object[] = []
  #tunables = new Map<string, Tunable>()
  #evaluated = { literals: '', reusesLeft: 0 }
  #track: { file?: string; triangles?: Host['track'] } = {}
  #input: Record<string, number | undefined> = {}
  #restingInput: Record<string, number | undefined> = {}
  #events: object[] = []
  #start: Start = { seed: 0, world: {} }
  #time = 0
  #isFinished = false

  constructor(
    private readonly file: string,
    private readonly bundle: Bundle,
    private readonly sandbox: Sandbox,
    private readonly output: Output,
    private readonly beat: () => void,
  ) {}

  set(values: Record<string, Value>): void {
    for (const [key, value] of Object.entries(values)) {
      this.#values.set(key, value)
      this.#tunables.get(key)?.set(Array.isArray(value) ? (value.slice() as Value) : value)
      for (const tree of this.#trees) assign(tree, key, value)
    }
  }

  async restart(start: Start): Promise<void> {
    this.#game.dispose?.()
    this.#game = {}
    this.#start = start
    this.#time = 0
    this.#events = []
    this.output.restart()
    this.sandbox.restart(start.seed)
    const literals = JSON.stringify([start.seed, start.literals, [...this.#values]])
    if (!start.reuse || literals !== this.#evaluated.literals || this.#evaluated.reusesLeft-- <= 0) {
      await this.#evaluate(start.literals ?? {})
      this.#evaluated = { literals, reusesLeft: mostReuses }
    }
    // Reseed, so that evaluating the module or reusing it gives the same run.
    if (start.reuse) this.sandbox.restart(start.seed)
    this.#restingInput = Object.fromEntries(
      messages.inputs(this.#module.inputs).map((it) => [it.name, it.optional ? undefined : 0]),
    )
    this.#input = { ...this.#restingInput }
    this.#game = await this.#create(start)
    this.#isFinished = !this.#game.step
  }

  /** Sends the profiles and the scenery, which stay the same for the whole run. */
  async describeWorld(): Promise<void> {
    const game = this.#game
    const profiles = game.profiles
      ? game.profiles()
      : this.#module.profiles?.(this.#trees.at(-1) ?? {}, this.#start.seed)
    for (const [name, profile] of Object.entries(profiles ? await this.sandbox.finish(profiles) : {}))
      this.output.message(messages.profile(name, profile))
    if (this.#start.draws && game.scenery)
      this.output.message(this.sandbox.aside(() => messages.drawing('scenery', (shapes) => game.scenery?.(shapes))))
    this.#sendEvents()
  }

  declaration(): object {
    const { inputs, units, events, mayBeEmpty, car = {} } = this.#module
    const game = this.#game
    return {
      type: 'declare',
      tunables: [...this.#tunables.values()].map(({ about }) => about),
      inputs: messages.inputs(inputs),
      actions: Object.keys(game.actions ?? {}),
      offers: ['step', 'restart', ...(game.place && game.pose && game.step ? ['car'] : [])],
      units,
      events,
      may_be_empty: mayBeEmpty,
      car: { ...car, forward: undefined, up: undefined },
    }
  }

  give(name: string, value: number | null): void {
    this.#input[name] = value ?? this.#restingInput[name]
  }

  act(name: string): void {
    this.#game.actions?.[name]?.()
    this.#sendEvents()
  }

  async step(count: number, dt: number): Promise<void> {
    const pace = { flushed: realMilliseconds(), stride: 1 }
    for (let left = count; left > 0 && !this.#isFinished;) {
      const began = realMilliseconds()
      left -= this.#stepUntilDue(Math.min(left, pace.stride), dt)
      if (this.sandbox.advance(0)) await this.sandbox.settle()
      this.sandbox.forgetPromises()
      const now = realMilliseconds()
      pace.stride = now - began < 2 ? Math.min(2 * pace.stride, 256) : 1
      if (now - pace.flushed < 100) continue
      this.output.flush()
      pace.flushed = now
    }
    this.#sendEvents()
    this.output.message({ type: 'done', finished: this.#isFinished })
  }

  place(order: { at: Point; forward: Point; up: Point; speed: number }): void {
    this.#game.place?.(poseOf(this.#module.car ?? {}, order), order.speed)
    this.#sendCar()
  }

  async drive({ dt, ...controls }: { dt: number }): Promise<void> {
    this.#game.step?.(dt, Object.assign(this.#input, controls))
    if (this.sandbox.advance(dt)) await this.sandbox.settle()
    this.#events = []
    this.#sendCar()
  }

  async #evaluate(literals: Record<string, Record<string, Value>>): Promise<void> {
    const tuning = {}
    const bindings: Bindings = {
      literals: [],
      tuning,
      require: createRequire(this.file),
      exported: (module: Module) => (this.#module = module.create || module.profiles ? module : (module.default ?? {})),
    }
    for (const [file, values] of Object.entries(literals))
      for (const [path, value] of Object.entries(values)) {
        const slot = this.bundle.slots.get(file)?.get(path)
        // Arithmetic such as `1 / 60` is listed rounded, so it must stay as written unless it has been changed.
        if (slot && value !== slot.written) bindings.literals[slot.index] = value
      }
    for (const [key, value] of this.#values) assign(tuning, key, value)
    await this.sandbox.finish(this.bundle.evaluate(bindings))
    if (typeof this.#module.create !== 'function' && typeof this.#module.profiles !== 'function')
      throw new Complaint(
        'the module exports no `create`; add `export function create(tuning, seed)`, returning `{ step(dt, input) }`',
      )
    const [live, tunables] = bind(this.#module.tunables ?? {})
    this.#trees = tunables.length > 0 ? [tuning, live] : [tuning]
    this.#tunables = new Map(tunables.map((tunable) => [tunable.about.key, tunable]))
    this.set(Object.fromEntries(this.#values))
  }

  async #create({ seed, world }: Start): Promise<Game> {
    if (!this.#module.create) return {}
    if (world.track && world.track !== this.#track.file)
      this.#track = { file: world.track, triangles: readTrack(world.track) }
    const game: unknown = await this.sandbox.finish(
      this.#module.create(this.#trees.at(-1) ?? {}, seed, {
        event: (name, fields) => void this.#events.push(messages.event(name, fields)),
        track: this.#track.triangles,
        place: world.place,
      }),
    )
    const { step, profiles } = (game ?? {}) as Record<string, unknown>
    if (typeof step !== 'function' && !profiles && !this.#module.profiles)
      throw new Complaint('`create` must return an object with `step(dt, input)`, or with `profiles()`')
    return game ?? {}
  }

  /**
   * Takes up to `count` steps, and stops early for a timer, a promise or the end of the run. Returns the steps taken.
   */
  #stepUntilDue(count: number, dt: number): number {
    const game = this.#game
    const output = this.output
    for (let taken = 1; ; taken++) {
      this.beat()
      const values = game.step?.(dt, this.#input)
      if (values instanceof Promise) throw new Complaint('`step` must not be async; do the waiting in `create`')
      const before = this.#time
      const time = (this.#time += dt)
      if (game.particles && isDue(before, time, particleReadingsPerSecond))
        output.message(messages.particles(game.particles()))
      if (game.wheels && this.#start.world.place)
        output.message({ type: 'wheels', contacts: messages.contacts(game.wheels()) })
      if (game.world) output.message({ type: 'world', dt, ...game.world() })
      output.frame(time, values)
      if (this.#events.length > 0) this.#sendEvents()
      this.#isFinished = !output.isFinite || !!game.finished?.()
      if (this.#start.draws && game.draw && output.isFinite && isDue(before, time, drawingsPerSecond))
        output.message(this.sandbox.aside(() => messages.drawing('draw', (shapes) => game.draw?.(shapes))))
      if (this.sandbox.advance(dt) || taken === count || this.#isFinished) return taken
    }
  }

  #sendEvents(): void {
    for (const event of this.#events.splice(0)) this.output.message(event)
  }

  #sendCar(): void {
    const pose = this.#game.pose?.()
    if (!pose?.position || !pose.rotation) throw new Complaint('`pose()` must return a `position` and a `rotation`')
    this.output.message({
      type: 'car',
      at: messages.listOf(pose.position),
      ...directionsOf(this.#module.car ?? {}, pose.rotation),
      contacts: messages.contacts(this.#game.wheels?.() ?? []),
    })
  }
}

/** True if a step from `before` to `after` should be sampled: the first step, and then `rate` steps a second. */
const isDue = (before: number, after: number, rate: number): boolean =>
  before === 0 || Math.floor(after * rate + 1e-6) > Math.floor(before * rate + 1e-6)
