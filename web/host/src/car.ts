// Converts between the forward and up vectors of the launch audit and the quaternions of a game.
import { listOf } from '../../client/src/messages.js'
import type { Axis, Car, Pose, Vector } from '../../client/src/module.js'
import type { Point, Turn } from '../../client/src/types.js'

const vectorOf = (point: Point): Vector => {
  const [x = 0, y = 0, z = 0] = listOf(point)
  return { x, y, z }
}
const dot = (a: Vector, b: Vector): number => a.x * b.x + a.y * b.y + a.z * b.z
const cross = (a: Vector, b: Vector): Vector => ({
  x: a.y * b.z - a.z * b.y,
  y: a.z * b.x - a.x * b.z,
  z: a.x * b.y - a.y * b.x,
})
const along = (axis: Axis): Vector => ({ x: 0, y: 0, z: 0, [axis.slice(-1)]: axis.startsWith('-') ? -1 : 1 })

function turned(v: Vector, turn: Turn): Vector {
  const once = cross(turn, v)
  const twice = cross(turn, once)
  const part = (axis: keyof Vector): number => v[axis] + 2 * (turn.w * once[axis] + twice[axis])
  return { x: part('x'), y: part('y'), z: part('z') }
}

function unit({ x, y, z, w }: Turn): Turn {
  const length = Math.hypot(x, y, z, w)
  return { x: x / length, y: y / length, z: z / length, w: w / length }
}

/** Returns the shortest rotation from `from` to `to`. If they are opposite, returns a half turn about `about`. */
function between(from: Vector, to: Vector, about: Vector): Turn {
  const w = 1 + dot(from, to)
  return unit(w > 1e-9 ? { ...cross(from, to), w } : { ...about, w: 0 })
}

function after(second: Turn, first: Turn): Turn {
  const across = cross(second, first)
  const part = (axis: keyof Vector): number => second.w * first[axis] + first.w * second[axis] + across[axis]
  return { x: part('x'), y: part('y'), z: part('z'), w: second.w * first.w - dot(second, first) }
}

export function poseOf(car: Car, order: { at: Point; forward: Point; up: Point }): Pose {
  const [forward, up] = [vectorOf(order.forward), vectorOf(order.up)]
  const nose = along(car.forward ?? '+z')
  const tilt = between(along(car.up ?? '+y'), up, nose)
  const tilted = turned(nose, tilt)
  const half = Math.atan2(dot(cross(tilted, forward), up), dot(tilted, forward)) / 2
  const yaw = { x: up.x * Math.sin(half), y: up.y * Math.sin(half), z: up.z * Math.sin(half), w: Math.cos(half) }
  return { position: vectorOf(order.at), rotation: unit(after(yaw, tilt)), forward, up }
}

export const directionsOf = (car: Car, rotation: Turn): object => ({
  forward: listOf(turned(along(car.forward ?? '+z'), rotation)),
  up: listOf(turned(along(car.up ?? '+y'), rotation)),
})
