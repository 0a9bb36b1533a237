export type Point = { readonly x: number; readonly y: number; readonly z?: number } | ArrayLike<number>
/** A list of points, or a flat list of numbers: x, y, z, x, y, z and so on. */
export type Points = readonly Point[] | ArrayLike<number>
export type Turn = { readonly x: number; readonly y: number; readonly z: number; readonly w: number }
export type Value = number | boolean | string | readonly number[] | readonly string[]

/** A constant's value, with the range, unit and meaning that the editor shows for it. */
export interface Described {
  value: Value
  min?: number
  max?: number
  step?: number
  unit?: string
  meaning?: string
  choices?: readonly string[]
  integer?: boolean
}

type Widened<T> = T extends number ? number : T extends boolean ? boolean : T extends string ? string : Live<T>
/** The tree of constants `T`, with each `Described` entry replaced by its value. */
export type Live<T> = T extends (...parts: never[]) => unknown
  ? T
  : T extends Described
    ? keyof T extends keyof Described
      ? Widened<T['value']>
      : { readonly [K in keyof T]: Widened<T[K]> }
    : { readonly [K in keyof T]: Widened<T[K]> }

export interface Input {
  min?: number
  max?: number
  /** Keys that set the input to 1 while you drive a game module in the editor. Use Qt's names: `Up`, `W`, `Space`. */
  keys?: readonly string[]
  /** Keys that set the input to −1. */
  loweringKeys?: readonly string[]
  meaning?: string
  /** If true, a game module receives `undefined` instead of 0 while nothing drives this input. */
  optional?: boolean
}
export type Inputs = readonly string[] | Readonly<Record<string, Input>>

export interface Style {
  /** The shape's colour, as 0xRRGGBB. */
  colour?: number
  turn?: Turn
  layer?: string
  /** Clicking the shape in the editor shows the channels that have this name. */
  name?: string
}

/** Functions that draw shapes in the editor's viewport. Lengths are in metres, and y is up. */
export interface Shapes {
  box(at: Point, size: Point, style?: Style): void
  ball(at: Point, radius: number, style?: Style): void
  cylinder(at: Point, radius: number, height: number, style?: Style): void
  cone(at: Point, radius: number, height: number, style?: Style): void
  line(points: Points, style?: Style & { radius?: number }): void
  /** Draws a triangle mesh, in scenery only. Without `indices`, every three points form a triangle. */
  mesh(points: Points, indices?: ArrayLike<number>, style?: Style): void
  /** Draws an arrow that has the colour of `channel` and shows that channel's value. */
  arrow(channel: string, from: Point, to: Point): void
  label(text: string, at: Point): void
  /** Sets the position, direction and length of the object that the camera follows. */
  follow(at: Point, forward?: Point, length?: number): void
}

/**
 * Values sampled along a path. Each extra property that is a list of numbers becomes a channel. A profile with a
 * `height` or `grade` channel is a road.
 */
export interface Profile {
  /** Distance between samples, in metres. */
  spacing: number
  /** Returns the acceleration, in m/s², of a stopped body on `grade`. The body stalls where the result is 0 or less. */
  startAcceleration?: (grade: number) => number
  leastCrease?: number
  /** Points of the path, evenly spaced from the first sample to the last. */
  points?: Points
  width?: number
  /** Name of the channel that holds the player's distance along the profile. */
  rider?: string
  [channel: string]: unknown
}

/** The state of a particle solver at the end of a step. */
export interface Particles {
  positions: Points
  velocities?: Points
  /** 1 / mass of each particle. A particle with 0 is pinned in place. */
  inverseMasses: ArrayLike<number>
  constraints: readonly { a: number; b: number; length: number; compliance?: number; minimum?: boolean }[]
  pushes?: readonly { particle: number; acceleration?: Point; force?: Point }[]
  passes?: number
  /** Time step of one round of the solver, in seconds. */
  dt: number
}

