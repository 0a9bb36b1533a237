// The adapter for Rapier, in 2D and 3D. Each read is a call into WebAssembly, so what the game does to a body is
// learnt from the methods that it calls.
import { wrap } from '../native.js'
import {
  altered,
  asleep,
  dynamic,
  flatWorldOf,
  kinematic,
  listOf,
  pushed,
  setState,
  slippery,
  teleported,
} from './adapter.js'
import type { About, Adapter, AddContact, Description, Joint, Shape, State, Turn, Vector } from './adapter.js'
import { builtHullOf, poseOf, relativeTo, shapesOf, type RapierShape } from './rapier_shapes.js'
import { Recorder } from './recorder.js'

interface Posed {
  handle: number
  translation(into?: Vector): Vector
  rotation(into?: Turn): Turn | number
  isEnabled?(): boolean
}
interface Collider extends Posed {
  shape: RapierShape
  parent(): RigidBody | null
  isSensor(): boolean
  collisionGroups(): number
  solverGroups(): number
  activeHooks(): number
  activeCollisionTypes(): number
  friction(): number
  vertices(): Float32Array
  indices(): Uint32Array | undefined
}
interface RigidBody extends Posed {
  userData?: { name?: unknown }
  linvel(into?: Vector): Vector
  bodyType(): number
  isSleeping(): boolean
  mass(): number
  numColliders(): number
  collider(index: number): Collider
}
/** A collider with no parent is a static body of its own. */
type Body = RigidBody | Collider
interface Manifold {
  normal(): Vector
  numSolverContacts(): number
  solverContactPoint(index: number): Vector | null
  solverContactDist(index: number): number
}
interface JointData {
  jointType: number
  anchor1: Vector
  anchor2: Vector
  axis?: Vector
  length?: number
  stiffness?: number
}
interface Controller {
  up(): Vector
  computedGrounded(): boolean
  numComputedCollisions(): number
  computedCollision(index: number): { collider: Collider | null; witness1: Vector; normal1: Vector } | null
}
interface World {
  gravity: Vector
  timestep: number
  bodies: { forEach(visit: (body: RigidBody) => void): void }
  colliders: { forEach(visit: (collider: Collider) => void): void }
  contactPairsWith?(collider: Collider, visit: (other: Collider) => void): void
  contactsWith?(collider: Collider, visit: (other: Collider) => void): void
  contactPair(a: Collider, b: Collider, visit: (manifold: Manifold, isFlipped: boolean) => void): void
}

const remedies = {
  tunnelling: 'In Rapier, create the fast body with `setCcdEnabled(true)`.',
  flicker: 'In Rapier, call `enableSnapToGround` on the character controller.',
  snag: 'In Rapier, use a capsule or a `roundCuboid`, or give a triangle mesh the flag `FIX_INTERNAL_EDGES`.',
  joint_stretch: 'In Rapier, raise `world.numSolverIterations`, or use multibody joints.',
  jitter: 'In Rapier, raise `world.numSolverIterations`. If the game is in pixels, set `world.lengthUnit`.',
  creep: 'In Rapier, leave `canSleep` on.',
  collider_mismatch: '`ColliderDesc.cuboid` takes half of each side, and `THREE.BoxGeometry` the whole.',
}
const pushes = 'setLinvel setAngvel applyImpulse applyImpulseAtPoint applyTorqueImpulse'.split(' ')
const lastingPushes = 'addForce addForceAtPoint addTorque'.split(' ')
const colliderChanges =
  /^set(Sensor|Shape|Enabled|CollisionGroups|SolverGroups|Active(Hooks|CollisionTypes)|Density|Mass|HalfExtents|Radius|HalfHeight|\w+WrtParent)$/

const isRigid = (body: Body): body is RigidBody => 'linvel' in body
const collidersOf = (body: Body): Collider[] =>
  isRigid(body) ? Array.from({ length: body.numColliders() }, (_, i) => body.collider(i)) : [body]
const ownerOf = (collider: Collider): Body => collider.parent() ?? collider

const revisions = new WeakMap<Body, number>()
const forced = new WeakSet<Body>()
const revise = (body: Body): void => void revisions.set(body, (revisions.get(body) ?? 0) + 1)
const patched = new WeakSet<object>()

function patchOnce(instance: object, patch: (prototype: object) => void): void {
  const prototype = Object.getPrototypeOf(instance) as object
  if (!patched.has(prototype)) patch(prototype)
  patched.add(prototype)
}

