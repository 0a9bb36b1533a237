// The rival's driver, and the autopilot. These constants are private, and still get sliders.
import { fullLock, startAcceleration, type Cart, type Controls } from './cart'
import type { Tuning } from './constants'
import { clamp } from './maths'
import { along, SPACING, type Road } from './road'

const PLANNED_LOCK = 0.8 // Share of the steering that a bend may need; the rest is for corrections
const SLOWEST_BEND = 2 // A plan to stop would park the cart [m/s]
const BRAKE_LEAD = 0.12 // How early it brakes [s]
const FULL_BRAKE_AT = 0.8 // This far over the plan, the pedal is down [m/s]
const AIM_AHEAD = 0.7 // How far ahead it looks [s]
const HEADING_GAIN = 4 // How hard it steers for its line [1/s]

/** The fastest that each place can be taken, with room to brake for the next bend. */
export function planSpeeds({ cart, driver }: Tuning, road: Road, cornering: number, topSpeed: number): Float64Array {
  const plan = new Float64Array(road.grades.length)
  let square = topSpeed ** 2
  for (let i = plan.length; i-- > 0;) {
    const slowing = cart.brake * driver.braking - startAcceleration(cart, road.grades[i] ?? 0)
    const radius = 1 / Math.max(Math.abs(road.curvatures[i] ?? 0), 1e-9)
    const bend = Math.min(cart.grip * cornering * radius, (PLANNED_LOCK * cart.turn_rate * radius) ** 2)
    square = Math.min(Math.max(Math.min(square + 2 * slowing * SPACING, bend), SLOWEST_BEND ** 2), topSpeed ** 2)
    plan[i] = Math.sqrt(square)
  }
  return plan
}

export function drive(tuning: Tuning, road: Road, plan: Float64Array, cart: Cart, line: number): Controls {
  if (cart.phase !== 'racing') return { steer: 0, brake: cart.phase === 'finished' ? 1 : 0 }
  const allowed = Math.min(along(plan, cart.distance), along(plan, cart.distance + cart.speed * BRAKE_LEAD))
  const aim = clamp((line - cart.offset) / (5 + cart.speed * AIM_AHEAD), -0.5, 0.5)
  const bend = along(road.curvatures, cart.distance + cart.speed * tuning.cart.steer_response)
  const lock = fullLock(tuning.cart, cart.speed)
  return {
    steer: lock > 0 ? clamp((bend * cart.speed + HEADING_GAIN * (aim - cart.heading)) / lock, -1, 1) : 0,
    brake: clamp((cart.speed - allowed) / FULL_BRAKE_AT + 0.5, 0, 1),
  }
}

/** Thrust for a rival that is behind, and mercy from one that leads. */
export function rubberBand({ rival }: Tuning, lead: number, speed: number): number {
  const stretch = Math.min(Math.abs(lead) / rival.band_gap, 1)
  if (lead <= 0) return rival.catch_up * stretch
  return -rival.mercy * stretch * (speed < rival.mercy_fade_speed ? speed / rival.mercy_fade_speed : 1)
}
