// Keeps workers in step with the page. A worker runs only when the page gives it the time, and the page waits for it.
import type { PageProblem } from '../page/types.js'
import type { Clock } from './clock.js'
import { isWorker, nextTask, wrap } from './native.js'
import { guarded, noteThrown, notes } from './notes.js'
import { enqueue, hasPending, later, settle, startFrame } from './pending.js'
import { outbox, type Piece } from './world/outbox.js'
import { takeFromWorker } from './world/watcher.js'

/** Our own messages: the page's `tick`, and the worker's answer. */
interface Tick {
  __sdTick: { time: number; isFrame: boolean }
}
interface Answer {
  __sdAnswer: {
    isBusy: boolean
    isClosed?: boolean
    calls: number
    problem?: PageProblem
    uncontrolled: string[]
    world: Piece[]
    worldProblem?: string
  }
}

interface Peer {
  post(message: Tick): void
  /** The game's messages that it has sent, and that the game has not been given yet. */
  inbox: MessageEvent[]
  onAnswer?(answer?: Answer['__sdAnswer']): void
  isQueued: boolean
  /** True if it has timers, and so must be given the time in every frame. */
  isBusy: boolean
}

const peers = new Map<Worker, Peer>()
/** The other end of each port, while both ends are in this thread. */
const pairedPorts = new WeakMap<MessagePort, MessagePort>()

const transferredBy = (options: unknown): Transferable[] =>
  (Array.isArray(options)
    ? options
    : ((options as StructuredSerializeOptions | undefined)?.transfer ?? [])) as Transferable[]

const copyOf = ({ data, ports }: MessageEvent): MessageEvent =>
  new MessageEvent('message', { data: data as unknown, ports: [...ports] })

function noteTransfers(options: unknown): void {
  for (const port of transferredBy(options).filter((each) => each instanceof MessagePort)) {
    notes.uncontrolled.add('a MessagePort that is sent to a worker')
    pairedPorts.delete(pairedPorts.get(port) ?? port)
    pairedPorts.delete(port)
  }
}

function synchronise(worker: Worker, clock: Clock, isFrame: boolean): void {
  const peer = peers.get(worker)
  if (!peer || (peer.isQueued && !isFrame)) return
  peer.isQueued = true
  enqueue(isFrame ? "a worker's frame" : 'a worker', async () => {
    peer.isQueued = false
    if (!peers.has(worker)) return
    const answer = await new Promise<Answer['__sdAnswer'] | undefined>((resolve) => {
      peer.onAnswer = resolve
      peer.post({ __sdTick: { time: clock.now, isFrame } })
    })
    peer.isBusy = !!answer?.isBusy
    clock.calls += answer?.calls ?? 0
    notes.problem ??= answer?.problem
    notes.worldProblem ??= answer?.worldProblem
    takeFromWorker(worker, answer?.world ?? [], (each) => peers.has(each as Worker))
    for (const feature of answer?.uncontrolled ?? []) notes.uncontrolled.add(feature)
    if (!answer || answer.isClosed) peers.delete(worker)
    for (const event of peer.inbox.splice(0)) {
      worker.dispatchEvent(copyOf(event))
      await Promise.resolve()
    }
  })
}

export const hasWorkers = (): boolean => peers.size > 0

/** Gives this frame's time to each worker that is waiting for it. */
export function tickWorkers(clock: Clock): void {
  for (const [worker, { isBusy }] of peers) if (isBusy) synchronise(worker, clock, true)
}

export function holdMessages(clock: Clock): void {
  const post = Reflect.get(Worker.prototype, 'postMessage') as (message: unknown) => void
  globalThis.Worker = new Proxy(Worker, {
    construct(type, given: [string], target) {
      const worker = Reflect.construct(type, given, target) as Worker
      const peer: Peer = { post: post.bind(worker), inbox: [], isQueued: false, isBusy: false }
      const onMessage = (event: MessageEvent): void => {
        if (!event.isTrusted) return
        event.stopImmediatePropagation()
        const answer = (event.data as Partial<Answer> | null)?.__sdAnswer
        if (answer?.isClosed) peer.post = () => peer.onAnswer?.(answer)
        if (answer) peer.onAnswer?.(answer)
        else peer.inbox.push(event)
      }
      worker.addEventListener('message', onMessage)
      worker.addEventListener('error', (event: Event) => {
        if (event instanceof ErrorEvent && event.message) {
          notes.problem ??= {
            message: `has a worker that threw ${event.message.replace(/^Uncaught /, '')}`,
            stack: `${event.filename}:${event.lineno}:${event.colno}`,
          }
        } else notes.problem ??= { message: `could not load its worker ${String(given[0])}`, script: String(given[0]) }
        peers.delete(worker)
        peer.onAnswer?.()
      })
      peers.set(worker, peer)
      synchronise(worker, clock, false)
      return worker
    },
  })
  wrap<Worker>(Worker.prototype, 'postMessage', (original, worker, given) => {
    noteTransfers(given[1])
    original(...given)
    synchronise(worker, clock, false)
  })
  wrap<Worker>(Worker.prototype, 'terminate', (original, worker) => {
    peers.delete(worker)
    return original()
  })

  globalThis.MessageChannel = new Proxy(MessageChannel, {
    construct(type) {
      const channel = new type()
      pairedPorts.set(channel.port1, channel.port2).set(channel.port2, channel.port1)
      return channel
    },
  })
  wrap<MessagePort>(MessagePort.prototype, 'postMessage', (original, port, given) => {
    const other = pairedPorts.get(port)
    if (!other || transferredBy(given[1]).length > 0) return original(...given)
    const data = structuredClone(given[0])
    later(() => other.dispatchEvent(new MessageEvent('message', { data })))
  })
  if (!isWorker)
    wrap(globalThis, 'postMessage', (_original, _self, [message]) => {
      const data = structuredClone(message)
      later(() => dispatchEvent(new MessageEvent('message', { data, source: window, origin: location.origin })))
    })
}

/** In a worker: keeps the page's messages until the page gives the time, and then answers. */
export function followPage(clock: Clock): void {
  const post = postMessage.bind(globalThis) as (message: Answer) => void
  const inbox: MessageEvent[] = []
  const answer = (isClosed = false): void => {
    post({
      __sdAnswer: {
        isBusy: clock.isBusy || hasPending(),
        isClosed,
        calls: clock.calls,
        problem: notes.problem,
        uncontrolled: [...notes.uncontrolled],
        world: outbox.take(),
        worldProblem: notes.worldProblem,
      },
    })
    clock.calls = 0
  }
  const tick = async ({ time, isFrame }: Tick['__sdTick']): Promise<void> => {
    startFrame()
    await settle()
    await clock.runTimersUntil(time, () => nextTask().then(settle))
    for (const event of inbox.splice(0)) {
      guarded(() => dispatchEvent(copyOf(event)))
      await nextTask().then(settle)
    }
    if (isFrame) await clock.runFrameCallbacks()
    await settle()
  }
  addEventListener('message', (event) => {
    if (!event.isTrusted) return
    event.stopImmediatePropagation()
    const given = (event.data as Partial<Tick> | null)?.__sdTick
    if (given)
      void tick(given)
        .catch(noteThrown)
        .then(() => answer())
    else inbox.push(event)
  })
  wrap(globalThis, 'postMessage', (original, _self, given) => {
    noteTransfers(given[1])
    return original(...given)
  })
  wrap(globalThis, 'close', (original) => {
    answer(true)
    return original()
  })
}
