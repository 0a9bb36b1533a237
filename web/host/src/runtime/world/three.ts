// Reports the meshes of a three.js scene. The library announces each renderer to its developer tools, which we stand in for.
import { base64Of, define, wrap } from '../native.js'
import { setState, type Adapter, type Description, type Turn, type Vector } from './adapter.js'
import { Recorder } from './recorder.js'

type Vector3 = Required<Vector> & { clone(): Vector3 }
interface Matrix {
  clone(): Matrix
  fromArray(numbers: ArrayLike<number>, offset: number): Matrix
  premultiply(other: Matrix): Matrix
  decompose(at: Vector, turn: Turn, scale: Vector): void
}
interface Geometry {
  id: number
  index?: { array: ArrayLike<number> } | null
  attributes?: { position?: { count: number } & Record<'getX' | 'getY' | 'getZ', (index: number) => number> }
  /** Before r125. */
  vertices?: Vector3[]
  faces?: { a: number; b: number; c: number }[]
}
interface Material {
  side: number
  visible: boolean
  opacity: number
  color?: { getHex(): number }
}
interface Object3D {
  name: string
  children: Object3D[]
  position: Vector3
  quaternion: Turn & { clone(): Turn }
  matrixWorld: Matrix
  isMesh?: boolean
  isSkinnedMesh?: boolean
  isInstancedMesh?: boolean
  count?: number
  instanceMatrix?: { array: ArrayLike<number> }
  geometry: Geometry
  material: Material | Material[]
  traverseVisible(visit: (object: Object3D) => void): void
}
/** A mesh, or one instance of it. */
interface Drawn {
  mesh: Object3D
  instance?: number
  scale: Vector3
  descriptions: number
}

const mostMeshes = 1500
/** Once this many triangles have been sent, a mesh is sent as its bounding box. */
const mostTriangles = 300_000
const backSide = 1
const still = { x: 0, y: 0 }

const materialOf = ({ material }: Object3D): Material | undefined => (Array.isArray(material) ? material[0] : material)

function pointsOf({ attributes, vertices = [] }: Geometry, scale: Vector3): Float32Array {
  const position = attributes?.position
  const points = new Float32Array(3 * (position?.count ?? vertices.length))
  for (let i = 0; 3 * i < points.length; i++) {
    points[3 * i] = scale.x * (position?.getX(i) ?? vertices[i]?.x ?? 0)
    points[3 * i + 1] = scale.y * (position?.getY(i) ?? vertices[i]?.y ?? 0)
    points[3 * i + 2] = scale.z * (position?.getZ(i) ?? vertices[i]?.z ?? 0)
  }
  return points
}

class SceneAdapter implements Adapter<Drawn> {
  scene?: Object3D
  readonly #drawn = new WeakMap<Object3D, Drawn[]>()
  #scratch?: { at: Vector; turn: Turn; matrix: Matrix }
  #triangles = 0

  about(): never {
    throw new Error('a scene is sent beside a world, and so has no heading')
  }

  bodies(): Drawn[] {
    const all: Drawn[] = []
    this.scene?.traverseVisible((mesh) => {
      const material = mesh.isMesh ? materialOf(mesh) : undefined
      if (!material?.visible || material.side === backSide || material.opacity < 0.2) return // It is the sky, or unseen.
      const drawn = this.#drawn.get(mesh) ?? []
      const count = Math.min(mesh.isInstancedMesh ? (mesh.count ?? 0) : 1, mostMeshes - all.length)
      if (drawn.length === 0) this.#drawn.set(mesh, drawn)
      for (let i = 0; i < count; i++)
        all.push(
          (drawn[i] ??= {
            mesh,
            instance: mesh.isInstancedMesh ? i : undefined,
            scale: mesh.position.clone(),
            descriptions: 0,
          }),
        )
    })
    return all
  }

  read({ mesh, instance, scale }: Drawn, state: Float64Array): void {
    const { at, turn, matrix } = (this.#scratch ??= {
      at: mesh.position.clone(),
      turn: mesh.quaternion.clone(),
      matrix: mesh.matrixWorld.clone(),
    })
    const pose =
      instance === undefined
        ? mesh.matrixWorld
        : matrix.fromArray(mesh.instanceMatrix?.array ?? [], 16 * instance).premultiply(mesh.matrixWorld)
    pose.decompose(at, turn, scale)
    setState(state, 0, at, turn, still)
  }

  /** A mesh that keeps changing size is described again only for each tenth that it grows. */
  revision({ mesh, scale }: Drawn): number {
    return (
      1000 * mesh.geometry.id +
      Math.round(10 * Math.log(Math.abs(scale.x) + Math.abs(scale.y) + Math.abs(scale.z) + 1e-9) + 0.123)
    )
  }

  describe(drawn: Drawn): Description {
    const { mesh, scale } = drawn
    const { index, faces } = mesh.geometry
    const points = pointsOf(mesh.geometry, scale)
    const indices = index?.array ?? faces?.flatMap(({ a, b, c }) => [a, b, c])
    const triangles = (indices?.length ?? points.length / 3) / 3
    const about = {
      name: mesh.name,
      colour: materialOf(mesh)?.color?.getHex() ?? 0xb0b0b0,
      approximate: !!mesh.isSkinnedMesh || drawn.descriptions++ > 1,
    }
    if (points.length === 0 || !points.every(Number.isFinite)) return { ...about, shapes: [] }
    if (this.#triangles + triangles <= mostTriangles && drawn.descriptions < 3) {
      this.#triangles += triangles
      const within = indices && Uint32Array.from(indices, (each) => (each < points.length / 3 ? each : 0))
      return { ...about, shapes: [{ shape: 'mesh', points: base64Of(points), indices: within && base64Of(within) }] }
    }
    const ends = [Math.min, Math.max].map((pick) =>
      [0, 1, 2].map((axis) =>
        points.reduce((end, value, i) => (i % 3 === axis ? pick(end, value) : end), points[axis] ?? 0),
      ),
    )
    const [low = [], high = []] = ends
    return {
      ...about,
      shapes: [
        {
          shape: 'box',
          at: low.map((each, i) => (each + (high[i] ?? 0)) / 2),
          size: low.map((each, i) => (high[i] ?? 0) - each),
        },
      ],
    }
  }
}

/** Returns a function to call after each frame, with the frame's length in seconds. */
export function watchForScenes(): (seconds: number) => void {
  const adapter = new SceneAdapter()
  const recorder = new Recorder(adapter, 'drawn')
  let largest: Object3D | undefined
  const tools = new EventTarget()
  tools.addEventListener('observe', (event) => {
    const made = (event as CustomEvent<object>).detail
    if ('domElement' in made)
      wrap(made, 'render', (original, _renderer, given) => {
        const scene = given[0] as Object3D // A frame may also draw a screen-sized quad, or a display over the game.
        if (scene.children.length > (largest?.children.length ?? 0)) largest = scene
        return original(...given)
      })
  })
  define(globalThis, '__THREE_DEVTOOLS__', tools)
  return (seconds) => {
    adapter.scene = largest ?? adapter.scene
    largest = undefined
    if (adapter.scene) recorder.record(seconds)
  }
}