/** A collider, in its body's own space. docs/reference/worlds.md describes these types. */
export interface Collider extends Filter {
  shape: 'ball' | 'box' | 'capsule' | 'cylinder' | 'cone' | 'hull' | 'plane' | 'mesh' | 'line' | 'heights'
  at?: readonly number[]
  turn?: readonly number[]
  angle?: number
  size?: readonly number[]
  radius?: number
  points?: readonly number[]
  indices?: readonly number[]
  heights?: readonly number[]
  columns?: number
}

export interface Filter {
  group?: number
  mask?: number
  team?: number
  sensor?: boolean
  one_way?: boolean
}

type BodyId = string | number

export interface Body extends Filter {
  id: BodyId
  name?: string
  type?: 'dynamic' | 'kinematic' | 'static'
  player?: boolean
  mass?: number
  shapes?: readonly Collider[]
  at?: readonly number[]
  turn?: readonly number[]
  angle?: number
  velocity?: readonly number[]
  asleep?: boolean
  pushed?: boolean
  teleported?: boolean
}

/** A game's physics after one step. A body that is left out stays as it was. */
export interface World {
  dt?: number
  dimensions?: 2 | 3
  unit?: string
  y_down?: boolean
  gravity?: readonly number[]
  bodies?: readonly Body[]
  removed?: readonly BodyId[]
  contacts?: readonly {
    a: BodyId
    b?: BodyId
    at: readonly number[]
    normal: readonly number[]
    depth?: number
    ignored?: boolean
    slippery?: boolean
  }[]
  joints?: readonly {
    a: BodyId
    b?: BodyId
    type?: 'rigid' | 'rope' | 'loose'
    anchor_a?: readonly number[]
    anchor_b?: readonly number[]
    length?: number
    motor?: boolean
  }[]
}

/** Each wheel's contact point, or null or undefined for a wheel in the air. */
export type Wheels = readonly (Point | null | undefined)[]

export interface Options {
  /** Functions by name. Each action gets a button in the editor, and a probe can call it. */
  actions?: Readonly<Record<string, () => void>>
  inputs?: Inputs
  /** Units, by channel name or by `event.field`. */
  units?: Readonly<Record<string, string>>
  /** The field names of each kind of event, so that a check can refer to an event that did not happen. */
  events?: Readonly<Record<string, readonly string[]>>
  /**
   * Kinds of event that may never happen in a good run, such as crashes. A check on any other kind fails if that event
   * never happens.
   */
  mayBeEmpty?: readonly string[]
  /** Should advance the game by one step and call `frame`. If given, the game's own loop must stop while `paused`. */
  step?: (dt: number) => void
  pause?: (paused: boolean) => void
  restart?: (seed: number) => void
  url?: string
}

export interface Link {
  /** Gives `constants` to the editor, which changes them in place. Read the values from the returned object. */
  tune<T extends object>(constants: T, onChange?: (key: string) => void): Live<T>
  /** Sends one frame of numbers, booleans and strings, which may be nested. Without `dt`, wall-clock time is used. */
  frame(values: object, dt?: number): void
  event(name: string, fields?: object): void
  profile(name: string, profile: Profile): void
  /** Draws the shapes that move. The callback runs only while an editor is linked. */
  draw(draw: (shapes: Shapes) => void): void
  /** Draws the shapes that do not move. */
  scenery(draw: (shapes: Shapes) => void): void
  particles(particles: Particles): void
  wheels(contacts: Wheels): void
  /** Sends one step of the game's physics. Call it before that step's `frame`. */
  world(world: World & { dt: number }): void
  /** Returns the editor's value while the editor controls this input, or else `own`. The result is kept for replay. */
  input(name: string, own?: number | boolean): number
  /** Call this when the game restarts by itself, without an order from the editor. */
  restarted(seed?: number): void
  /** Removes this link's tunables and actions from the editor. Using the link again restores them. */
  close(): void
  readonly connected: boolean
  readonly paused: boolean
  /** The run's seed. If the editor opened the page, this starts as the scene's seed. */
  readonly seed: number
}
