// The adapter for cannon-es and cannon.js.
import { base64Of, wrap } from '../native.js'
import { asleep, dynamic, ignored, kinematic, listOf, setState, slippery, turnListOf } from './adapter.js'
import type { Adapter, AddContact, Joint, Shape, Turn, Vector } from './adapter.js'
import { Recorder } from './recorder.js'

type Vec3 = Required<Vector>
interface Quaternion extends Turn {
  mult(other: Turn): Quaternion
}
interface Filtered {
  collisionFilterGroup?: number
  collisionFilterMask?: number
  collisionResponse: boolean
  material?: { friction: number } | null
}
interface CannonShape extends Filtered {
  type: number
  boundingSphereRadius: number
  radius?: number
  halfExtents?: Vec3
  vertices?: Vec3[] | Float32Array
  faces?: number[][]
  indices?: Int16Array
  scale?: Vec3
  data?: number[][]
  elementSize?: number
}
interface Body extends Filtered {
  type: number
  sleepState: number
  mass: number
  isTrigger?: boolean
  name?: unknown
  position: Vec3
  quaternion: Turn
  velocity: Vec3
  angularVelocity: Vec3
  force: Vec3
  torque: Vec3
  shapes: CannonShape[]
  shapeOffsets: Vec3[]
  shapeOrientations: Quaternion[]
}
interface Equation {
  bi: Body
  bj: Body
  ri: Vec3
  rj: Vec3
  ni: Vec3
  enabled: boolean
  maxForce: number
}
interface Constraint {
  bodyA: Body
  bodyB: Body
  equations: Equation[]
  pivotA?: Vec3
  pivotB?: Vec3
  distance?: number
  motorEquation?: Equation
}
interface World {
  gravity: Vec3
  bodies: Body[]
  contacts: Equation[]
  constraints: Constraint[]
  defaultContactMaterial: { friction: number }
  getContactMaterial(a: object, b: object): { friction: number } | undefined
}

const remedies = {
  tunnelling:
    'cannon has no continuous collision detection: use a smaller step in `world.step`, or cast a ray ahead of a fast body.',
  creep: 'In cannon, set `world.allowSleep = true`, or raise `world.solver.iterations`.',
  jitter:
    'In cannon, raise `world.solver.iterations`, lower `contactEquationStiffness`, or set `world.allowSleep = true`.',
  explosion: 'In cannon, a lower `contactEquationStiffness` or a higher `contactEquationRelaxation` parts them gently.',
  joint_stretch: 'In cannon, raise `world.solver.iterations`.',
  snag: 'In cannon, use a `Sphere` for the feet, or one `Plane` or `Box` for the floor.',
  collider_mismatch: '`CANNON.Box` takes half of each side, and `THREE.BoxGeometry` the whole.',
  frame_rate: 'In cannon, `world.step(1 / 60, elapsed, 3)` does this.',
}

function geometryOf(shape: CannonShape, turn: Quaternion): Shape | undefined {
  const { halfExtents, vertices, faces, indices, data, elementSize = 1, scale } = shape
  const turned = (x: number, y: number, z: number, w: number): number[] => turnListOf(turn.mult({ x, y, z, w }))
  if (halfExtents) return { shape: 'box', size: listOf(halfExtents).map((half) => 2 * half) }
  if (shape.type === 2) return { shape: 'plane', turn: turned(Math.SQRT1_2, 0, 0, Math.SQRT1_2) } // It faces +z.
  if (Array.isArray(vertices) && faces)
    return {
      shape: 'hull',
      points: vertices.flatMap(listOf),
      indices: faces.flatMap((face) => face.slice(2).flatMap((corner, i) => [face[0] ?? 0, face[i + 1] ?? 0, corner])),
    }
  if (vertices instanceof Float32Array && indices) {
    const factors = scale ? listOf(scale) : [1, 1, 1]
    return {
      shape: 'mesh',
      points: base64Of(vertices.map((value, i) => value * (factors[i % 3] ?? 1))),
      indices: base64Of(Uint32Array.from(indices, (index) => index & 0xffff)),
    }
  }
  if (data?.[1]) {
    const columns = data[1].length
    const heights = new Float32Array(data.length * columns)
    data.forEach((row, i) => heights.set(row.slice(0, columns), i * columns))
    // Its rows run along x, its columns along y, and its heights along z.
    return {
      shape: 'heights',
      heights: base64Of(heights),
      columns,
      size: [(columns - 1) * elementSize, 0, (data.length - 1) * elementSize],
      turn: turned(0.5, 0.5, 0.5, 0.5),
    }
  }
  return shape.radius === undefined ? undefined : { shape: 'ball', radius: shape.radius }
}

function shapesOf(body: Body): Shape[] {
  return body.shapes.flatMap((shape, i) => {
    const turn = body.shapeOrientations[i] as Quaternion
    const geometry = geometryOf(shape, turn)
    const hasOwnFilter = (shape.collisionFilterGroup ?? 1) !== 1 || (shape.collisionFilterMask ?? -1) !== -1
    return geometry
      ? {
          at: listOf(body.shapeOffsets[i] as Vec3),
          turn: turnListOf(turn),
          ...geometry,
          group: body.collisionFilterGroup,
          mask: body.collisionFilterMask,
          sensor: !!body.isTrigger || !body.collisionResponse || !shape.collisionResponse,
          one_way: hasOwnFilter,
        }
      : []
  })
}

