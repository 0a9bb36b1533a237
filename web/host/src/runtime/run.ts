// Makes a page's frames, either as fast as the host asks for them or in real time for a player.
import { chooseLive } from '../page/choice.js'
import type { Change, Channel, PageControls, Report, RunPlan, Stage, Summary } from '../page/types.js'
import type { Clock } from './clock.js'
import { Controls } from './controls.js'
import { hooks, retune } from './hooks.js'
import { hasWorkers, tickWorkers } from './messages.js'
import { nextMicrotasks, nextTask, realAnimationFrame, realNow, realTimeout } from './native.js'
import { notes } from './notes.js'
import { hasPending, settle, startFrame, waitingFor } from './pending.js'
import { Player } from './player.js'
import { checkSizes } from './surroundings.js'
import { Surveyor } from './survey.js'
import { Table } from './table.js'
import { outbox } from './world/outbox.js'
import { WorldWatcher } from './world/watcher.js'

/** The longest that the host waits for a report, in real milliseconds. */
const reportEvery = 250

/**
 * Frames last a billionth longer than they should. Otherwise rounding would make a game with a fixed step of the same
 * length take no step in some frames, and two in others.
 */
const frameStretch = 1 + 1e-9

async function catchUp(): Promise<void> {
  await nextMicrotasks()
  if (hasPending()) await settle()
}

export class Run implements PageControls {
  readonly id: number
  readonly table = new Table()
  readonly #player?: Player
  readonly #controls: Controls
  readonly #surveyor?: Surveyor
  readonly #changes = new Map<number, Change[]>()
  readonly #world = new WorldWatcher()
  readonly #digests: number[] = []
  #played: Change[] = []
  #frames = 0
  #wanted = 0
  #callsAtLoad = 0
  #wake?: () => void
  #report?: () => void

  constructor(
    private readonly plan: RunPlan,
    private readonly clock: Clock,
  ) {
    const isLive = plan.liveFrom !== undefined
    this.id = plan.id
    this.#player = isLive ? new Player() : undefined
    this.#controls = new Controls(isLive)
    this.#surveyor = plan.words && new Surveyor(plan.words, plan.rate, !isLive)
    for (const change of plan.changes) this.#changes.set(change[0], [...(this.#changes.get(change[0]) ?? []), change])
    for (const watch of plan.watch) this.table.watch(watch)
    for (const channel of plan.channels) this.#add(channel)
    outbox.isDigesting = this.#isSurvey
    // The game hears of `load` only after what it began to load has arrived, as it nearly always does for a player.
    const onLoad = (event: Event): void => {
      if (!event.isTrusted) return
      event.stopImmediatePropagation()
      void this.#run()
    }
    addEventListener('load', onLoad)
  }

