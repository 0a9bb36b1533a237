import Matter from 'matter-js'
import { keys, run } from './loop.js'
const { Bodies, Body, Composite, Constraint, Engine, Events } = Matter

const CASE = 'not_one_floor'
const SCALE = 1

const engine = Engine.create({ gravity: { y: SCALE } })
const add = (body) => (Composite.add(engine.world, body), body)
const box = (x, y, width, height, options) =>
  add(Bodies.rectangle(x * SCALE, y * SCALE, width * SCALE, height * SCALE, options))
const ball = (x, y, radius, options) => add(Bodies.circle(x * SCALE, y * SCALE, radius * SCALE, options))
const wall = (x, y, width, height, options) => box(x, y, width, height, { isStatic: true, ...options })
const floor = () => wall(1000, 450, 4000, 100)
const throwAt = (body, x, y) => Body.setVelocity(body, { x: x * SCALE, y: y * SCALE })
let player
let grounded = false
let light = false
let update = () => {}

function shootAt(options) {
  engine.gravity.y = 0
  const target = wall(400, 200, 4, 400, options)
  throwAt(ball(10, 200, 5, { frictionAir: 0 }), 47, 0)
  return target
}
function walk(speed = 3) {
  player = box(40, 384, 30, 30, { inertia: Infinity, friction: 0, frictionAir: 0 })
  update = () => Body.setVelocity(player, { x: (keys.ArrowRight ?? 0) * speed * SCALE, y: player.velocity.y })
}
function respawnBelow(y) {
  const before = update
  update = (step) => {
    before(step)
    if (player.position.y < y * SCALE) return
    Body.setPosition(player, { x: 40 * SCALE, y: 384 * SCALE })
    throwAt(player, 0, 0)
  }
}
function chain(lastMass, stiffness) {
  let above
  for (let i = 0; i < 10; i++) {
    const link = ball(400, 70 + 20 * i, 6, { collisionFilter: { group: -1 } })
    Body.setMass(link, i === 9 ? lastMass : 1)
    add(
      Constraint.create({
        bodyA: above,
        pointA: above ? undefined : { x: 400 * SCALE, y: 50 * SCALE },
        bodyB: link,
        stiffness,
      }),
    )
    above = link
  }
}
function senseGround(body) {
  Events.on(
    engine,
    'afterUpdate',
    () => (grounded = engine.pairs.list.some((pair) => pair.isActive && [pair.bodyA, pair.bodyB].includes(body))),
  )
}

const cases = {
  tunnelling_shot: () => shootAt(),
  not_sensor: () => shootAt({ isSensor: true }),
  not_filtered: () => shootAt({ collisionFilter: { category: 2, mask: 2, group: 0 } }),
  not_one_way() {
    floor()
    const platform = wall(400, 300, 200, 14)
    throwAt(box(400, 380, 20, 20), 0, -11)
    Events.on(engine, 'collisionStart', ({ pairs }) => {
      for (const pair of pairs)
        if ([pair.bodyA, pair.bodyB].includes(platform))
          pair.isSensor = pair.bodyA.velocity.y + pair.bodyB.velocity.y < 0
    })
  },
  not_teleport() {
    floor()
    wall(400, 300, 4, 200)
    const crate = box(380, 385, 20, 20)
    update = (step) => step === 60 && Body.setPosition(crate, { x: 420 * SCALE, y: 385 * SCALE })
  },
  not_jump_pad() {
    floor()
    const crate = box(400, 385, 20, 20)
    wall(400, 380, 60, 40, { isSensor: true })
    Events.on(engine, 'collisionStart', () => throwAt(crate, 0, -25))
  },
  snag_tiles() {
    for (let i = 0; i < 60; i++) wall(20 + 40 * i, 420, 40, 40)
    engine.gravity.y *= 3
    walk(0.3)
    Body.setPosition(player, { x: 20 * SCALE, y: 385 * SCALE })
  },
  not_one_floor: () => (floor(), walk()),
  not_wall: () => (floor(), wall(200, 350, 40, 100), walk()),
  not_kerb: () => (floor(), wall(400, 398, 400, 4), walk()),
  fell_out_off_the_end: () => (wall(100, 450, 200, 100), walk()),
  not_pit: () => (wall(50, 450, 100, 100), wall(700, 450, 600, 100), walk(), respawnBelow(900)),
  fell_out_over_the_wall() {
    wall(200, 450, 400, 100)
    wall(390, 370, 20, 60)
    walk()
    const before = update
    update = (step) => (before(step), Math.abs(player.position.x / SCALE - 300) < 2 && throwAt(player, 3, -9))
    respawnBelow(900)
  },
  fell_out_over_a_wall_on_a_ledge() {
    wall(150, 450, 300, 100)
    wall(385, 300, 30, 10)
    wall(395, 255, 10, 80)
    walk()
    const before = update
    update = (step) => (before(step), Math.abs(player.position.x / SCALE - 280) < 2 && throwAt(player, 3, -15))
    respawnBelow(900)
  },
  joint_stretch_heavy_chain: () => chain(400, 1),
  not_light_chain: () => chain(1, 1),
  not_spring: () => chain(2, 0.05),
  jitter_heavy_on_light() {
    floor()
    for (let i = 0; i < 4; i++) box(400, 390 - 20 * i, 60, 20, { density: 0.001 * 8 ** i, inertia: Infinity })
  },
  not_rolling: () => (floor(), Body.setAngularVelocity(ball(100, 380, 20, { friction: 1, frictionAir: 0 }), 0.004)),
  not_settling: () => (floor(), throwAt(box(100, 300, 40, 40, { angle: 0.3 }), 2, 0)),
  flicker_down_a_slope() {
    wall(1000, 600, 2400, 40, { angle: 0.15 })
    walk(4)
    senseGround(player)
    const before = update
    update = (step) => (before(step), grounded && throwAt(player, player.velocity.x / SCALE, 0))
  },
  not_bouncing: () => (floor(), senseGround((player = ball(100, 200, 10, { restitution: 0.8 })))),
  not_seen_from_above() {
    engine.gravity.y = 0
    floor()
    walk()
    const before = update
    update = (step) => (before(step), throwAt(player, player.velocity.x / SCALE, step % 8 < 5 ? 0.4 : -0.3))
  },
  not_blinking() {
    floor()
    walk()
    const before = update
    update = (step) => (before(step), (light = !light))
  },
}
cases[CASE]()
run((step) => {
  update(step)
  Engine.update(engine, 1000 / 60)
})