/** The engine has an equation for each point, and those of one pair follow each other. They are sent as one contact. */
function addContacts(world: World, add: AddContact<Body>): void {
  const { contacts } = world
  for (let first = 0, end = 0; first < contacts.length; first = end) {
    const { bi, bj, ni, enabled } = contacts[first] as Equation
    const at = { x: 0, y: 0, z: 0 }
    let depth = 0
    for (
      let next;
      ((next = contacts[end]) &&
        next.bi === bi &&
        next.bj === bj &&
        next.ni.x * ni.x + next.ni.y * ni.y + next.ni.z * ni.z > 0.99) ||
      end === first;
      end++
    ) {
      const { ri, rj } = next as Equation
      const [x, y, z] = [bi.position.x + ri.x, bi.position.y + ri.y, bi.position.z + ri.z]
      at.x += x
      at.y += y
      at.z += z
      depth = Math.max(
        depth,
        (x - bj.position.x - rj.x) * ni.x + (y - bj.position.y - rj.y) * ni.y + (z - bj.position.z - rj.z) * ni.z,
      )
    }
    const count = end - first
    const material =
      (bi.material && bj.material && world.getContactMaterial(bi.material, bj.material)) ?? world.defaultContactMaterial
    const isSlippery =
      material.friction === 0 || (!!bi.material && !!bj.material && bi.material.friction * bj.material.friction === 0)
    add(
      bj,
      bi,
      { x: at.x / count, y: at.y / count, z: at.z / count },
      ni,
      depth,
      (enabled ? 0 : ignored) | (isSlippery ? slippery : 0),
    )
  }
}

function jointOf({ bodyA, bodyB, pivotA, pivotB, distance, equations, motorEquation }: Constraint): Joint<Body> {
  const [first] = equations
  const isRigid = !!first?.enabled && first.maxForce >= 1e5 && (!!pivotA || distance !== undefined)
  const origin = { x: 0, y: 0 }
  return {
    type: isRigid ? 'rigid' : 'loose',
    a: bodyA,
    b: bodyB,
    anchor_a: listOf(pivotA ?? origin),
    anchor_b: listOf(pivotB ?? origin),
    length: distance,
    motor: motorEquation?.enabled,
  }
}

const sumOf = ({ x, y, z }: Vec3): number => x + 1.3 * y + 1.7 * z

const adapterOf = (world: World): Adapter<Body> => ({
  about: () => ({ engine: 'cannon', dimensions: 3, unit: 'm', remedies }),
  gravity: () => world.gravity,
  bodies: () => world.bodies,
  read: (body, state) =>
    setState(
      state,
      (body.type === 1 ? dynamic : body.type === 4 ? kinematic : 0) | (body.sleepState === 2 ? asleep : 0),
      body.position,
      body.quaternion,
      body.velocity,
    ),
  force: (body) => sumOf(body.force) + sumOf(body.torque) + sumOf(body.angularVelocity),
  revision: (body) =>
    body.shapes.reduce(
      (sum, shape) => sum + Math.min(shape.boundingSphereRadius, 1e6) + (shape.collisionResponse ? 1 : 0.3),
      body.mass +
        1.1 * (body.collisionFilterGroup ?? 0) +
        1.7 * (body.collisionFilterMask ?? 0) +
        (body.collisionResponse ? 0 : 0.7) +
        (body.isTrigger ? 0.9 : 0),
    ),
  describe: (body) => ({
    shapes: shapesOf(body),
    mass: body.mass,
    name: typeof body.name === 'string' ? body.name : undefined,
  }),
  contacts: (add) => addContacts(world, add),
  joints: () => world.constraints.map(jointOf),
})

export function adoptCannon(made: object): boolean {
  if (!('internalStep' in made)) return false
  const ownerOf = (name: string): object => {
    let owner: object = made
    while (!Object.hasOwn(owner, name)) owner = Object.getPrototypeOf(owner) as object
    return owner
  }
  const recorders = new WeakMap<World, Recorder<Body>>()
  let stepping: Recorder<Body> | undefined
  wrap<World>(ownerOf('internalStep'), 'internalStep', (original, world, given) => {
    const recorder = recorders.get(world) ?? new Recorder(adapterOf(world))
    recorders.set(world, (stepping = recorder))
    recorder.inspect()
    original(...given)
    stepping = undefined
    recorder.record(given[0] as number)
  })
  type Listened = Body & { _listeners?: Record<string, unknown[] | undefined> }
  wrap<Listened>(ownerOf('dispatchEvent'), 'dispatchEvent', (original, target, given) => {
    const { type, body, bodyA, bodyB } = given[0] as { type: string } & Partial<
      Record<'body' | 'bodyA' | 'bodyB', Body>
    >
    if (!stepping || !target._listeners?.[type]?.length) return original(...given)
    const involved = [target, body, bodyA, bodyB].filter((each): each is Body => !!each?.shapes)
    return stepping.watch(involved.length > 0 ? involved : undefined, () => original(...given))
  })
  return true
}