/** Calls `note` after each call of one of the methods. */
function afterCalls<Self>(
  prototype: object,
  names: string[],
  note: (self: Self, given: unknown[], result: unknown) => void,
): void {
  for (const name of names)
    wrap<Self>(prototype, name, (original, self, given) => {
      const result = original(...given)
      note(self, given, result)
      return result
    })
}

const mark = (body: Body, bits: number): void => Recorder.leader?.mark(body, bits)

function followBody(prototype: object): void {
  afterCalls<Body>(prototype, pushes, (body) => mark(body, pushed))
  afterCalls<Body>(prototype, lastingPushes, (body) => forced.add(body))
  afterCalls<Body>(prototype, ['resetForces'], (body) => forced.delete(body))
  afterCalls<Body>(prototype, ['setTranslation'], (body) => mark(body, teleported))
  afterCalls<Body>(prototype, ['setRotation', 'setBodyType'], (body) => mark(body, altered))
}

function followCollider(prototype: object): void {
  afterCalls<Collider>(
    prototype,
    Object.getOwnPropertyNames(prototype).filter((name) => colliderChanges.test(name)),
    (collider) => revise(ownerOf(collider)),
  )
  afterCalls<Collider>(prototype, ['setTranslation'], (collider) => mark(ownerOf(collider), teleported))
  afterCalls<Collider>(prototype, ['setRotation'], (collider) => mark(ownerOf(collider), altered))
}

class RapierAdapter implements Adapter<Body> {
  readonly jointsByHandle = new Map<object, Joint<Body>>()
  /** What each character controller has touched since the last step. */
  readonly touched: Parameters<AddContact<Body>>[] = []
  readonly #isFlat: boolean
  readonly #vectors = { at: { x: 0, y: 0 }, velocity: { x: 0, y: 0 }, turn: { x: 0, y: 0, z: 0, w: 1 } }
  #awake = new Set<Body>()

  constructor(private readonly world: World) {
    this.#isFlat = world.gravity.z === undefined
  }

