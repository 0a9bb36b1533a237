import type { Tuning } from './constants'
import { clamp } from './maths'
import { along, type Road } from './road'

const FULL_LOCK_OVER_GRIP = 1.15
const WIDEST_HEADING = 1.4 // rad; a cart cannot turn to face back up the road.

export interface Controls {
  steer: number
  brake: number
}

export const fullLock = (cart: Tuning['cart'], speed: number): number =>
  speed > 0 ? Math.min(speed / cart.turning_radius, cart.turn_rate, (FULL_LOCK_OVER_GRIP * cart.grip) / speed) : 0

/** What a stopped cart gains on tarmac, in m/s². */
export const startAcceleration = (cart: Tuning['cart'], grade: number): number =>
  -cart.gravity * cart.gravity_gain * grade - cart.rolling

/** A cart in the road's frame. */
export class Cart {
  distance = 0
  offset = 0
  heading = 0
  speed = 0
  height = 0
  wheels = 0
  phase: 'racing' | 'crashed' | 'finished' = 'racing'
  private rise = 0
  private respawnIn = 0

  place(road: Road, distance: number, offset: number, speed: number): this {
    Object.assign(this, { distance, offset, speed, heading: 0, height: 0, wheels: 0, phase: 'racing' })
    this.rise = along(road.grades, distance) * speed
    return this
  }

  step(tuning: Tuning, road: Road, controls: Controls, drag: number, thrust: number, dt: number): void {
    if (this.phase === 'crashed') {
      if ((this.respawnIn -= dt) <= 0) this.place(road, this.distance, 0, tuning.crash.respawn_speed)
      return
    }
    const { cart } = tuning
    const isRacing = this.phase === 'racing'
    const flies = this.height > 0
    const onGrass = Math.abs(this.offset) > road.halfWidth
    const grip = cart.grip * (onGrass ? cart.grass_grip : 1)
    const grade = isRacing ? along(road.grades, this.distance) : 0

    let gain =
      (isRacing ? thrust : 0) - drag * this.speed ** 2 - cart.brake * controls.brake * (flies ? cart.air_brake : 1)
    if (!flies) {
      const slip = ((this.wheels * fullLock(cart, this.speed) * this.speed) / grip) ** 2
      gain -=
        cart.gravity * cart.gravity_gain * grade + cart.rolling * (onGrass ? cart.grass_rolling : 1) + cart.scrub * slip
    }
    this.speed = Math.max(this.speed + gain * dt, 0)

    this.wheels += ((controls.steer - this.wheels) * dt) / (cart.steer_response + dt)
    const turn =
      flies || this.speed === 0
        ? 0
        : clamp(this.wheels * fullLock(cart, this.speed), -grip / this.speed, grip / this.speed)
    const onward = this.speed * Math.cos(this.heading)
    const roadTurn = along(road.curvatures, this.distance) * onward
    this.distance += onward * dt
    this.offset += this.speed * Math.sin(this.heading) * dt
    this.heading = clamp(this.heading + (turn - roadTurn) * dt, -WIDEST_HEADING, WIDEST_HEADING)
    if (!isRacing) return void (this.height = 0)

    if (!flies) this.rise = grade * onward
    const impact = this.fall(cart.gravity, along(road.grades, this.distance) * onward, dt)
    if (this.distance >= road.length) this.phase = 'finished'
    else if ((flies && impact > tuning.crash.landing_speed) || Math.abs(this.offset) > road.fence)
      this.crash(tuning, road)
  }

  /** It falls freely, and the road catches it. Returns how hard. */
  private fall(gravity: number, roadRise: number, dt: number): number {
    this.rise -= gravity * dt
    this.height += (this.rise - roadRise) * dt
    if (this.height > 0) return 0
    const impact = roadRise - this.rise
    this.height = 0
    this.rise = roadRise
    return impact
  }

  private crash(tuning: Tuning, road: Road): void {
    this.offset = clamp(this.offset, -road.fence, road.fence)
    this.phase = 'crashed'
    this.respawnIn = tuning.crash.delay
    this.speed = this.height = this.rise = 0
  }
}
