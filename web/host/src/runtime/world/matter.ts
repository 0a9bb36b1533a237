// The adapter for Matter, on its own or within Phaser.
import { asleep, dynamic, ignored, polygonOf, setState, slippery } from './adapter.js'
import type { Adapter, Joint, Shape, Vector } from './adapter.js'
import { Recorder } from './recorder.js'

interface Body {
  label: string
  position: Vector
  angle: number
  velocity: Vector
  angularVelocity: number
  force: Vector
  torque: number
  mass: number
  area: number
  circleRadius?: number
  vertices: Vector[]
  parts: Body[]
  parent: Body
  isStatic: boolean
  isSleeping: boolean
  isSensor: boolean
  collisionFilter: { category: number; mask: number; group: number }
  /** From version 0.19, in which a velocity is for each 1/60 s. Before, it was for each step. */
  deltaTime?: number
}
interface Constraint {
  bodyA?: Body | null
  bodyB?: Body | null
  pointA: Vector
  pointB: Vector
  angleA: number
  angleB: number
  length: number
  stiffness: number
}
interface Composite {
  bodies: Body[]
  constraints: Constraint[]
  composites: Composite[]
  gravity: Vector & { scale?: number }
}
interface Pair {
  isActive: boolean
  isSensor: boolean
  friction: number
  collision: { bodyA: Body; bodyB: Body; normal: Vector; depth: number; supports: Vector[]; supportCount?: number }
}
type Listeners = Record<string, (() => void)[] | undefined>
interface Engine {
  world: Composite
  gravity?: Composite['gravity']
  pairs: { list: Pair[] }
  timing: { timestamp: number }
  events?: Listeners | null
}

const remedies = {
  tunnelling:
    'Matter has no continuous collision detection: call `Engine.update` several times with a shorter step, or cap the speed with `Body.setSpeed`.',
  non_finite:
    'In Matter, a body that is created with `isStatic: true` has no mass to go back to: create it dynamic, and then call `Body.setStatic(body, true)`.',
  creep: 'In Matter, create the engine with `enableSleeping: true`, or raise `positionIterations`.',
  jitter:
    'In Matter, raise `positionIterations` and `velocityIterations`, or create the engine with `enableSleeping: true`.',
  joint_stretch: 'In Matter, raise `constraintIterations`.',
  snag: 'In Matter, give the body a `chamfer`.',
  frame_rate: 'From version 0.20, `Matter.Runner` does this.',
}

function allOf<Key extends 'bodies' | 'constraints'>(composite: Composite, key: Key): Composite[Key] {
  const own = composite[key] as unknown[]
  return (
    composite.composites.length === 0 ? own : own.concat(...composite.composites.map((each) => allOf(each, key)))
  ) as Composite[Key]
}

const turned = ({ x, y }: Vector, angle: number): Vector => ({
  x: x * Math.cos(angle) - y * Math.sin(angle),
  y: x * Math.sin(angle) + y * Math.cos(angle),
})

function shapesOf(body: Body): Shape[] {
  const local = ({ x, y }: Vector): Vector => turned({ x: x - body.position.x, y: y - body.position.y }, -body.angle)
  const { category, mask, group } = body.collisionFilter
  return body.parts.slice(body.parts.length > 1 ? 1 : 0).map((part) => {
    const { x, y } = local(part.position)
    const geometry: Shape = part.circleRadius
      ? { shape: 'ball', radius: part.circleRadius, at: [x, y] }
      : polygonOf(part.vertices.map(local))
    return { ...geometry, group: category, mask, team: group, sensor: part.isSensor }
  })
}

function jointOf({ bodyA, bodyB, pointA, pointB, angleA, angleB, length, stiffness }: Constraint): Joint<Body> | [] {
  // The engine turns a point with its body, but not with a static one.
  const anchorOf = (body: Body | null | undefined, point: Vector, angle: number): number[] => {
    const { x, y } = body ? turned(point, body.isStatic ? -body.angle : -angle) : point
    return [x, y]
  }
  const a = bodyA ?? bodyB
  if (!a) return []
  const anchors = [anchorOf(bodyA, pointA, angleA), anchorOf(bodyB, pointB, angleB)]
  const [anchor_a = [], anchor_b = []] = bodyA ? anchors : anchors.reverse()
  const isRigid = stiffness >= (length === 0 ? 0.7 : 0.9) // The engine itself draws anything softer as a spring.
  return { type: isRigid ? 'rigid' : 'loose', a, b: (bodyA && bodyB) ?? undefined, anchor_a, anchor_b, length }
}

