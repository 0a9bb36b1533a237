import { Mesh, Texture, Vector3, type BufferGeometry, type Matrix4 } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'

export interface Triangles {
  points: Float32Array
  indices: Uint32Array
}

/** Every triangle of a GLB, as the recipe in the manual loads them. */
export async function trianglesIn(glb: ArrayBuffer, fileToWorld: Matrix4): Promise<Triangles> {
  const loader = new GLTFLoader().register(() => ({
    name: 'no textures',
    loadTexture: () => Promise.resolve(new Texture()),
  }))
  const { scene } = await loader.parseAsync(glb, '')
  scene.updateMatrixWorld()
  const points: number[] = []
  const indices: number[] = []
  scene.traverse((part) => {
    if (!(part instanceof Mesh)) return
    const geometry = part.geometry as BufferGeometry
    const position = geometry.getAttribute('position')
    const toWorld = fileToWorld.clone().multiply(part.matrixWorld) // In doubles, as a scan may be far from its zero.
    const first = points.length / 3
    const point = new Vector3()
    for (let i = 0; i < position.count; i++)
      point.fromBufferAttribute(position, i).applyMatrix4(toWorld).toArray(points, points.length)
    for (let i = 0; i < (geometry.index ?? position).count; i++) indices.push(first + (geometry.index?.getX(i) ?? i))
  })
  return { points: new Float32Array(points), indices: new Uint32Array(indices) }
}
