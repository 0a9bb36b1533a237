// Runs a page for the editor: surveys what moves in it, makes each run, and turns what goes wrong into messages.
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Complaint } from '../complaint.js'
import { writeAll, writeMessage } from '../streams.js'
import { choose, type Choice } from './choice.js'
import { Instrumenter } from './instrument.js'
import { Network } from './network.js'
import { learnControls, learningRate, ownDrive, type Learnt } from './own_drive.js'
import { addressSite, folderSite, type Site } from './sites.js'
import { Hang, Tab } from './tab.js'
import type { Change, Channel, PageProblem, Report, RunPlan, SiteOptions, Summary, Watch, WorldPiece } from './types.js'
import { planFor, type Variant } from './variant.js'

type Literals = Record<string, Record<string, unknown>>

export interface Restart extends Pick<RunPlan, 'seed' | 'rate' | 'values' | 'storage' | 'changes' | 'wanted'> {
  site: SiteOptions
  scene: string
  steps: number
  literals: Literals
  watch: Watch[]
  player?: { name: string; line: number }
  /** If true, `changes` is empty, and the host makes a drive of its own. */
  ownDrive?: boolean
  /** The input that the channels are chosen by, if that is not the run's own. */
  survey?: { rate: number; steps: number; changes: Change[] }
  variant?: Variant
}

/** How much of a run is surveyed, in seconds. */
const longestSurvey = 60
/** A tab keeps a little memory from each load, so it is replaced after this many. */
const loadsPerTab = 100
const isClick = ([, name]: Change): boolean => /^(click |start$|Enter$|mouse\.|touch)/.test(name)

export class Session {
  #order!: Restart
  #plan!: RunPlan
  #frames = 0
  /** The number of frames that the editor has ordered in this run. */
  #ordered = 0
  #loads = 0
  #usesDatabase = false
  #readsPixels = false
  #literals: Record<number, unknown> = {}
  readonly #surveys = new Map<string, [played: Summary, idle: Summary]>()
  readonly #controls = new Map<string, Learnt>()

  private constructor(
    private readonly options: SiteOptions,
    private readonly instrumenter: Instrumenter,
    private readonly site: Site,
    private readonly network: Network,
    private readonly tab: Tab,
  ) {}

  static async open(options: SiteOptions): Promise<Session> {
    const { outline } = options
    const scratch = mkdtempSync(join(options.temporary, 'p'))
    const instrumenter = new Instrumenter(options.tuning)
    const site = outline.needsBundler
      ? await (await import('./vite_site.js')).viteSite(outline, instrumenter, scratch)
      : (outline.address ? addressSite : folderSite)(outline, instrumenter)
    const network = new Network(site, options)
    return new Session(options, instrumenter, site, network, await Tab.open(options, site.url, network, scratch))
  }

