// A water slide with a rider every so often. Its fault: the shove is so hard that a ride is over before anyone sees it.
import type { Game, Host } from 'shakedown-client'

const SLIDE = {
  length: 6, // [m]
  slope: 0.5, // [rad]
  friction: 0.08, // A share of the weight
}
const SHOVE = { least: 2.5, most: 7.5 } // [m/s]
const EVERY = 900 // Between riders [ms]

export const events = { ride: ['duration', 'shove', 'splash'] }
export const units = { 'ride.duration': 's', 'ride.shove': 'm/s', 'ride.splash': 'm/s', fastest: 'm/s' }

const placeOf = (along: number, lift = 0): number[] => [
  along * Math.cos(SLIDE.slope),
  (SLIDE.length - along) * Math.sin(SLIDE.slope) + lift,
  0,
]

export function create(_tuning: object, _seed: number, host: Host): Game {
  const riders = new Set<{ along: number; speed: number; shove: number; since: number }>()
  const shove = (): void => {
    const speed = SHOVE.least + Math.random() * (SHOVE.most - SHOVE.least)
    riders.add({ along: 0, speed, shove: speed, since: performance.now() })
  }
  setInterval(shove, EVERY)

  return {
    actions: { shove },
    step(dt) {
      for (const rider of riders) {
        rider.speed += 9.81 * (Math.sin(SLIDE.slope) - SLIDE.friction * Math.cos(SLIDE.slope)) * dt
        if ((rider.along += rider.speed * dt) < SLIDE.length) continue
        riders.delete(rider)
        host.event('ride', {
          duration: (performance.now() - rider.since) / 1000,
          shove: rider.shove,
          splash: rider.speed,
        })
      }
      return { riders: riders.size, fastest: Math.max(0, ...[...riders].map(({ speed }) => speed)) }
    },
    scenery(shapes) {
      const turn = { x: 0, y: 0, z: Math.sin(-SLIDE.slope / 2), w: Math.cos(SLIDE.slope / 2) }
      shapes.box(placeOf(SLIDE.length / 2), [SLIDE.length, 0.1, 1.2], { turn, colour: 0xffc53d })
      shapes.cylinder(placeOf(SLIDE.length + 1.4, 0.55), 1.6, 0.2, { colour: 0x3a86ff })
    },
    draw(shapes) {
      for (const { along } of riders) shapes.ball(placeOf(along, 0.35), 0.28, { colour: 0xf2542d })
    },
  }
}
