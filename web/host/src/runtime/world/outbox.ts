// Holds what has been recorded of the world until the host, or a worker's page, takes it.
import type { WorldPiece } from '../../page/types.js'
import { hooks } from '../hooks.js'
import { base64Of } from '../native.js'

/** A `world` message as JSON, or one packed step. */
export type Piece = string | Float32Array

/** The number of floats ahead of a packed step's states. The first is its frame. */
export const stepHeading = 8
/** The editor refuses a message of more than 16 MiB. */
const longestMessage = 15e6
const longestBatch = 5e5

let pieces: Piece[] = []
/** Descriptions of bodies that will go in one message. */
let batch = { bodies: [] as string[], length: 0, isDrawn: false }

function flush(): void {
  if (batch.length > 0) pieces.push(`{"type":"world","drawn":${batch.isDrawn},"bodies":[${batch.bodies.join()}]}`)
  batch = { bodies: [], length: 0, isDrawn: false }
}

export const outbox = {
  /** A sum over the steps of this frame, by which two runs are told apart. */
  digest: 0,
  isDigesting: false,

  add(message: object): void {
    flush()
    pieces.push(JSON.stringify({ type: 'world', ...message }))
  },

  addBody(body: object, isDrawn: boolean): void {
    let text = JSON.stringify(body)
    if (text.length > longestMessage) text = JSON.stringify({ ...body, shapes: [] })
    if (batch.length + text.length > longestBatch || batch.isDrawn !== isDrawn) flush()
    batch.bodies.push(text)
    batch.length += text.length
    batch.isDrawn = isDrawn
  },

  addStep(step: Piece): void {
    if (batch.length > 0) flush()
    pieces.push(step)
    if (typeof step === 'string') return
    step[0] = Math.max(hooks.frame, 0)
    if (this.isDigesting) for (const value of step) this.digest += value - value === 0 ? value : 0
  },

  take(): Piece[] {
    flush()
    const taken = pieces
    pieces = []
    return taken
  },

  /** Takes everything, with the steps that follow each other joined. */
  takeForHost(): WorldPiece[] {
    const runs: (string | { steps: Float32Array[]; length: number })[] = []
    for (const piece of this.take()) {
      const last = runs.at(-1)
      if (typeof piece === 'string') runs.push(piece)
      else if (typeof last !== 'object' || last.length > longestBatch)
        runs.push({ steps: [piece], length: piece.length })
      else {
        last.steps.push(piece)
        last.length += piece.length
      }
    }
    return runs.map((run) => {
      if (typeof run === 'string') return run
      const joined = new Float32Array(run.length)
      let offset = 0
      for (const step of run.steps) {
        joined.set(step, offset)
        offset += step.length
      }
      return { steps: base64Of(joined) }
    })
  },
}
