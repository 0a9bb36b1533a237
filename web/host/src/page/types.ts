// What the editor, the page host and the runtime in the page tell each other.

/** What reading a page's files shows. Paths are absolute, with links resolved. */
export interface Outline {
  /** The HTML file, if it is on this machine. */
  file?: string
  query: string
  /** The address of its server, unless we serve it ourselves. */
  address?: string
  /** The folders that it may read in full: its own, and the scene's `root`. */
  folders: string[]
  /** Other files and folders that its code names. Only code and assets are served from these. */
  borrowed: string[]
  viteConfig?: string
  /** The game's own scripts, and all the files that it is known to load. */
  sources: string[]
  files: string[]
  usesClient: boolean
  needsBundler: boolean
  obstacle?: { message: string; file: string; line: number }
}

/** What one host serves, and how. */
export interface SiteOptions {
  outline: Outline
  /** The source files whose constants can be changed. */
  tuning: string[]
  /** Local files and folders, by the address that each stands in for. */
  files: Record<string, string>
  size: [number, number]
  pixelRatio: number
  patience: number
  browser: string[]
  /** If not empty, this program takes the browser's place when nobody looks. */
  headlessShell: string
  cache: string
  temporary: string
  isSeen?: boolean
}

/** A control takes a value before a step. Step 0 leads from frame 0 to frame 1. */
export type Change = [step: number, name: string, value: number]

export interface Watch {
  name: string
  code: string
  line: number
}

/** A number or a switch in the game's state. */
export interface Channel {
  name: string
  /** The number of its variable's scope, or −1 for a global. */
  scope: number
  /** The variable's name, and then the keys that lead from it. A key that ends in `()` is a method to call. */
  keys: string[]
  /** The moving thing that it belongs to. */
  thing?: string
  isPosition?: boolean
  /** True if NaN in it is a fault, as in a position or a velocity. */
  mustBeFinite?: boolean
}

/** What a survey saw of a channel. `trace` has a position's value in each frame. */
export interface Sighting {
  channel: Channel
  hasChanged: boolean
  isClock: boolean
  trace?: (number | null)[]
}

/** All that the runtime needs for one run. */
export interface RunPlan {
  id: number
  seed: number
  rate: number
  /** The constants that differ from their files, by slot. */
  constants: Record<number, unknown>
  /** Values for the client's `tune`. */
  values: Record<string, unknown>
  storage: Record<string, string>
  changes: Change[]
  watch: Watch[]
  channels: Channel[]
  /** Names that the scene uses. A channel of such a name is sent even if it does not change. */
  wanted: string[]
  /** The names of fields in the game's own code. If given, the run surveys the game's state by them. */
  words?: string[]
  /** Where the game's variables hold bodies, each with the name to give it. */
  bodies?: Channel[]
  draws: boolean
  /** If true, the frames at which the host pauses are drawn, even without `draws`. */
  isPhotographed?: boolean
  /** If true, an engine's own slow start is left out, so that runs at different rates can be compared. */
  skipsWarmUp?: boolean
  /** Makes every frame this many times as long. */
  stretch?: number
  /** One frame that is longer than the rest by this much. */
  stall?: { frame: number; milliseconds: number }
  /** If given, the run is replayed up to this step, and then follows the player in real time. */
  liveFrom?: number
}

export interface PageProblem {
  message: string
  /** Text that has the addresses and lines of the cause, innermost first. */
  stack?: string
  /** The address of a script that did not load. */
  script?: string
}

/** A `world` message as JSON, or base64 of packed steps. */
export type WorldPiece = string | { steps: string }

/** A rectangle of the page, in CSS pixels. */
export type Stage = Record<'x' | 'y' | 'width' | 'height', number>

/** What has happened in the page since the last report. */
export interface Report {
  /** The number of frames so far. */
  frames: number
  /** The channels' names and states, if they have changed. */
  columns?: { names: string[]; states: Record<string, string[]> }
  /** Base64 of the new rows as doubles. */
  rows: string
  world: WorldPiece[]
  /** The player's new input, in a live run. */
  changes: Change[]
  problem?: PageProblem
  /** What the clock is held for, if a frame is unfinished. */
  waitingFor?: string
  /** The address that the page tried to leave for, which ends the run. */
  departure?: string
}

/** What the page can say once a run has ended. */
export interface Summary {
  hasLooped: boolean
  readsPixels: boolean
  usesDatabase: boolean
  uncontrolled: string[]
  missedClicks: string[]
  /** Why each watched expression never had a value, by its name. */
  watchErrors: Record<string, string>
  sightings: Sighting[]
  bodies: Channel[]
  /** In a survey, a sum over the game's state after each frame. */
  digests: number[]
  worldProblem?: string
}

export interface PageControls {
  id: number
  /** Runs until there are `frames` frames, or for about a quarter of a second. */
  advance(frames: number): Promise<Report>
  summary(): Summary
  stage(): Stage
  /** Changes constants in a live run. False if the game has already copied one of them, and so must start again. */
  retune(constants: Record<number, unknown>): boolean
}