const adapterOf = (engine: Engine, step: { milliseconds: number }): Adapter<Body> => ({
  about: () => ({ engine: 'Matter', dimensions: 2, unit: 'px', y_down: true, remedies }),
  gravity() {
    const { x, y, scale = 0.001 } = engine.gravity ?? engine.world.gravity
    return { x: x * scale * 1e6, y: y * scale * 1e6 }
  },
  bodies: () => allOf(engine.world, 'bodies'),
  read: (body, state) =>
    setState(
      state,
      body.isStatic ? 0 : dynamic | (body.isSleeping ? asleep : 0),
      body.position,
      body.angle,
      body.velocity,
      1000 / (body.deltaTime ? 1000 / 60 : step.milliseconds),
    ),
  isStill: ({ isStatic, position, angle, velocity }, known) =>
    isStatic &&
    position.x === known[1] &&
    position.y === known[2] &&
    Math.sin(angle / 2) === known[6] &&
    velocity.x === known[8] &&
    velocity.y === known[9],
  force: (body) => body.force.x + 1.3 * body.force.y + body.torque + body.angularVelocity,
  revision: ({ area, mass, isStatic, isSensor, parts, collisionFilter: { category, mask, group } }) =>
    area +
    (isStatic ? -1 : Math.min(mass, 1e9)) +
    parts.length +
    (isSensor ? 0.5 : 0) +
    1.1 * category +
    1.3 * mask +
    1.7 * group,
  describe: (body) => ({
    shapes: shapesOf(body),
    mass: body.isStatic ? 0 : body.mass,
    name: /(^| )Body$/.test(body.label) ? undefined : String(body.label),
  }),
  contacts(add) {
    for (const { isActive, isSensor, friction, collision } of engine.pairs.list) {
      const { bodyA, bodyB, supports, supportCount = supports.length } = collision
      const [first, second = first] = [supports[0], supportCount > 1 ? supports[1] : undefined]
      if (!isActive || !first || !second || bodyA.isSensor || bodyB.isSensor) continue
      const at = { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 }
      add(
        bodyA.parent,
        bodyB.parent,
        at,
        collision.normal,
        collision.depth,
        (isSensor ? ignored : 0) | (friction === 0 ? slippery : 0),
      )
    }
  },
  joints: () => allOf(engine.world, 'constraints').flatMap(jointOf),
})

/** An engine is a plain object with no methods, so each is followed through its clock and its events. */
export function adoptMatter(engine: Engine): boolean {
  if (!('positionIterations' in engine) || !engine.timing) return false
  const step = { milliseconds: 1000 / 60 }
  const recorder = new Recorder(adapterOf(engine, step))
  const accept = (): void => recorder.accept()
  const inspect = (): void => recorder.inspect()
  const record = (): void => recorder.record(step.milliseconds / 1000)
  const listen = (events: Listeners, name: string, first?: () => void, last?: () => void): void => {
    const listeners = events[name] ?? []
    if ((!first || listeners[0] === first) && (!last || listeners.at(-1) === last)) return
    const games = listeners.filter((each) => each !== first && each !== last)
    events[name] = [first, ...games, last].filter((each) => !!each)
  }
  let { timestamp } = engine.timing
  Object.defineProperty(engine.timing, 'timestamp', {
    enumerable: true,
    get: () => timestamp,
    // The engine moves its clock at the start of each step.
    set(time: number) {
      step.milliseconds = time > timestamp ? Math.round((time - timestamp) * 1e6) / 1e6 : step.milliseconds
      timestamp = time
      const events = (engine.events ??= {})
      listen(events, 'beforeUpdate', undefined, inspect)
      listen(events, 'afterUpdate', record)
      for (const name of ['beforeSolve', 'collisionStart', 'collisionActive', 'collisionEnd'])
        if (events[name]?.length) listen(events, name, accept, inspect)
    },
  })
  return false
}
