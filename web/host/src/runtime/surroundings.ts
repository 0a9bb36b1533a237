// Stands in for the parts of a browser that depend on the machine, the user or the real clock.
import type { RunPlan } from '../page/types.js'
import { define, defineGetter, prototypeOf, wrap } from './native.js'
import { notes } from './notes.js'
import { later } from './pending.js'

const resizeChecks = new Set<() => void>()

/** A real observer reports when the browser next draws, which has nothing to do with the game's frames. */
class SteppedResizeObserver {
  readonly #sizes = new Map<Element, string>()

  constructor(private readonly callback: (entries: object[], observer: object) => void) {}

  observe(target: Element): void {
    this.#sizes.set(target, '')
    resizeChecks.add(this.#check)
    later(this.#check)
  }
  unobserve(target: Element): void {
    this.#sizes.delete(target)
  }
  disconnect(): void {
    this.#sizes.clear()
    resizeChecks.delete(this.#check)
  }

  readonly #check = (): void => {
    const entries = [...this.#sizes].flatMap(([target, before]) => {
      const { clientWidth: width, clientHeight: height } = target
      this.#sizes.set(target, `${width} ${height}`)
      const size = [{ inlineSize: width, blockSize: height }]
      const contentRect = new DOMRect(0, 0, width, height)
      return before === `${width} ${height}`
        ? []
        : { target, contentRect, contentBoxSize: size, borderBoxSize: size, devicePixelContentBoxSize: size }
    })
    if (entries.length > 0) this.callback(entries, this)
  }
}

class SteppedIntersectionObserver {
  constructor(private readonly callback: (entries: object[], observer: object) => void) {}

  observe(target: Element): void {
    later(() =>
      this.callback(
        [{ target, isIntersecting: true, intersectionRatio: 1, boundingClientRect: target.getBoundingClientRect() }],
        this,
      ),
    )
  }
  unobserve(): void {}
  disconnect(): void {}
}

/** Measuring elements makes the browser lay the page out, so call this only now and then. */
export function checkSizes(): void {
  for (const check of resizeChecks) later(check)
}

/** Never opens, and so never depends on when a connection fails. */
class UnopenedSocket extends EventTarget {
  static readonly CONNECTING = 0
  static readonly OPEN = 1
  static readonly CLOSING = 2
  static readonly CLOSED = 3
  readonly readyState = 0
  readonly bufferedAmount = 0
  send(): void {}
  close(): void {}
}

export function closeSockets(): void {
  Object.assign(globalThis, { WebSocket: UnopenedSocket, EventSource: UnopenedSocket })
}

function noteUse(name: string, feature: string): void {
  const type = (globalThis as unknown as Record<string, (new () => object) | undefined>)[name]
  const construct = (target: new () => object, given: unknown[]): object => {
    notes.uncontrolled.add(feature)
    return Reflect.construct(target, given) as object
  }
  if (type) define(globalThis, name, new Proxy(type, { construct }))
}

export function fixSurroundings({ storage, liveFrom }: RunPlan): void {
  localStorage.clear()
  sessionStorage.clear()
  for (const [key, text] of Object.entries(storage)) localStorage.setItem(key, text)
  const cookie = Object.getOwnPropertyDescriptor(Document.prototype, 'cookie')
  Object.defineProperty(Document.prototype, 'cookie', {
    ...cookie,
    set(this: Document, text: string) {
      notes.usesDatabase = true
      cookie?.set?.call(this, text)
    },
  })
  Object.assign(globalThis, {
    ResizeObserver: SteppedResizeObserver,
    IntersectionObserver: SteppedIntersectionObserver,
    alert: () => {},
    confirm: () => true,
    prompt: (_question: string, usual = '') => usual,
    open: () => null,
  })
  Reflect.deleteProperty(Navigator.prototype, 'serviceWorker')
  define(Navigator.prototype, 'hardwareConcurrency', 4)
  define(Document.prototype, 'hidden', false)
  define(Document.prototype, 'visibilityState', 'visible')
  define(Document.prototype, 'hasFocus', () => true)
  define(Element.prototype, 'requestFullscreen', () => Promise.resolve())
  defineGetter(prototypeOf('BaseAudioContext'), 'state', () => 'running')
  for (const [prototype, name] of [
    ['HTMLMediaElement', 'play'],
    ['AudioContext', 'resume'],
    ['AudioContext', 'suspend'],
  ] as const)
    wrap(prototypeOf(prototype), name, (original) => {
      if (liveFrom !== undefined) (original() as Promise<void>).catch(() => {})
      return Promise.resolve()
    })

  const { navigation } = globalThis as { navigation?: EventTarget }
  navigation?.addEventListener('navigate', (event) => {
    const { destination } = event as Event & { destination: { url: string; sameDocument: boolean } }
    if (destination.sameDocument || !event.cancelable) return
    event.preventDefault()
    notes.departure ??= destination.url.replace(location.origin, '')
  })
  noteUse('SharedWorker', 'a SharedWorker')
  noteUse('BroadcastChannel', 'a BroadcastChannel')
  noteUse('WeakRef', 'a WeakRef')
  wrap(EventTarget.prototype, 'addEventListener', (original, _self, given) => {
    if (/^(animation|transition)end$/.test(given[0] as string)) notes.uncontrolled.add('the end of a CSS animation')
    if (given[0] === 'ended') notes.uncontrolled.add('the end of a sound')
    return original(...given)
  })
}
