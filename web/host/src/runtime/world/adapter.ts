// What an adapter tells the recorder about its engine's world. docs/reference/worlds.md describes each field.

export interface Vector {
  x: number
  y: number
  z?: number
}
export interface Turn extends Required<Vector> {
  w: number
}

export interface Shape {
  shape: 'ball' | 'box' | 'capsule' | 'cylinder' | 'cone' | 'hull' | 'plane' | 'mesh' | 'line' | 'heights'
  at?: number[]
  turn?: number[]
  size?: number[]
  radius?: number
  /** These three may be base64 of native floats or integers. */
  points?: number[] | string
  indices?: number[] | string
  heights?: number[] | string
  columns?: number
  group?: number
  mask?: number
  team?: number
  sensor?: boolean
  one_way?: boolean
}

export interface Description {
  shapes: Shape[]
  name?: string
  mass?: number
  colour?: number
  approximate?: boolean
}

export interface Joint<Body> {
  type: 'rigid' | 'rope' | 'loose'
  a: Body
  b?: Body
  anchor_a: number[]
  anchor_b: number[]
  length?: number
  motor?: boolean
}

export interface About {
  engine: string
  dimensions: 2 | 3
  unit: string
  y_down?: boolean
  /** The engine's usual remedy, by kind of finding. */
  remedies?: Record<string, string>
}

/** The bits of a body's state. A body that is neither dynamic nor kinematic is static. */
export const dynamic = 1
export const kinematic = 2
export const asleep = 4
export const pushed = 8
export const teleported = 16
export const removed = 32
/** Not sent. It only says that a static body must be read again. */
export const altered = 1024
/** The bits of a contact. */
export const ignored = 1
export const slippery = 2

/** A body's bits, position, rotation as a quaternion, and velocity for each second. */
export type State = Float64Array

/** `normal` points toward `a`. `b` is undefined if the engine does not say what was touched. */
export type AddContact<Body> = (
  a: Body,
  b: Body | undefined,
  at: Vector,
  normal: Vector,
  depth: number,
  bits: number,
) => void

export interface Adapter<Body extends object> {
  about(): About
  gravity?(): Vector
  bodies(): Body[]
  read(body: Body, state: State): void
  /** A quick test that a static body still has the state `known`. A level has many, and they then need not be read. */
  isStill?(body: Body, known: State): boolean
  /** A number that changes when the game applies a force or a spin to the body. */
  force?(body: Body): number
  /** A number that changes when the body's description does. */
  revision(body: Body): number
  describe(body: Body): Description
  contacts?(add: AddContact<Body>): void
  joints?(): Joint<Body>[]
}

export const listOf = ({ x, y, z = 0 }: Vector): number[] => [x, y, z]
export const turnListOf = ({ x, y, z, w }: Turn): number[] => [x, y, z, w]
export const turnBy = (angle: number): Turn => ({ x: 0, y: 0, z: Math.sin(angle / 2), w: Math.cos(angle / 2) })

/** `scale` turns the engine's velocity into one for each second. */
export function setState(
  state: State,
  bits: number,
  at: Vector,
  turn: Turn | number,
  velocity: Vector,
  scale = 1,
): void {
  const isAngle = typeof turn === 'number'
  state[0] = bits
  state[1] = at.x
  state[2] = at.y
  state[3] = at.z ?? 0
  state[4] = isAngle ? 0 : turn.x
  state[5] = isAngle ? 0 : turn.y
  state[6] = isAngle ? Math.sin(turn / 2) : turn.z
  state[7] = isAngle ? Math.cos(turn / 2) : turn.w
  state[8] = velocity.x * scale
  state[9] = velocity.y * scale
  state[10] = (velocity.z ?? 0) * scale
}

/** Returns a 2D polygon as a box, if that is what it is. */
export function polygonOf(corners: Vector[]): Shape {
  const xs = corners.map(({ x }) => x)
  const ys = corners.map(({ y }) => y)
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)]
  const isNear = (value: number, low: number, high: number): boolean =>
    Math.min(value - low, high - value) < 1e-6 * (high - low)
  return corners.length === 4 && corners.every(({ x, y }) => isNear(x, left, right) && isNear(y, top, bottom))
    ? { shape: 'box', at: [(left + right) / 2, (top + bottom) / 2], size: [right - left, bottom - top] }
    : { shape: 'hull', points: corners.flatMap(listOf) }
}

/** Returns a chain of points as the pairs that a `line` takes. */
export const chainOf = (points: Vector[]): Shape => ({
  shape: 'line',
  points: points.slice(1).flatMap((point, i) => [...listOf(points[i] ?? point), ...listOf(point)]),
})

/** An engine with no unit of its own is taken to work in pixels if its gravity is far too strong for metres. */
export const flatWorldOf = (engine: string, { x, y }: Vector): About => ({
  engine,
  dimensions: 2,
  unit: Math.hypot(x, y) > 90 ? 'px' : 'm',
  y_down: y > 0,
})
