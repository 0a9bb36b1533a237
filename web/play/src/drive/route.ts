import { Matrix4, Vector3 } from 'three'
import type { Strokes } from '../drawing.js'

const up = new Vector3(0, 1, 0)

function strokesOf(
  lines: Vector3[][],
  colourOf: (line: number) => number[],
  radius: number,
  style: Strokes['style'],
): Strokes {
  const ends = new Float32Array(lines.flat().flatMap((point) => point.toArray()))
  return {
    radius,
    style,
    ends: ends.buffer,
    colours: new Uint8Array(lines.flatMap((_, line) => colourOf(line))).buffer,
  }
}

/** The line to drive, with a point every few metres, and how far along it the car has come. */
export class Route {
  readonly isLap: boolean
  readonly length: number
  readonly #points: Vector3[]
  #reached = 0

  constructor(points: number[][]) {
    this.#points = points.map((point) => new Vector3().fromArray(point))
    this.length = this.#points.reduce((sum, point, i) => sum + point.distanceTo(this.#at(i + 1)), 0)
    this.isLap = this.#at(0).distanceTo(this.#at(Infinity)) < 1
  }

  /** From 0 to 1. */
  get progress(): number {
    return this.#reached / (this.#points.length - 1)
  }

  /** Only the points just ahead count, so that a short cut or a crossing gains nothing. */
  follow(place: Vector3): void {
    const [lookAhead, leeway] = [10, 30]
    const distanceTo = (i: number): number => place.distanceTo(this.#at(i))
    for (let i = this.#reached + 1, last = Math.min(i + lookAhead, this.#points.length - 1); i <= last; i++)
      if (distanceTo(i) < Math.min(distanceTo(this.#reached), leeway)) this.#reached = i
  }

  /** A pose on the route, `height` metres up, where the car has got to. */
  pose(height: number): Matrix4 {
    const forward = this.#at(this.#reached + 1)
      .clone()
      .sub(this.#at(this.#reached - 1))
      .normalize()
    const right = forward.clone().cross(up).normalize()
    const place = this.#at(this.#reached).clone().addScaledVector(up, height)
    return new Matrix4().makeBasis(forward, right.clone().cross(forward), right).setPosition(place)
  }

  /** Chevrons that lead the way, and a chequered gate at the end. */
  strokes(): Strokes[] {
    const last = this.#points.length - 1
    const chevrons: Vector3[][] = []
    for (let i = this.#reached + 2 + (this.#reached % 2); i < Math.min(this.#reached + 30, last); i += 2) {
      const tip = this.#at(i).clone().addScaledVector(up, 0.2)
      const back = this.#at(i - 1)
        .clone()
        .sub(this.#at(i))
        .setLength(0.7)
      for (const side of [-1, 1]) chevrons.push([tip, back.clone().cross(up).multiplyScalar(side).add(back).add(tip)])
    }
    const across = this.#at(last)
      .clone()
      .sub(this.#at(last - 2))
      .cross(up)
      .setLength(6)
    const corner = (side: number, height: number): Vector3 =>
      this.#at(last).clone().addScaledVector(across, side).addScaledVector(up, height)
    const gate = Array.from({ length: 12 }, (_, i) => [corner(i / 6 - 1, 5.5), corner((i + 1) / 6 - 1, 5.5)])
    gate.push([corner(-1, 5.5), corner(-1, 0)], [corner(1, 5.5), corner(1, 0)])
    const chequer = (line: number): number[] => (line % 2 && line < 12 ? [30, 32, 38] : [245, 245, 245])
    const guide = strokesOf(chevrons, () => [86, 200, 255], 0.06, 'flat')
    return this.progress < 0.5 ? [guide] : [guide, strokesOf(gate, chequer, 0.18, 'flat')]
  }

  #at(index: number): Vector3 {
    return this.#points[Math.min(Math.max(index, 0), this.#points.length - 1)] ?? up
  }
}
