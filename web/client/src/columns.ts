export type Cell = number | boolean | string

interface Slot {
  key: string
  name: string
  column?: number
  inner: Slot[]
}

const axes = ['x', 'y', 'z', 'w']

/** Flattens the nested values of frames into numbered columns. A column's number never changes. */
export class Columns {
  readonly names: string[] = []
  readonly #numbers = new Map<string, number>()
  readonly #root: Slot = { key: '', name: '', inner: [] }

  constructor(readonly put: (column: number, cell: Cell) => void) {}

  read(values: object, parent = this.#root, depth = 0): void {
    // The vector classes of three.js and Rapier have other members too, so read only x, y, z and w from them.
    const keys =
      depth > 0 && !Array.isArray(values) && Object.getPrototypeOf(values) !== Object.prototype && 'x' in values
    let place = 0
    if (keys) for (const key of axes) this.#take(values, key, parent, place++, depth)
    else for (const key in values as Record<string, unknown>) this.#take(values, key, parent, place++, depth)
  }

  #take(values: object, key: string, parent: Slot, place: number, depth: number): void {
    const value = (values as Record<string, unknown>)[key]
    let slot = parent.inner[place]
    if (slot?.key !== key) slot = parent.inner[place] = { key, name: depth ? `${parent.name}.${key}` : key, inner: [] }
    if (typeof value === 'number' || typeof value === 'boolean' || typeof value === 'string')
      this.put((slot.column ??= this.#numberOf(slot.name)), value)
    else if (typeof value === 'object' && value && depth < 4) this.read(value, slot, depth + 1)
  }

  #numberOf(name: string): number {
    const column = this.#numbers.get(name) ?? this.names.length
    if (column >= 2000) throw new RangeError('a game has at most 2,000 channels')
    this.#numbers.set((this.names[column] = name), column)
    return column
  }
}
