export type Point = { readonly x: number; readonly y: number; readonly z?: number } | ArrayLike<number>
/** Points, or x, y and z in turn. */
export type Points = readonly Point[] | ArrayLike<number>
export type Turn = { readonly x: number; readonly y: number; readonly z: number; readonly w: number }
export type Value = number | boolean | string | readonly number[] | readonly string[]

/** A constant with what its slider should know. */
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
/** The same tree, with each described constant as its value. */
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
  /** Keys that give it 1 when the editor plays a module, as Qt names them: `Up`, `W`, `Space`. */
  keys?: readonly string[]
  /** And −1. */
  loweringKeys?: readonly string[]
  meaning?: string
  /** A module is given `undefined`, and not 0, while nobody drives it. */
  optional?: boolean
}
export type Inputs = readonly string[] | Readonly<Record<string, Input>>

export interface Style {
  /** 0xRRGGBB */
  colour?: number
  turn?: Turn
  layer?: string
  /** A click on the shape shows the channels of this name. */
  name?: string
}

/** Metres, with y up. */
export interface Shapes {
  box(at: Point, size: Point, style?: Style): void
  ball(at: Point, radius: number, style?: Style): void
  cylinder(at: Point, radius: number, height: number, style?: Style): void
  cone(at: Point, radius: number, height: number, style?: Style): void
  line(points: Points, style?: Style & { radius?: number }): void
  /** In scenery only. With no indices, each three points are a triangle. */
  mesh(points: Points, indices?: ArrayLike<number>, style?: Style): void
  /** It takes its colour and its figure from `channel`. */
  arrow(channel: string, from: Point, to: Point): void
  label(text: string, at: Point): void
  /** What the camera follows, and how long that is. */
  follow(at: Point, forward?: Point, length?: number): void
}

/** Every other list of numbers in it is a channel. `height` or `grade` makes it a road. */
export interface Profile {
  /** m between samples. */
  spacing: number
  /** The game's own rule: m/s² that a stopped body gains on a grade. It stalls where this is not above 0. */
  startAcceleration?: (grade: number) => number
  leastCrease?: number
  /** Evenly spaced, from the first sample to the last. */
  points?: Points
  width?: number
  /** The channel that says how far along the player is. */
  rider?: string
  [channel: string]: unknown
}

/** At the end of a step. */
export interface Particles {
  positions: Points
  velocities?: Points
  /** 0 is pinned. */
  inverseMasses: ArrayLike<number>
  constraints: readonly { a: number; b: number; length: number; compliance?: number; minimum?: boolean }[]
  pushes?: readonly { particle: number; acceleration?: Point; force?: Point }[]
  passes?: number
  /** s, of one round of the solver. */
  dt: number
}

/** Where each wheel touches, or nothing for one in the air. */
export type Wheels = readonly (Point | null | undefined)[]

export interface Options {
  /** Each is a button in the editor, and a probe can call it. */
  actions?: Readonly<Record<string, () => void>>
  inputs?: Inputs
  /** By channel, or by `event.field`. */
  units?: Readonly<Record<string, string>>
  /** The fields of each kind, so that checks can name one that never happens. */
  events?: Readonly<Record<string, readonly string[]>>
  /** The kinds that a good run need not have, such as crashes. A check on any other fails if it never happens. */
  mayBeEmpty?: readonly string[]
  /** Takes one step and calls `frame`. The game's own loop must then stand still while `paused`. */
  step?: (dt: number) => void
  pause?: (paused: boolean) => void
  restart?: (seed: number) => void
  url?: string
}

export interface Link {
  /** Gives the constants to the editor, which changes them in place. Read them from what this returns. */
  tune<T extends object>(constants: T, onChange?: (key: string) => void): Live<T>
  /** Numbers, switches and words, in any nesting. With no `dt`, the time is the wall clock's. */
  frame(values: object, dt?: number): void
  event(name: string, fields?: object): void
  profile(name: string, profile: Profile): void
  /** What moves. `draw` is called only while an editor is linked. */
  draw(draw: (shapes: Shapes) => void): void
  /** What stands still. */
  scenery(draw: (shapes: Shapes) => void): void
  particles(particles: Particles): void
  wheels(contacts: Wheels): void
  /** The editor's value while it holds the input, and else `own`. Either is recorded for replay. */
  input(name: string, own?: number | boolean): number
  /** Call it when the game starts again of its own accord. */
  restarted(seed?: number): void
  /** Takes back its tunables and actions. Using the link again brings them back. */
  close(): void
  readonly connected: boolean
  readonly paused: boolean
  /** The scene's, when the editor opened the page. */
  readonly seed: number
}
