// The types of a module that a scene names as its `game`. It need not import them.
import type { Particles, Point, Profile, Shapes, Turn, Wheels } from './types.js'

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

/** Metres. */
export interface Car {
  length?: number
  width?: number
  height?: number
  /** From the ground up to the pose's position. */
  rideHeight?: number
  wheelbase?: number
  wheelRadius?: number
  /** Degrees. */
  lock?: number
  grip?: number
  /** In the car's own frame; +z and +y unless it says. */
  forward?: Axis
  up?: Axis
}

/** The third argument of `create`. */
export interface Host {
  event(name: string, fields?: object): void
  /** The solid triangles of the scene's `mesh`, with the seal's walls once it is sealed. */
  track?: { points: Float32Array; indices: Uint32Array }
  /** The one of the scene's `places` that this run is in. `floor` can be fetched. */
  place?: { name: string; number: number; heading: number; start?: Vector; floor?: string }
}

/** What `create` returns. */
export interface Game {
  /** Returns this frame's channels. */
  step?(dt: number, input: Readonly<Record<string, number | undefined>>): object | void
  /** Ends the run early. */
  finished?(): boolean
  actions?: Readonly<Record<string, () => void>>
  draw?(shapes: Shapes): void
  scenery?(shapes: Shapes): void
  profiles?(): Readonly<Record<string, Profile>>
  particles?(): Particles
  wheels?(): Wheels
  place?(pose: Pose, speed: number): void
  pose?(): { position: Point; rotation: Turn }
  dispose?(): void
}
