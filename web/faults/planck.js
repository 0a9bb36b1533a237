import { Box, Chain, Circle, DistanceJoint, Edge, RevoluteJoint, World } from 'planck'
import { keys, run } from './loop.js'

const CASE = 'not_chain_floor'
const SCALE = 1

const point = (x, y) => ({ x: x * SCALE, y: y * SCALE })
const world = new World({ gravity: point(0, -10) })
const add = (type, x, y, shape, fixture, options) => {
  const body = world.createBody({ type, position: point(x, y), ...options })
  body.createFixture(shape, { density: 1, ...fixture })
  return body
}
const boxOf = (width, height) => new Box((width * SCALE) / 2, (height * SCALE) / 2)
const floor = (from = -5, to = 100) => add('static', 0, 0, new Edge(point(from, 0), point(to, 0)))
let player
let update = () => {}

function walk(speed = 2) {
  player = add('dynamic', 0.5, 0.52, boxOf(0.8, 1), { friction: 0 }, { fixedRotation: true })
  update = () =>
    player.setLinearVelocity({ x: (keys.ArrowRight ?? 0) * speed * SCALE, y: player.getLinearVelocity().y })
}
function shoot(fixture) {
  world.setGravity(point(0, 0))
  world.setContinuousPhysics(false)
  add('static', 10, 0, boxOf(0.05, 6), fixture)
  add('dynamic', 0.3, 0, new Circle(0.05 * SCALE)).setLinearVelocity(point(25, 0))
}
function chain(lastDensity) {
  let above = add('static', 0, 20, new Circle(0.1 * SCALE), { isSensor: true })
  for (let i = 0; i < 12; i++) {
    const link = add('dynamic', 0.25 + 0.5 * i, 20, boxOf(0.5, 0.1), {
      density: i === 11 ? lastDensity : 1,
      filterGroupIndex: -1,
    })
    world.createJoint(new RevoluteJoint({}, above, link, point(0.5 * i, 20)))
    above = link
  }
}

const cases = {
  tunnelling_shot: () => shoot(),
  not_sensor: () => shoot({ isSensor: true }),
  not_filtered: () => shoot({ filterMaskBits: 2 }),
  not_bullet: () => (shoot(), world.setContinuousPhysics(true)),
  not_one_way() {
    floor()
    const platform = add('static', 0, 2, new Edge(point(-2, 0), point(2, 0)))
    const jumper = add('dynamic', 0, 0.5, new Circle(0.3 * SCALE))
    jumper.setLinearVelocity(point(0, 9))
    world.on('pre-solve', (contact) => {
      const isPlatform = [contact.getFixtureA(), contact.getFixtureB()].some(
        (fixture) => fixture.getBody() === platform,
      )
      if (isPlatform && jumper.getLinearVelocity().y > 0) contact.setEnabled(false)
    })
  },
  not_jump_pad() {
    floor()
    const jumper = add('dynamic', 0, 0.6, new Circle(0.5 * SCALE))
    world.on('begin-contact', () => jumper.setLinearVelocity(point(0, 25)))
  },
  snag_tiles() {
    for (let i = 0; i < 30; i++) add('static', 0.5 + i, -0.5, boxOf(1, 1))
    walk(0.2 / SCALE) // The engine's skin has a fixed width, and a longer stride can step over it.
  },
  not_chain_floor: () => (
    add('static', 0, 0, new Chain(Array.from({ length: 30 }, (_, i) => point(28 - i, 0)))),
    walk()
  ),
  not_wall: () => (floor(), add('static', 4, 1, boxOf(1, 2)), walk()),
  fell_out_off_the_end: () => (floor(-1, 2), walk()),
  joint_stretch_heavy_chain: () => chain(3000),
  not_light_chain: () => chain(1),
  not_spring() {
    const [hook, weight] = [add('static', 0, 10, boxOf(1, 1)), add('dynamic', 0, 8, boxOf(1, 1))]
    world.createJoint(new DistanceJoint({ frequencyHz: 0.5 }, hook, weight, point(0, 10), point(0, 8)))
  },
  not_stack: () => (floor(), [0.51, 1.53, 2.55].map((y) => add('dynamic', 0, y, boxOf(1, 1)))),
}
cases[CASE]()
run(() => {
  update()
  world.step(1 / 60)
})
