// What the runtime notices as the page runs, for the host to report.
import type { PageProblem } from '../page/types.js'

export const notes = {
  problem: undefined as PageProblem | undefined,
  departure: undefined as string | undefined,
  /** What an adapter threw, after which its world is no longer recorded. */
  worldProblem: undefined as string | undefined,
  readsPixels: false,
  usesDatabase: false,
  /** The features that the game used whose timing we do not control. */
  uncontrolled: new Set<string>(),
  missedClicks: [] as string[],
}

/** `where` is a place in the form of a stack's line, for what is thrown without a stack. */
export function noteThrown(thrown: unknown, where = ''): void {
  const stack = thrown instanceof Error ? (thrown.stack ?? '') : ''
  notes.problem ??= {
    message: `${typeof document === 'undefined' ? 'has a worker that ' : ''}threw ${String(thrown)}`,
    stack: `${stack}\n${where}`,
  }
}

/** Calls one of the game's callbacks. */
export function guarded(call: () => unknown): void {
  try {
    call()
  } catch (thrown) {
    noteThrown(thrown)
  }
}

export function watchForErrors(): void {
  const onError = (event: Event): void => {
    if (event instanceof ErrorEvent)
      noteThrown(
        event.error ?? event.message.replace(/^Uncaught /, ''),
        `${event.filename}:${event.lineno}:${event.colno}`,
      )
    // A plain script from another host may be one that the game can do without, such as a visitor counter.
    else if (
      event.target instanceof HTMLScriptElement &&
      (event.target.type === 'module' || event.target.src.startsWith(location.origin))
    )
      notes.problem ??= {
        message: `could not load its script ${event.target.getAttribute('src') ?? 'or what that imports'}`.replace(
          'script or',
          'inline script, or',
        ),
        script: event.target.src || 'inline',
      }
  }
  addEventListener('error', onError, true)
  addEventListener('unhandledrejection', ({ reason }: { reason: unknown }) => {
    // These come from what we refuse or stand in for: the network, sound, full screen and the like.
    if (!/^(NotAllowedError|NotSupportedError|AbortError|TypeError: Failed to fetch$)/.test(String(reason)))
      noteThrown(reason)
  })
}
