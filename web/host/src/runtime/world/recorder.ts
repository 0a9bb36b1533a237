// Records one world step by step, as the protocol's `world` messages and packed steps. Only what changes is sent.
import { notes } from '../notes.js'
import {
  altered,
  pushed,
  removed,
  teleported,
  type AddContact,
  type Adapter,
  type Joint,
  type Shape,
} from './adapter.js'
import { outbox, stepHeading } from './outbox.js'

interface Entry {
  id: number
  revision?: number
  shapes: Shape[]
  /** The state and the force that the engine last left. A difference from these is the game's doing. */
  known: Float64Array
  sent: Float64Array
  marks: number
  /** The step in which it was last listed. */
  listedAt: number
  isNamed: boolean
}

const stateLength = 11
/** A world that has more contacts than this has them read only in some steps. */
const contactsPerStep = 120
const state = new Float64Array(stateLength)
let floats = new Float32Array(4096)

function makeRoom(length: number): void {
  if (length <= floats.length) return
  const larger = new Float32Array(2 * length)
  larger.set(floats)
  floats = larger
}

function stackHere(): string {
  const limit = Error.stackTraceLimit
  Error.stackTraceLimit = 60
  const { stack = '' } = new Error()
  Error.stackTraceLimit = limit
  return stack
}

export class Recorder<Body extends object> {
  /** The one whose steps are sent. A game may have several worlds, as when it starts a level again. */
  static leader?: Recorder<object>
  static now: () => number = () => 0

  #entries = new Map<Body, Entry>()
  #lastId = 0
  #steps = 0
  #steppedAt = 0
  #contactsDue = 0
  #joints: Joint<Body>[] = []
  #isBroken = false

  /** `role` is `guess` for a world that any engine's replaces, and `drawn` for one that is sent beside any other. */
  constructor(
    private readonly adapter: Adapter<Body>,
    readonly role: 'engine' | 'guess' | 'drawn' = 'engine',
  ) {}

  has(body: object): boolean {
    return this.#entries.get(body as Body)?.revision !== undefined
  }

  name(body: object, name: string): void {
    const entry = this.#entries.get(body as Body)
    if (entry?.revision === undefined || entry.isNamed) return
    entry.isNamed = true
    outbox.add({ bodies: [{ id: entry.id, name }] })
  }

  /** Notes something that the game has done to the body, for the next step. */
  mark(body: Body, bits: number): void {
    if (Recorder.leader === this) this.#entryOf(body).marks |= bits
  }

