import { MathUtils, type Matrix4, type Vector3 } from 'three'

/** As in `docs/guides/containment.md`. */
export interface NetFile {
  up: 'y' | 'z'
  rules: { out: { for: number }; under: { by: number; for: number }; perched: { by: number; for: number } }
  origin: [number, number]
  cell: number
  strips: [row: number, first: number, cells: number, from: number, to: number][]
}

export type Trouble = keyof NetFile['rules']

/** Says where a car may be, from the file that is written beside a sealed track. */
export class Net {
  readonly #file: NetFile
  readonly #worldToFile: Matrix4
  readonly #rows = new Map<number, NetFile['strips']>()

  constructor(file: NetFile, fileToWorld: Matrix4) {
    this.#file = file
    this.#worldToFile = fileToWorld.clone().invert()
    for (const strip of file.strips) this.#rows.set(strip[0], [...(this.#rows.get(strip[0]) ?? []), strip])
  }

  /** The seconds for which a rule must hold before the car is put back. */
  patienceFor(trouble: Trouble): number {
    return this.#file.rules[trouble].for
  }

  /** `isStranded` is true for a car that is still, with at most one wheel down. */
  troubleAt(place: Vector3, isStranded: boolean): Trouble | undefined {
    const { up, origin, cell, rules } = this.#file
    const at = place.clone().applyMatrix4(this.#worldToFile)
    const column = Math.round((at.x - origin[0]) / cell)
    const row = Math.round((at[up === 'y' ? 'z' : 'y'] - origin[1]) / cell)
    const rises = (this.#rows.get(row) ?? [])
      .filter(([, first, cells]) => column >= first && column < first + cells)
      .map(([, first, cells, from, to]) => at[up] - MathUtils.lerp(from, to, (column - first) / Math.max(cells - 1, 1)))
    if (rises.length === 0) return 'out'
    const rise = rises.reduce((nearest, each) => (Math.abs(each) < Math.abs(nearest) ? each : nearest))
    if (rise < -rules.under.by) return 'under'
    return isStranded && rise > rules.perched.by ? 'perched' : undefined
  }
}
