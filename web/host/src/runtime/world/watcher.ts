// Does the page's share of recording a world after each frame: the scene, the stand-in for an engine, and the names.
import type { Channel } from '../../page/types.js'
import { readerOf } from '../survey.js'
import { outbox, type Piece } from './outbox.js'
import { Recorder } from './recorder.js'
import { ThingsAdapter } from './things.js'
import { watchForScenes } from './three.js'

/** The worker whose world is followed, if the page has no engine of its own. */
let leadingWorker: object | undefined

/** `isAlive` says whether a worker is still running. */
export function takeFromWorker(worker: object, pieces: Piece[], isAlive: (worker: object) => boolean): void {
  if (pieces.length === 0 || Recorder.leader?.role === 'engine') return
  if (!leadingWorker || !isAlive(leadingWorker)) leadingWorker = worker
  if (leadingWorker === worker) for (const piece of pieces) outbox.addStep(piece)
}

export class WorldWatcher {
  readonly things = new ThingsAdapter()
  readonly #guess = new Recorder(this.things, 'guess')
  readonly #recordScene = watchForScenes()

  /** `bodies` says where the game's variables hold bodies. */
  afterFrame(frame: number, seconds: number, bodies: Iterable<Channel>): void {
    const engine = Recorder.leader?.role === 'engine' ? Recorder.leader : undefined
    if (!engine && !leadingWorker && this.things.update(seconds)) this.#guess.record(seconds)
    this.#recordScene(seconds)
    if (engine && (frame % 30 === 0 || (frame & (frame - 1)) === 0))
      for (const place of bodies) engine.name(Object(readerOf(place)()) as object, place.name)
  }
}