  /** Marks the bodies that have changed since the engine left them. Call it after the game's code has run. */
  inspect(bodies?: Body[]): void {
    if (Recorder.leader && Recorder.leader !== this && Recorder.leader.role === 'engine') return
    this.#safely(() => {
      for (const body of bodies ?? this.adapter.bodies()) {
        const entry = this.#entryOf(body)
        if (this.#isStill(body, entry)) continue
        const { known } = entry
        this.adapter.read(body, state)
        const isPlaced = state[1] !== known[1] || state[2] !== known[2] || state[3] !== known[3]
        if (isPlaced && entry.revision !== undefined) entry.marks |= teleported
        if (
          state[8] !== known[8] ||
          state[9] !== known[9] ||
          state[10] !== known[10] ||
          this.#forceOf(body) !== known[11]
        )
          entry.marks |= pushed
      }
    })
  }

  /** Takes the bodies as they are now to be the engine's doing. Call it before the game's code runs within a step. */
  accept(bodies?: Body[]): void {
    if (Recorder.leader !== this) return
    this.#safely(() => {
      for (const body of bodies ?? this.adapter.bodies()) {
        const entry = this.#entryOf(body)
        if (this.#isStill(body, entry)) continue
        this.adapter.read(body, entry.known)
        entry.known[11] = this.#forceOf(body)
      }
    })
  }

  /** Runs some of the game's code within a step, and marks what it does to `bodies`. */
  watch<Result>(bodies: Body[] | undefined, gameCode: () => Result): Result {
    this.accept(bodies)
    const result = gameCode()
    this.inspect(bodies)
    return result
  }

  /** Call after each step, with its length in seconds. */
  record(seconds: number): void {
    if (!(seconds > 0 && seconds < 1e5)) return
    this.#safely(() => {
      if (this.role !== 'drawn' && !this.#takeLead()) return
      this.#steps++
      const { x = 0, y = 0, z = 0 } = this.adapter.gravity?.() ?? {}
      const statesEnd = this.#packStates(stepHeading)
      this.#sendJoints()
      const end = this.#packContacts(statesEnd)
      const contacts = end < 0 ? -1 : (end - statesEnd) / 10
      floats.set([0, seconds, x, y, z, Number(this.role === 'drawn'), (statesEnd - stepHeading) / 12, contacts])
      outbox.addStep(floats.slice(0, Math.max(end, statesEnd)))
    })
  }

  /** A fault of ours, as with an engine's version that we do not know, must not stop the game. */
  #safely(work: () => void): void {
    try {
      if (!this.#isBroken) work()
    } catch (thrown) {
      this.#isBroken = true
      notes.worldProblem ??= String(thrown)
    }
  }

  #isStill(body: Body, { sent, marks }: Entry): boolean {
    return sent[0] === 0 && marks === 0 && !!this.adapter.isStill?.(body, sent)
  }

  #forceOf(body: Body): number {
    return this.adapter.force?.(body) ?? 0
  }

  #entryOf(body: Body): Entry {
    let entry = this.#entries.get(body)
    if (!entry) {
      const known = new Float64Array(stateLength + 1)
      entry = {
        id: ++this.#lastId,
        shapes: [],
        known,
        sent: new Float64Array(stateLength).fill(-1),
        marks: 0,
        listedAt: 0,
        isNamed: false,
      }
      this.#entries.set(body, entry)
    }
    return entry
  }

  #takeLead(): boolean {
    const { leader } = Recorder
    if (leader !== this) {
      if (leader?.role === 'engine' && (this.role === 'guess' || Recorder.now() - leader.#steppedAt < 100)) return false
      Recorder.leader = this
      if (this.#steps > 0) this.#entries = new Map()
      this.#joints = []
      outbox.add({ ...this.adapter.about(), restart: true, stack: this.role === 'engine' ? stackHere() : '' })
    }
    this.#steppedAt = Recorder.now()
    return true
  }

  #describe(body: Body, entry: Entry): object {
    const { name, ...description } = this.adapter.describe(body)
    // A body that has become NaN keeps the shapes that it had.
    if (!JSON.stringify(description.shapes).includes('null,') && Number.isFinite(state[1] ?? 0))
      entry.shapes = description.shapes
    return {
      ...description,
      shapes: entry.shapes,
      id: entry.id,
      name: entry.revision === undefined ? name?.slice(0, 60) || undefined : undefined,
    }
  }

  /** Returns the offset after the last state. */
  #packStates(start: number): number {
    const bodies = this.adapter.bodies()
    const described: object[] = []
    let end = start
    makeRoom(start + 12 * (bodies.length + this.#entries.size))
    for (const body of bodies) {
      const entry = this.#entryOf(body)
      const { sent, known } = entry
      const revision = this.adapter.revision(body)
      entry.listedAt = this.#steps
      if (revision === entry.revision && this.#isStill(body, entry)) continue
      this.adapter.read(body, state)
      if (!Object.is(revision, entry.revision)) described.push(this.#describe(body, entry))
      entry.revision = revision
      known[11] = this.#forceOf(body)
      state[0] = (state[0] ?? 0) | (entry.marks & ~altered)
      entry.marks = 0
      let hasChanged = false
      for (let i = 0; i < stateLength; i++) {
        const value = state[i] ?? 0
        hasChanged ||= value !== sent[i] && !Object.is(value, sent[i])
        floats[end + 1 + i] = sent[i] = known[i] = value
      }
      floats[end] = entry.id
      if (hasChanged) end += 12
    }
    for (const [body, entry] of this.#entries.size > bodies.length ? this.#entries : []) {
      if (entry.listedAt === this.#steps) continue
      this.#entries.delete(body)
      if (entry.revision === undefined) continue
      floats.set([entry.id, (entry.sent[0] ?? 0) | removed, ...entry.sent.subarray(1)], end)
      end += 12
    }
    for (const body of described) outbox.addBody(body, this.role === 'drawn')
    return end
  }

  /** Returns the offset after the last contact, or −1 if they are not read in this step. */
  #packContacts(start: number): number {
    if (!this.adapter.contacts || this.#steps < this.#contactsDue) return -1
    let end = start
    const add: AddContact<Body> = (a, b, at, normal, depth, bits) => {
      if (!this.has(a)) return
      makeRoom(end + 10)
      floats[end++] = this.#entryOf(a).id
      floats[end++] = b && this.has(b) ? this.#entryOf(b).id : -1
      floats[end++] = bits
      floats[end++] = at.x
      floats[end++] = at.y
      floats[end++] = at.z ?? 0
      floats[end++] = normal.x
      floats[end++] = normal.y
      floats[end++] = normal.z ?? 0
      floats[end++] = depth
    }
    this.adapter.contacts(add)
    this.#contactsDue = this.#steps + Math.min(Math.ceil((end - start) / 10 / contactsPerStep), 20)
    return end
  }

  #sendJoints(): void {
    const joints = (this.adapter.joints?.() ?? []).filter(({ a, b }) => this.has(a) && (!b || this.has(b)))
    const isClose = (list: number[], other: number[]): boolean =>
      list.every((value, i) => !(Math.abs(value - (other[i] ?? 0)) > 1e-4))
    const isAsSent = (joint: Joint<Body>, i: number): boolean => {
      const sent = this.#joints[i]
      return (
        sent === joint ||
        (!!sent &&
          sent.a === joint.a &&
          sent.b === joint.b &&
          sent.type === joint.type &&
          sent.motor === joint.motor &&
          sent.length === joint.length &&
          isClose(sent.anchor_a, joint.anchor_a) &&
          isClose(sent.anchor_b, joint.anchor_b))
      )
    }
    if (joints.length === this.#joints.length && joints.every(isAsSent)) return
    this.#joints = joints
    outbox.add({
      joints: joints.map((joint) => ({
        ...joint,
        a: this.#entryOf(joint.a).id,
        b: joint.b && this.#entryOf(joint.b).id,
      })),
    })
  }
}
