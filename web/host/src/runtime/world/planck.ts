// The adapter for Planck.
import { wrap } from '../native.js'
import {
  asleep,
  chainOf,
  dynamic,
  flatWorldOf,
  ignored,
  kinematic,
  listOf,
  polygonOf,
  setState,
  slippery,
} from './adapter.js'
import type { Adapter, Joint, Shape, Vector } from './adapter.js'
import { Recorder } from './recorder.js'

interface Linked<Item> {
  m_next: Item | null
}
interface Fixture extends Linked<Fixture> {
  m_body: Body
  m_isSensor: boolean
  m_filterCategoryBits: number
  m_filterMaskBits: number
  m_filterGroupIndex: number
  m_shape: { m_type: string; m_radius: number; m_p: Vector; m_vertices: Vector[]; m_vertex1: Vector; m_vertex2: Vector }
}
interface Body extends Linked<Body> {
  m_type: string
  m_mass: number
  m_awakeFlag: boolean
  m_activeFlag: boolean
  m_linearVelocity: Vector
  m_angularVelocity: number
  m_force: Vector
  m_torque: number
  m_userData: unknown
  m_fixtureList: Fixture | null
  getPosition(): Vector
  getAngle(): number
}
interface Contact extends Linked<Contact> {
  m_fixtureA: Fixture
  m_fixtureB: Fixture
  m_friction: number
  m_tangentSpeed: number
  isTouching(): boolean
  isEnabled(): boolean
  getWorldManifold(
    into: null,
  ): { normal: Vector; points: Vector[]; separations: number[]; pointCount?: number } | undefined
}
interface PlanckJoint extends Linked<PlanckJoint> {
  m_type: string
  m_bodyA: Body
  m_bodyB: Body
  m_localAnchorA?: Vector
  m_localAnchorB?: Vector
  m_length?: number
  m_maxLength?: number
  m_frequencyHz?: number
  m_enableMotor?: boolean
}
interface World {
  m_gravity: Vector
  m_bodyList: Body | null
  m_contactList: Contact | null
  m_jointList: PlanckJoint | null
  _listeners?: Record<string, unknown[] | undefined>
}

const remedies = {
  tunnelling: 'In Planck, call `setBullet(true)` on the fast body.',
  snag: 'In Planck, build the ground from one `Chain`, which hides the corners between its edges.',
  joint_stretch: 'In Planck, pass more iterations to `world.step`, or add a `RopeJoint`.',
  jitter: 'In Planck, pass more iterations to `world.step`, and leave `allowSleep` on.',
  creep: 'In Planck, leave `allowSleep` on.',
}

/** The engine adds to the front of a list, so the oldest item is put first. */
function itemsOf<Item extends Linked<Item>>(first: Item | null): Item[] {
  const items: Item[] = []
  for (let item = first; item; item = item.m_next) items.push(item)
  return items.reverse()
}

function shapeOf({ m_shape: shape, ...fixture }: Fixture): Shape {
  const geometry: Shape =
    shape.m_type === 'circle'
      ? { shape: 'ball', radius: shape.m_radius, at: listOf(shape.m_p) }
      : shape.m_type === 'polygon'
        ? polygonOf(shape.m_vertices)
        : chainOf(shape.m_type === 'edge' ? [shape.m_vertex1, shape.m_vertex2] : shape.m_vertices)
  return {
    ...geometry,
    group: fixture.m_filterCategoryBits,
    mask: fixture.m_filterMaskBits,
    team: fixture.m_filterGroupIndex,
    sensor: fixture.m_isSensor,
  }
}

function jointOf(joint: PlanckJoint): Joint<Body> {
  const isRigid = /^(revolute|weld|distance)-/.test(joint.m_type) && !joint.m_frequencyHz
  const origin = { x: 0, y: 0 }
  return {
    type: isRigid ? 'rigid' : joint.m_type === 'rope-joint' ? 'rope' : 'loose',
    a: joint.m_bodyA,
    b: joint.m_bodyB,
    anchor_a: listOf(joint.m_localAnchorA ?? origin),
    anchor_b: listOf(joint.m_localAnchorB ?? origin),
    length: joint.m_maxLength ?? joint.m_length,
    motor: joint.m_enableMotor,
  }
}

const adapterOf = (world: World): Adapter<Body> => ({
  about: () => ({ ...flatWorldOf('Planck', world.m_gravity), remedies }),
  gravity: () => world.m_gravity,
  bodies: () => itemsOf(world.m_bodyList).filter((body) => body.m_activeFlag),
  read(body, state) {
    const bits =
      body.m_type === 'dynamic'
        ? dynamic | (body.m_awakeFlag ? 0 : asleep)
        : body.m_type === 'kinematic'
          ? kinematic
          : 0
    setState(state, bits, body.getPosition(), body.getAngle(), body.m_linearVelocity)
  },
  force: (body) => body.m_force.x + 1.3 * body.m_force.y + body.m_torque + body.m_angularVelocity,
  revision(body) {
    let sum = body.m_mass
    for (let it = body.m_fixtureList; it; it = it.m_next)
      sum +=
        it.m_shape.m_radius +
        (it.m_isSensor ? 0.5 : 1) +
        1.1 * it.m_filterCategoryBits +
        1.3 * it.m_filterMaskBits +
        1.7 * it.m_filterGroupIndex
    return sum
  },
  describe: (body) => ({
    shapes: itemsOf(body.m_fixtureList).map(shapeOf),
    mass: body.m_mass,
    name: typeof body.m_userData === 'string' ? body.m_userData : undefined,
  }),
  contacts(add) {
    for (let contact = world.m_contactList; contact; contact = contact.m_next) {
      const manifold = contact.isTouching() ? contact.getWorldManifold(null) : undefined
      const count = manifold?.pointCount ?? manifold?.points.length ?? 0
      const [first, second] = [manifold?.points[0], manifold?.points[count - 1]]
      if (!manifold || !first || !second) continue
      const bits =
        (contact.isEnabled() ? 0 : ignored) | (contact.m_friction === 0 || contact.m_tangentSpeed ? slippery : 0)
      const depth = Math.max(0, -Math.min(...manifold.separations.slice(0, count)))
      add(
        contact.m_fixtureB.m_body,
        contact.m_fixtureA.m_body,
        { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 },
        manifold.normal,
        depth,
        bits,
      )
    }
  },
  joints: () => itemsOf(world.m_jointList).map(jointOf),
})

export function adoptPlanck(made: object): boolean {
  if (!('publish' in made && 'step' in made)) return false
  const prototype = Object.getPrototypeOf(made) as object
  const recorders = new WeakMap<World, Recorder<Body>>()
  let stepping: Recorder<Body> | undefined
  wrap<World>(prototype, 'step', (original, world, given) => {
    const recorder = recorders.get(world) ?? new Recorder(adapterOf(world))
    recorders.set(world, (stepping = recorder))
    recorder.inspect()
    original(...given)
    stepping = undefined
    recorder.record(given[0] as number)
  })
  wrap<World>(prototype, 'publish', (original, world, given) => {
    if (!stepping || !world._listeners?.[given[0] as string]?.length) return original(...given)
    const { m_fixtureA, m_fixtureB } = Object(given[1]) as Partial<Contact>
    return stepping.watch(m_fixtureA && m_fixtureB ? [m_fixtureA.m_body, m_fixtureB.m_body] : undefined, () =>
      original(...given),
    )
  })
  return true
}
