import { Channel, type Dial } from './channel.js'
import { Columns, type Cell } from './columns.js'
import { inputs } from './messages.js'
import type { Tunable } from './tunables.js'
import type { Options, Value } from './types.js'

/** The options and tunables of one call of `connect`. */
export interface Mount extends Options {
  tunables: Tunable[]
}

type Order =
  | { type: 'set'; values: Record<string, Value> }
  | { type: 'action'; name: string }
  | { type: 'input'; name: string; value: number | null }
  | { type: 'pause'; paused: boolean }
  | { type: 'step'; count: number; dt: number }
  | { type: 'restart'; seed: number }

/** Settings that the editor injects into a page that it opens, so that the first frame has the scene's values. */
export interface Given {
  url?: string
  values?: Record<string, Value>
  seed?: number
  paused?: boolean
}

/** A game's single connection to the editor. All mounts share the hub, and it stays open when they close. */
export class Hub {
  readonly mounts = new Set<Mount>()
  readonly channel: Channel
  /** The values that the editor has set, by tunable key. */
  readonly values: Map<string, Value>
  readonly held = new Map<string, number>()
  /** Builders of the profile and scenery messages, which are sent again on each new connection. */
  readonly standing = new Map<string, () => object>()
  seed: number
  #wantsPause: boolean
  #inputs = new Map<string, number>()
  #drive: string[] = []
  #time = 0
  #began?: number
  #stepping = 0
  #row: (Cell | null)[] = []
  #named = 0
  #dropped = 0
  #isDeclared = true
  #hasWarned = false
  readonly #columns = new Columns((column, cell) => {
    this.#row[column + 1] = typeof cell !== 'number' || Number.isFinite(cell) ? cell : 'NaN'
  })

  constructor(
    readonly name: string,
    url: string,
    dial: Dial,
    given: Given,
  ) {
    this.values = new Map(Object.entries(given.values ?? {}))
    this.seed = given.seed ?? 0
    this.#wantsPause = given.paused ?? false
    const heard = (line: string): void => this.guard(() => this.#obey(JSON.parse(line) as Order))
    const lost = (): void => {
      this.held.clear()
      this.guard(() => this.#pause(false))
    }
    const greet = (): void => this.#greet()
    this.channel = new Channel((opened, closed) => dial(url, opened, heard, closed), greet, lost)
    greet()
  }

  get paused(): boolean {
    return this.#wantsPause && !!(this.#offered('step') ?? this.#offered('pause'))
  }

  /** True if frames should be sent now. A paused game that offers `step` sends frames only during a step. */
  get isHeard(): boolean {
    return this.channel.isWanted && (!!this.#stepping || !this.paused || !this.#offered('step'))
  }

  send(message: object, mayDrop?: boolean): boolean {
    return this.channel.send(JSON.stringify(message), mayDrop)
  }

  guard(work: () => void): void {
    try {
      work()
    } catch (thrown) {
      if (!this.#hasWarned) console.error(thrown)
      this.#hasWarned = true
      this.send({ type: 'error', message: String(thrown) }, true)
    }
  }

  /** Schedules a `declare` message. The message is deferred, so that several changes in a row are sent together. */
  declare(): void {
    if (this.#isDeclared) queueMicrotask(() => this.guard(() => this.#declareNow()))
    this.#isDeclared = false
  }

  frame(values: object, dt?: number): void {
    if (this.channel.isWanted && !this.isHeard) return
    dt ??= this.#stepping || undefined
    const now = dt === undefined ? performance.now() / 1000 : 0
    this.#time = dt === undefined ? now - (this.#began ??= now - this.#time) : this.#time + dt
    if (dt !== undefined) this.#began = undefined
    if (!this.channel.isWanted) return
    this.#declareNow()
    const { names } = this.#columns
    this.#row.fill(null)[0] = this.#time
    this.#columns.read(values)
    if (this.#named < names.length && this.send({ type: 'channels', names })) this.#named = names.length
    if (!this.send(this.#row, true)) this.#dropped++
    else if (this.#dropped && this.send({ type: 'dropped', frames: this.#dropped })) this.#dropped = 0
  }

  input(name: string, own: number): number {
    const value = this.held.get(name) ?? own
    if (!this.#inputs.has(name)) this.declare()
    if (this.#inputs.get(name) !== value && Number.isFinite(value)) {
      this.#inputs.set(name, value)
      const line = JSON.stringify({ type: 'input', name, time: this.#time, value })
      if (this.#drive.length < 20000) this.#drive.push(line)
      this.channel.send(line)
    }
    return value
  }

  restarted(seed: number): void {
    this.seed = seed
    this.#time = 0
    this.#began = undefined
    this.#drive = []
    for (const name of this.#inputs.keys()) this.#inputs.set(name, NaN)
    this.send({ type: 'restarted', seed })
  }

  #greet(): void {
    this.#named = this.#dropped = 0
    this.send({ type: 'hello', protocol: 1, name: this.name, seed: this.seed })
    this.declare()
    for (const make of this.standing.values()) this.guard(() => this.send(make()))
    for (const line of this.#drive) this.channel.send(line)
  }

  /** Returns the callback `name` of the last mount that has such a callback. */
  #offered<K extends 'step' | 'pause' | 'restart'>(name: K): Options[K] {
    let offered: Options[K] = undefined
    for (const mount of this.mounts) offered = mount[name] ?? offered
    return offered
  }

  #merged<K extends 'actions' | 'units' | 'events'>(name: K): NonNullable<Options[K]> {
    return Object.assign({}, ...[...this.mounts].map((mount) => mount[name])) as NonNullable<Options[K]>
  }

  #declareNow(): void {
    if (this.#isDeclared) return
    this.#isDeclared = true
    const mounts = [...this.mounts]
    const allInputs = [[...this.#inputs.keys()], ...mounts.map((mount) => mount.inputs)].flatMap((it) => inputs(it))
    const tunables = mounts.flatMap((mount) => mount.tunables)
    this.send({
      type: 'declare',
      tunables: [...new Map(tunables.map(({ about }) => [about.key, about])).values()],
      inputs: [...new Map(allInputs.map((input) => [input.name, input])).values()],
      actions: Object.keys(this.#merged('actions')),
      units: this.#merged('units'),
      events: this.#merged('events'),
      may_be_empty: mounts.flatMap((mount) => mount.mayBeEmpty ?? []),
      offers: (['pause', 'step', 'restart'] as const).filter(
        (name) => this.#offered(name) ?? (name === 'pause' && this.#offered('step')),
      ),
    })
  }

  #pause(paused: boolean): void {
    if (this.#wantsPause === paused) return
    this.#wantsPause = paused
    this.#began = undefined
    this.#offered('pause')?.(paused)
  }

  #obey(order: Order): void {
    if (order.type === 'set') {
      for (const [key, value] of Object.entries(order.values)) {
        this.values.set(key, value)
        for (const mount of this.mounts) for (const it of mount.tunables) if (it.about.key === key) it.set(value)
      }
    } else if (order.type === 'action') {
      this.#merged('actions')[order.name]?.()
    } else if (order.type === 'input') {
      if (order.value === null) this.held.delete(order.name)
      else this.held.set(order.name, order.value)
    } else if (order.type === 'pause') {
      this.#pause(order.paused)
    } else if (order.type === 'restart') {
      this.restarted(order.seed)
      this.#offered('restart')?.(order.seed)
    } else if (order.type === 'step') {
      this.#stepping = order.dt
      this.guard(() => {
        for (let i = 0; i < order.count; i++) this.#offered('step')?.(order.dt)
      })
      this.#stepping = 0
      this.send({ type: 'done' })
    }
  }
}
