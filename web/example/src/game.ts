// The race as the editor sees it. A scene runs this module under Node, and the page uses it too.
import type { Game, Host, Profile, Shapes } from 'shakedown-client'
import { startAcceleration, type Cart } from './cart'
import type { Tuning } from './constants'
import { Race } from './race'
import { along, SPACING, type Road } from './road'

export const inputs = {
  steer: { min: -1, max: 1, keys: ['Right', 'D'], loweringKeys: ['Left', 'A'], optional: true },
  brake: { keys: ['Down', 'S'] },
  autopilot: { meaning: 'It steers and brakes for you', optional: true },
}
export const units = {
  speed: 'm/s',
  distance: 'm',
  offset: 'm',
  height: 'm',
  lead: 'm',
  'rival.speed': 'm/s',
  'rival.distance': 'm',
}
export const events = { crate: ['held', 'speed'], crash: ['distance', 'speed'], finish: ['won'] }

function drawCart(shapes: Shapes, road: Road, cart: Cart, colour: number, name?: string): void {
  const yaw = -(along(road.headings, cart.distance) + cart.heading) / 2
  const pitch = Math.atan(along(road.grades, cart.distance)) / 2
  const [sy, cy, sp, cp] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)]
  const turn = { x: sy * sp, y: sy * cp, z: cy * sp, w: cy * cp }
  shapes.box(road.place(cart.distance, cart.offset, cart.height + 0.35), [2.2, 0.5, 1], { colour, turn, name })
  shapes.ball(road.place(cart.distance - 0.3, cart.offset, cart.height + 0.8), 0.24, { colour: 0xf5f0e6, name })
}

function drawRoad(shapes: Shapes, road: Road): void {
  const rows = Math.ceil(road.length / SPACING / 2) + 1
  const indices = new Uint32Array(6 * (rows - 1)).map(
    (_, i) => 2 * Math.floor(i / 6) + ([0, 1, 2, 1, 3, 2][i % 6] ?? 0),
  )
  const ribbon = (from: number, to: number, colour: number): void => {
    const points = Array.from({ length: 2 * rows }, (_, i) => road.place((i >> 1) * 2 * SPACING, i & 1 ? to : from))
    shapes.mesh(points, indices, { colour })
  }
  ribbon(-road.fence, -road.halfWidth, 0x5f9148)
  ribbon(-road.halfWidth, road.halfWidth, 0x555b66)
  ribbon(road.halfWidth, road.fence, 0x5f9148)
}

interface Soapbox extends Required<Pick<Game, 'finished' | 'scenery' | 'draw'>> {
  race: Race
  step(dt: number, input: Readonly<Record<string, number | undefined>>): object
  actions: Record<'stop_dead' | 'fill_the_crates', () => void>
  profiles(): { road: Profile }
}

export function create(tuning: Tuning, seed: number, host: Pick<Host, 'event'>): Soapbox {
  const race = new Race(tuning, seed, (name, fields) => host.event(name, fields))
  const { player, rival } = race
  return {
    race,
    step(dt, { steer, brake = 0, autopilot = steer === undefined ? 1 : 0 }) {
      const controls = autopilot || player.phase === 'finished' ? race.autopilot() : { steer: steer ?? 0, brake }
      controls.brake = Math.max(controls.brake, brake)
      race.step(controls, dt)
      const { speed, distance, offset, height, phase } = player
      return {
        speed,
        distance,
        offset,
        height,
        state: phase,
        steer: controls.steer,
        brake: controls.brake,
        crates: race.cratesHeld,
        gauge: race.gauge,
        lead: distance - rival.distance,
        rival: { speed: rival.speed, distance: rival.distance },
      }
    },
    finished: () => player.phase === 'finished',
    actions: {
      stop_dead: () => void (player.speed = 0),
      fill_the_crates: () => void (race.cratesHeld = race.tuning.crates.thrust.length),
    },
    profiles: () => ({
      road: {
        spacing: SPACING,
        grade: race.road.grades,
        rider: 'distance',
        startAcceleration: (grade: number) => startAcceleration(race.tuning.cart, grade),
      },
    }),
    scenery: (shapes) => drawRoad(shapes, race.road),
    draw(shapes) {
      const { road } = race
      drawCart(shapes, road, player, 0xf2542d)
      drawCart(shapes, road, rival, 0x3a86ff, 'rival')
      for (const { distance, offset } of race.crates)
        shapes.box(road.place(distance, offset, 0.5), [1, 1, 1], { colour: 0xffc53d })
      const heading = along(road.headings, player.distance)
      shapes.follow(road.place(player.distance, player.offset), [Math.cos(heading), 0, Math.sin(heading)], 2.2)
    },
  }
}
