// Work that the browser does in its own time, such as a download. The clock is held until it is done, and the game hears
// of each piece in the order in which it was started, however the pieces race.
import { nextTask } from './native.js'
import { guarded } from './notes.js'

interface Work {
  what: string
  /** Resolves when the work is done, with the function that tells the game. */
  finish(): Promise<(() => void) | void>
}

const queue: Work[] = []
let current: Work | undefined

/** Messages can answer each other for ever, so one frame takes only this many pieces of each sort. */
const mostInAFrame: Record<string, number> = { 'a message': 200, 'a worker': 12 }
const taken = new Map<string, number>()

export const enqueue = (what: string, finish: Work['finish']): void => void queue.push({ what, finish })
/** Calls `tell` in its turn. */
export const later = (tell: () => void): void => enqueue('a message', () => Promise.resolve(tell))
export const hasPending = (): boolean => queue.length > 0
export const waitingFor = (): string | undefined => current?.what
export const startFrame = (): void => void (taken.size > 0 && taken.clear())

/** Returns a promise that settles as `work` does, but in its turn. */
export function inTurn<T>(what: string, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const outcome = work.then(
      (value) => () => resolve(value),
      (reason: Error) => () => reject(reason),
    )
    enqueue(what, () => outcome)
  })
}

/** Finishes all pending work, and the work that it leads to. */
export async function settle(): Promise<void> {
  const isAllowed = ({ what }: Work): boolean => (taken.get(what) ?? 0) < (mostInAFrame[what] ?? 100_000)
  for (let index; (index = queue.findIndex(isAllowed)) >= 0;) {
    const work = (current = queue.splice(index, 1)[0] as Work)
    taken.set(work.what, (taken.get(work.what) ?? 0) + 1)
    const tell = await work.finish()
    if (tell) guarded(tell)
    await nextTask()
  }
  current = undefined
}