  async advance(frames: number): Promise<Report> {
    this.#wanted = frames
    this.#wake?.()
    if (this.#frames < frames && !this.#hasEnded)
      await new Promise<void>((resolve) => realTimeout((this.#report = resolve), reportEvery))
    const { problem, departure } = notes
    return {
      ...this.table.take(),
      world: outbox.takeForHost(),
      frames: this.#frames,
      changes: this.#played.splice(0),
      problem,
      departure,
      waitingFor: waitingFor(),
    }
  }

  summary(): Summary {
    const { readsPixels, usesDatabase, uncontrolled, missedClicks, worldProblem } = notes
    return {
      hasLooped: this.clock.calls - this.#callsAtLoad > 1,
      sightings: this.#surveyor?.sightings() ?? [],
      watchErrors: this.table.watchErrors,
      uncontrolled: [...uncontrolled],
      readsPixels,
      usesDatabase,
      missedClicks,
      worldProblem,
      bodies: [...(this.#surveyor?.bodies.values() ?? [])],
      digests: this.#digests,
    }
  }

  /** Returns the part of the page that its canvases cover, or all of it. */
  stage(): Stage {
    const boxes = [...document.querySelectorAll('canvas')]
      .map((canvas) => canvas.getBoundingClientRect())
      .filter(({ width, height }) => width * height > (innerWidth * innerHeight) / 12)
    if (boxes.length === 0) boxes.push(new DOMRect(0, 0, innerWidth, innerHeight))
    const [x, y] = [
      Math.max(0, Math.min(...boxes.map(({ left }) => left))),
      Math.max(0, Math.min(...boxes.map(({ top }) => top))),
    ]
    const width = Math.min(innerWidth, Math.max(...boxes.map(({ right }) => right))) - x
    const height = Math.min(innerHeight, Math.max(...boxes.map(({ bottom }) => bottom))) - y
    return { x: x + scrollX, y: y + scrollY, width: Math.max(width, 16), height: Math.max(height, 16) }
  }

  /** Whether this is one of the first frames, which may draw textures once, or the last before the host looks. */
  get isNearPause(): boolean {
    return this.#frames < 2 || this.#frames + 1 >= this.#wanted
  }

  get #isSurvey(): boolean {
    return !!this.#surveyor && !this.#player
  }

  #add(channel: Channel): void {
    this.table.add(channel)
    this.#world.things.add(channel)
  }

  retune(constants: Record<number, unknown>): boolean {
    return retune(constants, hasWorkers())
  }

  get #hasEnded(): boolean {
    return !!(notes.problem ?? notes.departure)
  }

  async #run(): Promise<void> {
    await nextTask().then(settle)
    dispatchEvent(new Event('load'))
    await nextTask().then(settle)
    await this.clock.runTimersUntil(0, catchUp)
    this.#callsAtLoad = this.clock.calls
    const { liveFrom } = this.plan
    while (!this.#hasEnded && this.#frames <= (liveFrom ?? Infinity)) {
      if (liveFrom === undefined && this.#frames >= this.#wanted) {
        await nextTask().then(nextTask) // The browser tells of a rejected promise in a later task.
        if (this.#frames < this.#wanted) continue
        this.#report?.()
        await new Promise<void>((resolve) => (this.#wake = resolve))
      } else await this.#makeFrame()
    }
    this.#report?.()
    if (this.#player) await this.#play(this.#player)
  }

  async #play(player: Player): Promise<void> {
    const period = 1000 / this.plan.rate
    player.resume(this.#controls.values)
    for (let due = realNow(); !this.#hasEnded;) {
      await new Promise(realAnimationFrame)
      // A game that is too slow for this machine plays slowly, and skips no frame.
      due = Math.max(due, realNow() - 3 * period)
      for (; due <= realNow() + period / 4 && !this.#hasEnded; due += period) {
        const step = this.#frames - 1
        const changes = step > 0 ? player.changesFor(step) : []
        this.#changes.set(step, changes)
        const started = realNow()
        await this.#makeFrame()
        this.#played.push(...changes)
        if (realNow() - started > period) break
      }
    }
  }

  async #makeFrame(): Promise<void> {
    const frame = (hooks.frame = this.#frames)
    const { clock, plan } = this
    startFrame()
    // The first step's input comes before frame 0, so that a key that is held from the start is held in every frame.
    const changes = frame === 1 ? undefined : this.#changes.get(Math.max(frame - 1, 0))
    if (changes?.length) {
      this.#controls.apply(changes)
      await nextTask().then(settle)
    }
    if (frame % 15 === 0) checkSizes()
    const stall = plan.stall && frame >= plan.stall.frame ? plan.stall.milliseconds : 0
    const time = ((frame * 1000) / plan.rate + stall) * frameStretch * (plan.stretch ?? 1)
    if (!clock.skipTo(time)) await clock.runTimersUntil(time, catchUp)
    tickWorkers(clock)
    if (hasPending()) await settle()
    await clock.runFrameCallbacks()
    if (hasPending()) await settle()
    if (frame % 64 === 0) await nextTask().then(settle) // Lets the host's calls and long chains of promises through.
    if (notes.problem) return
    const digest = this.#surveyor?.sample(frame) ?? 0
    if (this.#surveyor && this.#player && frame % 10 === 0)
      for (const channel of chooseLive(this.#surveyor.sightings(), plan.wanted)) this.#add(channel)
    if (this.#isSurvey) {
      this.#digests.push(digest + outbox.digest)
      outbox.digest = 0
      outbox.take()
    } else this.#world.afterFrame(frame, 1 / plan.rate, this.#surveyor?.bodies.values() ?? plan.bodies ?? [])
    this.table.sample(frame / plan.rate)
    this.#frames++
  }
}