  async restart(order: Restart): Promise<void> {
    this.#order = order
    const { seed, rate, values, storage, watch, wanted, steps } = order
    const changes = order.changes.sort((a, b) => a[0] - b[0])
    const constants = this.instrumenter.constantsFor(order.literals)
    const plan: RunPlan = {
      id: 0,
      seed,
      rate,
      values,
      storage,
      watch,
      wanted,
      changes,
      constants,
      channels: [],
      draws: false,
    }
    this.#ordered = 0
    if (this.options.isSeen) {
      this.#literals = this.instrumenter.constantsFor(order.literals, true)
      this.network.policy = steps > 0 ? 'closed' : 'open'
      for (const change of changes) this.#sendInput(change)
      return this.#load({ ...plan, draws: true, liveFrom: steps, words: [...this.instrumenter.words] })
    }
    if (order.ownDrive) plan.changes = await this.#ownDrive(plan)
    for (const change of order.ownDrive && !order.variant?.isPhotographed ? plan.changes : []) this.#sendInput(change)
    const choice = await this.#survey({ ...plan, ...order.survey }, order.survey?.steps ?? steps)
    for (const name of order.variant?.isPhotographed ? [] : choice.things)
      writeMessage({
        type: 'event',
        name: 'moving_things',
        fields: [
          ['name', name],
          ['role', name === choice.player ? 'player' : ''],
        ],
      })
    const kept = { ...plan, channels: choice.channels, bodies: choice.bodies, draws: this.#readsPixels }
    await this.#load(order.variant ? planFor(order.variant, kept) : kept)
  }

  async photograph(frame: number): Promise<void> {
    await this.#advance(frame + 1, false)
    writeMessage({ type: 'picture', jpeg: await this.tab.photograph(this.options.patience) })
  }

  async step(count: number): Promise<void> {
    if (this.options.isSeen) return this.#follow()
    this.#ordered += count
    const last = await this.#advance(this.#ordered + 1, true)
    const isOver = !!last?.departure || (this.#ordered === this.#order.steps && count > 0)
    if (isOver && !this.#order.variant) await this.#conclude(last?.departure)
    writeMessage({ type: 'done', finished: !!last?.departure })
  }

  async retune(literals: Literals): Promise<void> {
    const before = this.#literals
    this.#literals = this.instrumenter.constantsFor(literals, true)
    const changed = Object.entries(this.#literals).filter(
      ([slot, value]) => JSON.stringify(value) !== JSON.stringify(before[Number(slot)]),
    )
    const isApplied = await this.tab
      .call('retune', Object.fromEntries(changed), this.options.patience)
      .catch(() => true)
    writeMessage({ type: 'retuned', isApplied })
  }

  /** Passes on what has happened in a live run, a few dozen times a second. */
  async #follow(): Promise<void> {
    let report: Report | undefined
    try {
      await sleep(30)
      report = await this.tab.call('advance', 0, 6 * this.options.patience)
      this.#pass(report)
      if (report.frames > (this.#plan.liveFrom ?? 0)) this.network.policy = 'open'
    } catch (thrown) {
      if (!this.tab.hasEnded)
        throw thrown instanceof Hang
          ? new Complaint('the page stopped answering; look for a loop that never ends')
          : thrown
    }
    if (report?.problem) await this.#refuse(report.problem, 0, true)
    writeMessage({ type: 'done', finished: this.tab.hasEnded || !!report?.departure })
  }

  #sendInput([step, name, value]: Change): void {
    writeMessage({ type: 'input', name, time: step / this.#order.rate, value })
  }

  #passWorld(piece: WorldPiece): void {
    if (typeof piece !== 'string') {
      const bytes = Buffer.from(piece.steps, 'base64')
      writeMessage({ type: 'steps', bytes: bytes.length })
      return writeAll(bytes)
    }
    if (!piece.startsWith('{"type":"world","engine"')) return writeAll(Buffer.from(`${piece}\n`))
    // The outermost of the game's own calls is in its loop.
    const { stack, ...heading } = JSON.parse(piece) as { stack: string }
    const place = this.#placeIn(stack.split('\n').reverse().join('\n'))
    writeMessage({
      ...heading,
      ...(this.instrumenter.texts.has(place?.file ?? '') && { file: place?.file, line: place?.line }),
    })
  }

  #pass({ columns, rows, frames, changes, world }: Report): void {
    for (const piece of world) this.#passWorld(piece)
    if (columns) writeMessage({ type: 'channels', ...columns })
    if (frames > this.#frames) {
      writeMessage({ type: 'frames', count: frames - this.#frames })
      writeAll(Buffer.from(rows, 'base64'))
    }
    this.#frames = frames
    for (const change of changes) this.#sendInput(change)
  }

  /**
   * Finds the channels. They depend only on the files and the input, and not on the seed or the constants, so that the
   * runs of a sweep all have the same ones.
   */
  async #survey(plan: RunPlan, steps: number): Promise<Choice & { bodies: Channel[] }> {
    const { player, scene, wanted } = this.#order
    const frames = Math.min(steps, longestSurvey * plan.rate) + 1
    const key = JSON.stringify([frames, plan.rate, plan.changes, plan.storage])
    let surveys = this.#surveys.get(key)
    if (!surveys) {
      const clicks = plan.changes.filter(isClick)
      const idle = await this.#look({ ...plan, changes: clicks }, frames)
      surveys = [clicks.length < plan.changes.length ? await this.#look(plan, frames) : idle, idle]
      if (this.#surveys.size >= 16) this.#surveys.clear()
      this.#surveys.set(key, surveys)
    }
    const [played, idle] = surveys
    const choice = { ...choose(played.sightings, idle.sightings, player?.name, wanted), bodies: played.bodies }
    if (player && !choice.things.includes(player.name))
      throw new Complaint(
        `nothing called '${player.name}' moves; the things that do are ${choice.things.join(', ') || 'none'}`,
        scene,
        player.line,
      )
    return choice
  }

  /** Runs the game with its files' own constants and seed 0, and surveys its state. */
  async #look(plan: RunPlan, frames: number): Promise<Summary> {
    const isFirst = this.#loads === 0 // Only the first load may download, and only until the first input.
    this.network.policy = isFirst ? 'loading' : 'closed'
    await this.#load({ ...plan, seed: 0, constants: {}, values: {}, watch: [], words: [...this.instrumenter.words] })
    if (isFirst) await this.#advance(Math.max(1, Math.min(frames, plan.rate, plan.changes[0]?.[0] ?? Infinity)), false)
    this.network.policy = 'closed'
    await this.#advance(frames, false)
    return this.#summary()
  }

  async #ownDrive(plan: RunPlan): Promise<Change[]> {
    const [width] = this.options.size
    const key = JSON.stringify(plan.storage)
    const source = [...this.instrumenter.texts.values()].map(({ original }) => original).join('\n')
    const learnt =
      this.#controls.get(key) ??
      (await learnControls(
        source,
        width,
        async (changes, frames) => (await this.#look({ ...plan, rate: learningRate, changes }, frames)).digests,
      ))
    this.#controls.set(key, learnt)
    return ownDrive(learnt, width, this.#order.steps, plan.rate)
  }

  async #load(plan: RunPlan, extra: { clearsCache?: boolean; isDebugged?: boolean } = {}): Promise<void> {
    if (++this.#loads % loadsPerTab === 0 && !this.options.isSeen) await this.tab.renew()
    this.#plan = { ...plan, id: this.#loads }
    this.#frames = 0
    await this.tab.load(this.#plan, { clearsData: this.#usesDatabase || this.options.isSeen, ...extra })
  }

  /** Runs until there are `frames` frames, or the run ends. A problem is thrown only if the run `isKept`. */
  async #advance(frames: number, isKept: boolean): Promise<Report | undefined> {
    const { patience } = this.options
    let report: Report | undefined
    for (let progress = Date.now(); this.#frames < frames && !report?.departure;) {
      // Loading may compile shaders and decode models, and so gets longer than a frame.
      const limit = this.#frames < this.#plan.rate ? 3 * patience : patience
      report = await this.tab.call('advance', frames, limit).catch((thrown: Error): Promise<never> => {
        if (thrown instanceof Hang) return this.#explainHang(frames, limit)
        throw thrown
      })
      progress = report.frames > this.#frames ? Date.now() : progress
      if (isKept) this.#pass(report)
      this.#frames = report.frames
      if (report.problem) return this.#refuse(report.problem, frames, isKept)
      if (Date.now() - progress > 6000 * patience)
        throw new Complaint(
          `the page waited ${6 * patience} s for ${report.waitingFor ?? 'its scripts to load'}, and was stopped; raise \`patience\` if it needs longer`,
        )
    }
    return report
  }

  async #refuse(problem: PageProblem, frames: number, isKept: boolean): Promise<Report | undefined> {
    if (this.network.isStale && this.#frames === 0) {
      this.network.forget()
      await this.#load(this.#plan, { clearsCache: true })
      return this.#advance(frames, isKept)
    }
    if (!isKept) return undefined // The run that is kept will meet the problem too, and have the frames before it.
    const { failure } = this.site
    if (problem.script && failure)
      throw new Complaint(`the page's code could not be compiled: ${failure.message}`, failure.file, failure.line)
    const place = this.#placeIn(problem.stack ?? '')
    throw new Complaint(
      `the page ${problem.message}${place?.file ? '' : (place?.text ?? '')}${this.#missesText()}`,
      place?.file,
      place?.line,
    )
  }

  /** Makes the run again under the debugger, to find the line that hangs. Always throws. */
  async #explainHang(frames: number, limit: number): Promise<never> {
    const reached = this.#frames
    await this.tab.renew()
    await this.#load(this.#plan, { isDebugged: true })
    try {
      while (this.#frames < frames)
        this.#frames = (
          await this.tab.call('advance', frames, this.#frames < reached ? limit : Math.min(limit, 3))
        ).frames
    } catch {
      // It hangs again, as it should.
    }
    const place = this.#placeIn(await this.tab.stackOfHang())
    throw new Complaint(
      `the page did not finish a frame in ${limit} s, and was stopped; look for a loop that never ends, or raise \`patience\``,
      place?.file,
      place?.line,
    )
  }

  /** Returns the first place in a stack that is in the game's own code, or else the first place of all. */
  #placeIn(stack: string): { file?: string; line?: number; text: string } | undefined {
    const places = [...stack.matchAll(/(https?:\/\/[^\s()]+?):(\d+):(\d+)/g)].map(([, address = '', line, column]) => ({
      ...this.site.locate(new URL(address), Number(line), Number(column)),
      text: `, at ${address}:${line}`,
    }))
    return places.find(({ file }) => this.instrumenter.texts.has(file ?? '')) ?? places[0]
  }

  #missesText(): string {
    const [first] = [...this.network.misses].sort(
      (a, b) => Number(/\.m?js\b/.test(b[0])) - Number(/\.m?js\b/.test(a[0])) || a[0].localeCompare(b[0]),
    )
    if (!first) return ''
    const [address, reason] = first
    const isOwn = address.startsWith(`${this.site.url.origin}/`)
    return isOwn
      ? `. It could not load ${address.slice(this.site.url.origin.length)}: ${reason}; if that is outside the game's folder, give the scene a \`root\``
      : `. It could not load ${address}: ${reason}; map it to a local file under \`files\` in a scene`
  }

  async #summary(): Promise<Summary> {
    const summary = await this.tab.call('summary', undefined, 3 * this.options.patience)
    this.#usesDatabase ||= summary.usesDatabase
    this.#readsPixels ||= summary.readsPixels
    return summary
  }

  async #conclude(departure: string | undefined): Promise<void> {
    const { hasLooped, uncontrolled, missedClicks, watchErrors, worldProblem } = await this.#summary()
    const { scene, watch, rate } = this.#order
    const { changes } = this.#plan
    const warn = (kind: string, message: string, why: string, remedy: string): void =>
      writeMessage({ type: 'finding', kind, message, why, remedy })
    const [missed] = missedClicks
    if (missed)
      throw new Complaint(
        `the probe clicks '${missed}', and nothing on the page matches that then${this.#missesText()}`,
        scene,
      )
    if (!hasLooped && this.#frames > 2)
      throw new Complaint(
        `the page never drew a frame: it did not keep calling requestAnimationFrame or a timer${changes.some(isClick) ? '' : '; if it waits for a click, give a `probe` with `click`'}${this.#missesText()}`,
        this.options.outline.file,
        this.options.outline.file ? 1 : undefined,
      )
    for (const { name, code, line } of watch)
      if (name in watchErrors) throw new Complaint(`\`${code}\` never had a value: ${watchErrors[name]}`, scene, line)
    for (const name of uncontrolled) writeMessage({ type: 'event', name: 'uncontrolled', fields: [['feature', name]] })
    if (departure)
      warn(
        'page_left',
        `The page tried to load ${departure} at ${((this.#frames - 1) / rate).toFixed(2)} s, so the run ends there`,
        'A run follows one load of the page.',
        'Name that page in a scene of its own, or give this scene fewer `seconds`.',
      )
    if (this.#plan.channels.length + watch.length === 0)
      warn(
        'nothing_moved',
        'Nothing in the game was seen to move',
        "Shakedown looks for numbers that change, starting from the game's own variables.",
        'Record a drive that starts the game, or name what to plot under `watch`.',
      )
    if (worldProblem)
      warn(
        'world_unread',
        "The game's bodies could not all be read, so faults may have been missed",
        `Reading them threw ${worldProblem}.`,
        'This version of its engine may not be one that Shakedown knows.',
      )
    if (this.network.misses.size > 0)
      warn(
        'not_loaded',
        `The page could not load ${this.network.misses.size === 1 ? 'one file' : `${this.network.misses.size} files`}`,
        `${this.#missesText().slice(2)}.`,
        'Nothing is needed if the game plays the same without it. A drive in the editor also keeps what the game downloads.',
      )
  }
}