  about(): About {
    return {
      ...(this.#isFlat ? flatWorldOf('Rapier', this.world.gravity) : { engine: 'Rapier', dimensions: 3, unit: 'm' }),
      remedies,
    }
  }
  gravity(): Vector {
    return this.world.gravity
  }
  revision(body: Body): number {
    return revisions.get(body) ?? 0
  }
  /** Each method that moves a body marks it. */
  isStill(): boolean {
    return true
  }
  joints(): Joint<Body>[] {
    return [...this.jointsByHandle.values()]
  }

  bodies(): Body[] {
    const bodies: Body[] = []
    this.world.bodies.forEach((body) => body.isEnabled?.() !== false && bodies.push(body))
    this.world.colliders.forEach((collider) => !collider.parent() && bodies.push(collider))
    this.#awake = new Set()
    return bodies
  }

  read(body: Body, state: State): void {
    const { at, turn, velocity } = this.#vectors
    const type = isRigid(body) ? body.bodyType() : 1
    const bits = type === 1 ? 0 : type !== 0 ? kinematic : dynamic | ((body as RigidBody).isSleeping() ? asleep : 0)
    if (bits === dynamic) this.#awake.add(body)
    setState(
      state,
      bits | (forced.has(body) ? pushed : 0),
      body.translation(at),
      body.rotation(turn),
      type === 1 ? { x: 0, y: 0 } : (body as RigidBody).linvel(velocity),
    )
  }

  describe(body: Body): Description {
    const base = poseOf(body.translation(), body.rotation())
    const shapes = collidersOf(body).flatMap((collider): Shape[] => {
      const groups = collider.collisionGroups()
      const filter = {
        group: groups >>> 16,
        mask: groups & 0xffff,
        sensor: collider.isSensor(),
        one_way:
          collider.activeHooks() !== 0 ||
          collider.solverGroups() >>> 0 !== 0xffffffff ||
          (collider.activeCollisionTypes() & 15) !== 15,
      }
      const hull = (): Shape => builtHullOf(collider.vertices(), collider.indices(), this.#isFlat)
      const pose = relativeTo(base, poseOf(collider.translation(), collider.rotation()))
      return collider.isEnabled?.() === false
        ? []
        : shapesOf(collider.shape, pose, this.#isFlat, hull).map((shape) => ({ ...shape, ...filter }))
    })
    const name = isRigid(body) ? body.userData?.name : undefined
    return { shapes, mass: isRigid(body) ? body.mass() : 0, name: typeof name === 'string' ? name : undefined }
  }

  contacts(add: AddContact<Body>): void {
    const { world } = this
    for (const contact of this.touched) add(...contact)
    const pairs: [Collider, Collider][] = []
    for (const body of this.#awake)
      for (const own of collidersOf(body))
        (world.contactPairsWith ?? world.contactsWith)?.call(world, own, (other) => {
          if (other && (own.handle < other.handle || !this.#awake.has(ownerOf(other)))) pairs.push([own, other])
        })
    for (const [own, other] of pairs)
      world.contactPair(own, other, (manifold, isFlipped) => {
        const count = manifold.numSolverContacts()
        const [first, last] = count > 0 ? [manifold.solverContactPoint(0), manifold.solverContactPoint(count >> 1)] : []
        if (!first || !last) return
        const at = { x: (first.x + last.x) / 2, y: (first.y + last.y) / 2, z: ((first.z ?? 0) + (last.z ?? 0)) / 2 }
        const { x, y, z = 0 } = manifold.normal()
        const sign = isFlipped ? 1 : -1
        const depth = -Math.min(manifold.solverContactDist(0), manifold.solverContactDist(count >> 1), 0)
        add(
          ownerOf(own),
          ownerOf(other),
          at,
          { x: sign * x, y: sign * y, z: sign * z },
          depth,
          own.friction() * other.friction() === 0 ? slippery : 0,
        )
      })
  }
}

function jointOf({ jointType, anchor1, anchor2, axis, length, stiffness }: JointData, a: Body, b: Body): Joint<Body> {
  const isHinge = jointType === 0
  const isPinned = jointType <= 1 || (!axis && length === undefined)
  const type = isPinned ? 'rigid' : length !== undefined && stiffness === undefined ? 'rope' : 'loose'
  // A hinge's motor cannot be read back, so any hinge may have one.
  return { type, a, b, anchor_a: listOf(anchor1), anchor_b: listOf(anchor2), length, motor: isHinge }
}

export function adoptRapier(made: object): boolean {
  if (!('createRigidBody' in made)) return false
  const prototype = Object.getPrototypeOf(made) as object
  const followed = new WeakMap<World, { adapter: RapierAdapter; recorder: Recorder<Body> }>()
  const followerOf = (world: World): { adapter: RapierAdapter; recorder: Recorder<Body> } => {
    const adapter = followed.get(world)?.adapter ?? new RapierAdapter(world)
    const follower = followed.get(world) ?? { adapter, recorder: new Recorder(adapter) }
    followed.set(world, follower)
    return follower
  }
  afterCalls<World>(prototype, ['step'], (world) => {
    const { adapter, recorder } = followerOf(world)
    recorder.record(world.timestep)
    adapter.touched.length = 0
  })
  afterCalls(prototype, ['createRigidBody'], (_world, _given, body) => patchOnce(body as Body, followBody))
  afterCalls(prototype, ['createCollider'], (_world, _given, collider) => {
    patchOnce(collider as Collider, followCollider)
    revise(ownerOf(collider as Collider))
  })
  afterCalls(prototype, ['removeCollider'], (_world, [collider]) => revise(ownerOf(collider as Collider)))
  afterCalls<World>(prototype, ['createImpulseJoint', 'createMultibodyJoint'], (world, [data, a, b], joint) =>
    followerOf(world).adapter.jointsByHandle.set(joint as object, jointOf(data as JointData, a as Body, b as Body)),
  )
  afterCalls<World>(prototype, ['removeImpulseJoint', 'removeMultibodyJoint'], (world, [joint]) =>
    followerOf(world).adapter.jointsByHandle.delete(joint as object),
  )
  afterCalls<World>(prototype, ['createCharacterController'], (world, _given, made) =>
    afterCalls<Controller>(made as object, ['computeColliderMovement'], (controller, [given]) => {
      const collider = given as Collider
      const { touched } = followerOf(world).adapter
      touched.length = touched.length > 1000 ? 0 : touched.length // The game need not step its world.
      const count = controller.numComputedCollisions()
      const up = controller.up()
      let hasFooting = false
      for (let i = 0; i < count; i++) {
        const hit = controller.computedCollision(i)
        const { x = 0, y = 0, z = 0 } = hit?.normal1 ?? {}
        hasFooting ||= x * up.x + y * up.y + z * (up.z ?? 0) > 0.7
        if (hit)
          touched.push([
            ownerOf(collider),
            hit.collider ? ownerOf(hit.collider) : undefined,
            hit.witness1,
            hit.normal1,
            0,
            0,
          ])
      }
      if (!hasFooting && controller.computedGrounded())
        touched.push([ownerOf(collider), undefined, collider.translation(), up, 0, 0])
    }),
  )
  return true
}
