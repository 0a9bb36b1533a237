// Rapier's shapes, in 2D and 3D. The numbers of their types differ between versions, so most are told by their fields.
import { base64Of } from '../native.js'
import { chainOf, listOf, polygonOf, turnBy, turnListOf, type Shape, type Turn, type Vector } from './adapter.js'

export interface RapierShape {
  type: number
  halfExtents?: Vector
  radius?: number
  halfHeight?: number
  borderRadius?: number
  a?: Vector
  b?: Vector
  c?: Vector
  normal?: Vector
  vertices?: Float32Array
  indices?: Uint32Array | null
  heights?: Float32Array
  nrows?: number
  scale?: Vector
  shapes?: RapierShape[]
  positions?: Vector[]
  rotations?: (Turn | number)[]
}

export interface Pose {
  at: Vector
  turn: Turn
}

const [capsuleType, polylineType, meshType] = [2, 4, 6]
const coneTypes = [11, 15]

export const poseOf = (at: Vector, turn: Turn | number): Pose => ({
  at,
  turn: typeof turn === 'number' ? turnBy(turn) : turn,
})

const product = (a: Turn, b: Turn): Turn => ({
  x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
  y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
  z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
  w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
})
const opposite = ({ x, y, z, w }: Turn): Turn => ({ x: -x, y: -y, z: -z, w })
const turned = (turn: Turn, { x, y, z = 0 }: Vector): Turn => product(product(turn, { x, y, z, w: 0 }), opposite(turn))

function composed(outer: Pose, inner: Pose): Pose {
  const { x, y, z } = turned(outer.turn, inner.at)
  return {
    at: { x: x + outer.at.x, y: y + outer.at.y, z: z + (outer.at.z ?? 0) },
    turn: product(outer.turn, inner.turn),
  }
}

/** Returns `pose` as it is seen from `base`. */
export function relativeTo(base: Pose, { at, turn }: Pose): Pose {
  const back = opposite(base.turn)
  return {
    at: turned(back, { x: at.x - base.at.x, y: at.y - base.at.y, z: (at.z ?? 0) - (base.at.z ?? 0) }),
    turn: product(back, turn),
  }
}

function heightsOf(heights: Float32Array, rows: number | undefined, { x, y, z = 0 }: Vector): Shape {
  if (rows === undefined)
    return chainOf(Array.from(heights, (height, i) => ({ x: x * (i / (heights.length - 1) - 0.5), y: y * height })))
  const columns = heights.length / (rows + 1)
  const byRow = heights.map((_, i) => y * (heights[(i % columns) * (rows + 1) + Math.floor(i / columns)] ?? 0))
  return { shape: 'heights', heights: base64Of(byRow), columns, size: [x, 0, z], at: [-x / 2, 0, -z / 2] }
}

function verticesOf(
  { type, indices }: RapierShape,
  vertices: Float32Array,
  isFlat: boolean,
  hull?: () => Shape,
): Shape | undefined {
  const width = isFlat ? 2 : 3
  const pointAt = (i: number): Vector => ({
    x: vertices[i * width] ?? 0,
    y: vertices[i * width + 1] ?? 0,
    z: isFlat ? 0 : vertices[i * width + 2],
  })
  const all = (): Vector[] => Array.from({ length: vertices.length / width }, (_, i) => pointAt(i))
  if (type === polylineType)
    return indices?.length ? { shape: 'line', points: [...indices].map(pointAt).flatMap(listOf) } : chainOf(all())
  if (type !== meshType && hull) return hull()
  if (type !== meshType && isFlat) return polygonOf(all())
  return indices
    ? {
        shape: type === meshType ? 'mesh' : 'hull',
        points: base64Of(isFlat ? Float32Array.from(all().flatMap(listOf)) : vertices),
        indices: base64Of(indices),
      }
    : undefined
}

function geometryOf(shape: RapierShape, isFlat: boolean, hull?: () => Shape): Shape | undefined {
  const { halfExtents, radius, halfHeight, borderRadius = 0, a, b, c, heights, scale, vertices } = shape
  if (halfExtents) return { shape: 'box', size: listOf(halfExtents).map((half) => 2 * (half + borderRadius)) }
  if (radius !== undefined && halfHeight !== undefined) {
    const width = 2 * (radius + borderRadius)
    if (shape.type === capsuleType) return { shape: 'capsule', size: [width, 2 * halfHeight + width, width] }
    return {
      shape: coneTypes.includes(shape.type) ? 'cone' : 'cylinder',
      size: [width, 2 * (halfHeight + borderRadius), width],
    }
  }
  if (radius !== undefined) return { shape: 'ball', radius }
  if (a && b) return c ? { shape: isFlat ? 'hull' : 'mesh', points: [a, b, c].flatMap(listOf) } : chainOf([a, b])
  if (heights && scale) return heightsOf(heights, shape.nrows, scale)
  if (shape.normal) {
    const { x, y, z = 0 } = shape.normal
    return { shape: 'plane', turn: y < -0.9999 ? [0, 0, 1, 0] : [z, 0, -x, 1 + y] } // The turn from +y to the normal.
  }
  return vertices && verticesOf(shape, vertices, isFlat, hull)
}

/** `hull` gives a convex shape as the engine has built it, since `shape` has only the points that it was built from. */
export function shapesOf(shape: RapierShape, pose: Pose, isFlat: boolean, hull?: () => Shape): Shape[] {
  if (shape.shapes)
    return shape.shapes.flatMap((part, i) =>
      shapesOf(part, composed(pose, poseOf(shape.positions?.[i] ?? { x: 0, y: 0 }, shape.rotations?.[i] ?? 0)), isFlat),
    )
  const geometry = geometryOf(shape, isFlat, hull)
  if (!geometry) return []
  const [x = 0, y = 0, z = 0] = geometry.at ?? []
  const [i = 0, j = 0, k = 0, w = 1] = geometry.turn ?? []
  const { at, turn } = composed(pose, { at: { x, y, z }, turn: { x: i, y: j, z: k, w } })
  return [{ ...geometry, at: listOf(at), turn: turnListOf(turn) }]
}

export const builtHullOf = (vertices: Float32Array, indices: Uint32Array | undefined, isFlat: boolean): Shape =>
  verticesOf({ type: -1, indices }, vertices, isFlat) ?? { shape: 'mesh', points: [] }
