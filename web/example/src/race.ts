import { Cart, type Controls } from './cart'
import type { Tuning } from './constants'
import { drive, planSpeeds, rubberBand } from './driver'
import { clamp, randomStream, type Between } from './maths'
import { Road } from './road'

const LANE = 0.45 // Of the half-width.
export const CRATE_SLOTS = 8

export interface Crate {
  distance: number
  offset: number
  age: number
}

export type Announce = (name: 'crate' | 'crash' | 'finish', fields: object) => void

export class Race {
  road!: Road
  /** The speeds that the autopilot keeps to. */
  plan!: Float64Array
  readonly player = new Cart()
  readonly rival = new Cart()
  crates: Crate[] = []
  cratesHeld = 0
  crashes = 0
  gauge = 0
  time = 0
  /** Whether the rival was home first, once the player is. */
  lost?: boolean
  private rivalPlan!: Float64Array
  private roadShape = ''
  private cratesDue = 0
  private readonly between: Between

  constructor(
    public tuning: Tuning,
    private readonly seed: number,
    private readonly announce: Announce,
  ) {
    this.retune(tuning)
    this.between = randomStream(seed, 1)
    const { distance, speed } = tuning.start
    this.player.place(this.road, distance, LANE * this.road.halfWidth, speed)
    this.rival.place(this.road, distance, -LANE * this.road.halfWidth, speed)
  }

  /** Works out again all that follows from the constants. The race goes on. */
  retune(tuning: Tuning): void {
    this.tuning = tuning
    const shape = JSON.stringify(tuning.road)
    if (shape !== this.roadShape) this.road = new Road(tuning.road, this.seed)
    this.roadShape = shape
    this.plan = planSpeeds(tuning, this.road, tuning.driver.cornering, tuning.driver.top_speed)
    this.rivalPlan = planSpeeds(tuning, this.road, tuning.rival.cornering, 500)
  }

  autopilot(): Controls {
    let next: Crate | undefined
    if (this.wantsCrates)
      for (const crate of this.crates)
        if (crate.distance > this.player.distance && (!next || crate.distance < next.distance)) next = crate
    const line = this.tuning.driver.line === 'centre' ? 0 : (next?.offset ?? LANE * this.road.halfWidth)
    return drive(this.tuning, this.road, this.plan, this.player, line)
  }

  step(controls: Controls, dt: number): void {
    const { tuning, road, player, rival } = this
    const { distance: cameFrom, phase, speed } = player
    const rivalControls = drive(tuning, road, this.rivalPlan, rival, -LANE * road.halfWidth)
    const band = rubberBand(tuning, rival.distance - player.distance, rival.speed)
    let thrust = 0
    for (let i = 0; i < this.cratesHeld; i++) thrust += tuning.crates.thrust[i] ?? 0
    player.step(tuning, road, controls, tuning.cart.drag, thrust, dt)
    rival.step(tuning, road, rivalControls, tuning.rival.drag, band, dt)

    if (phase !== 'finished') this.time += dt
    if (player.phase !== phase && player.phase === 'crashed') {
      this.crashes++
      this.cratesHeld = Math.max(0, this.cratesHeld - tuning.crash.crates_lost)
      this.announce('crash', { distance: player.distance, speed })
    } else if (player.phase !== phase && player.phase === 'finished') {
      this.lost = rival.distance > player.distance
      this.announce('finish', { won: !this.lost })
    }
    this.takeCrates(cameFrom, dt)
    this.dropCrates(dt)
  }

  private get wantsCrates(): boolean {
    return this.cratesHeld < this.tuning.crates.thrust.length
  }

  private takeCrates(cameFrom: number, dt: number): void {
    const { distance, offset, height, speed } = this.player
    for (const crate of this.crates) {
      crate.age += dt
      const isPassed = cameFrom < crate.distance && crate.distance <= distance
      const isHit = isPassed && height < 1.2 && Math.abs(crate.offset - offset) <= this.tuning.crates.reach
      if (isHit && this.wantsCrates) this.announce('crate', { held: ++this.cratesHeld, speed })
      if (isHit || crate.distance <= distance - 30) this.crates = this.crates.filter((other) => other !== crate)
    }
  }

  /** Speed fills a gauge, and the gauge brings crates. */
  private dropCrates(dt: number): void {
    const { gauge, crates } = this.tuning
    const risk = (this.player.speed - gauge.empty_speed) / Math.max(gauge.full_speed - gauge.empty_speed, 1e-6)
    this.gauge += ((clamp(risk, 0, 1) - this.gauge) * dt) / (gauge.response + dt)
    this.gauge = Math.max(this.gauge, Math.min(gauge.floor_per_crate * this.cratesHeld, 1))
    if ((this.cratesDue += crates.rate * this.gauge * dt) < 1) return
    this.cratesDue = 0
    const distance = this.player.distance + crates.drop_ahead * this.between(0.85, 1.15)
    const offset = this.road.halfWidth * this.between(-0.7, 0.7)
    if (this.crates.length < CRATE_SLOTS && distance < this.road.length) this.crates.push({ distance, offset, age: 0 })
  }
}
