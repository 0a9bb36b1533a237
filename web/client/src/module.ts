// Types for a game module, which is the file that a scene names as its `game`. Importing them is optional.
import type { Particles, Point, Profile, Shapes, Turn, Wheels, World } from './types.js'

export interface Vector {
  x: number
  y: number
  z: number
}

export interface Pose {
  position: Vector
  rotation: Turn
  forward: Vector
  up: Vector
}

export type Axis = `${'+' | '-'}${'x' | 'y' | 'z'}`

/** The size and handling of the game's car. Lengths are in metres. */
export interface Car {
  length?: number
  width?: number
  height?: number
  /** Height of the pose's position above the ground. */
  rideHeight?: number
  wheelbase?: number
  wheelRadius?: number
  /** Largest steering angle, in degrees. */
  lock?: number
  grip?: number
  /** The car's forward and up axes, in its own frame. The defaults are +z and +y. */
  forward?: Axis
  up?: Axis
}

/** The third argument of `create`. */
export interface Host {
  event(name: string, fields?: object): void
  /** The collision triangles of the scene's `mesh`. If the track is sealed, they include the seal's walls. */
  track?: { points: Float32Array; indices: Uint32Array }
  /** The entry of the scene's `places` that this run uses. Pass `floor` to `fetch` to load the floor. */
  place?: { name: string; number: number; heading: number; start?: Vector; floor?: string }
}

/** The object that `create` returns. */
export interface Game {
  /** Advances the game by `dt` seconds, and returns this frame's channel values. */
  step?(dt: number, input: Readonly<Record<string, number | undefined>>): object | void
  /** Return true to end the run early. */
  finished?(): boolean
  actions?: Readonly<Record<string, () => void>>
  draw?(shapes: Shapes): void
  scenery?(shapes: Shapes): void
  profiles?(): Readonly<Record<string, Profile>>
  particles?(): Particles
  wheels?(): Wheels
  /** Called after each step. */
  world?(): World
  place?(pose: Pose, speed: number): void
  pose?(): { position: Point; rotation: Turn }
  dispose?(): void
}
