// Stands in for an engine in a game whose physics is its own: each moving thing is a body with a position, and no more.
import type { Channel } from '../../page/types.js'
import { readerOf } from '../survey.js'
import { kinematic, setState, type About, type Adapter, type Description, type State } from './adapter.js'

interface Thing {
  name: string
  readers: (() => unknown)[]
  /** Its positions in this frame and the one before. */
  now?: number[]
  before?: number[]
}

export class ThingsAdapter implements Adapter<Thing> {
  readonly #things = new Map<string, Thing>()
  #seconds = 1

  add({ thing: name, isPosition, ...channel }: Channel): void {
    if (!name || !isPosition) return
    const thing = this.#things.get(name) ?? { name, readers: [] }
    this.#things.set(name, thing)
    const axis = /([xyz])(pos)?$/i.exec(channel.name)?.[1] ?? 'x'
    thing.readers['xyz'.indexOf(axis.toLowerCase())] ??= readerOf(channel)
  }

  /** Reads the things after a frame of that length. Returns whether any has a place on a plane or in space. */
  update(seconds: number): boolean {
    this.#seconds = seconds
    for (const thing of this.#things.values()) {
      const values = thing.readers.map((read) => read())
      thing.before = thing.now
      thing.now = values.every((value) => typeof value === 'number') ? values : undefined
    }
    return this.bodies().length > 0
  }

  about(): About {
    const isFlat = this.bodies().every(({ readers }) => !readers[2])
    return isFlat ? { engine: '', dimensions: 2, unit: 'px', y_down: true } : { engine: '', dimensions: 3, unit: 'm' }
  }

  bodies(): Thing[] {
    return [...this.#things.values()].filter(({ now }) => now)
  }

  read({ now = [], before = now }: Thing, state: State): void {
    const [[x = 0, y = 0, z = 0], [u = 0, v = 0, w = 0]] = [now, before]
    setState(state, kinematic, { x, y, z }, 0, { x: x - u, y: y - v, z: z - w }, 1 / this.#seconds)
  }

  revision(): number {
    return 0
  }

  describe({ name }: Thing): Description {
    return { name, shapes: [] }
  }
}
