import * as THREE from 'three'
import type { Shape } from '../drawing.js'
import { linearColours, materials, pointsMaterial, texturedMaterial } from './materials.js'

interface Slot {
  shape: Shape
  object: THREE.Mesh | THREE.Points<THREE.BufferGeometry, THREE.PointsMaterial>
  /** Of its bounding box as seen from above, in m². */
  area: number
}

function geometryOf({ positions, colours, indices, texture }: Shape): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry()
  geometry.setAttribute('position', new THREE.BufferAttribute(new Float32Array(positions), 3))
  geometry.setAttribute('color', new THREE.BufferAttribute(linearColours(colours), 3))
  if (indices.byteLength > 0) geometry.setIndex(new THREE.BufferAttribute(new Uint32Array(indices), 1))
  if (texture) geometry.setAttribute('uv', new THREE.BufferAttribute(new Float32Array(texture.uvs), 2))
  geometry.computeBoundingBox()
  geometry.computeBoundingSphere()
  return geometry
}

/** Keeps a group of three.js objects in step with a list of shapes. */
export class Shapes {
  readonly group = new THREE.Group()
  #slots = new Map<string, Slot>()

  show(shapes: Shape[]): void {
    const earlier = this.#slots
    this.#slots = new Map()
    for (const shape of shapes) {
      if ((shape.finish === 'points' ? shape.positions : shape.indices).byteLength === 0) continue
      const key = `${shape.finish} ${shape.id}`
      const slot = earlier.get(key) ?? this.#add(shape)
      earlier.delete(key)
      const { object } = slot
      if ((['positions', 'colours', 'indices'] as const).some((part) => slot.shape[part] !== shape[part])) {
        object.geometry.dispose()
        object.geometry = geometryOf(shape)
      }
      slot.shape = shape
      object.matrix.copy(shape.pose)
      this.#slots.set(key, slot)
    }
    for (const { object } of earlier.values()) object.removeFromParent().geometry.dispose()
  }

  /** Decodes the textures of the shapes that are shown. One that cannot be decoded leaves the plain colours. */
  async dress(): Promise<void> {
    await Promise.allSettled(
      [...this.#slots.values()].map(async ({ shape, object }) => {
        if (shape.texture && object instanceof THREE.Mesh) object.material = await texturedMaterial(shape.texture)
      }),
    )
  }

  /** Hides what has faded, and shares `budget` points among the clouds by how large each looks. */
  thinFor(eye: THREE.Vector3, distance: number, budget: number): void {
    const clouds: [Slot, number][] = []
    const sphere = new THREE.Sphere()
    for (const slot of this.#slots.values()) {
      const { shape, object } = slot
      sphere.copy(object.geometry.boundingSphere ?? sphere).applyMatrix4(shape.pose)
      object.visible = shape.fadesBeyond === 0 || sphere.distanceToPoint(eye) - 1.5 * distance < shape.fadesBeyond
      const away = Math.max(sphere.center.distanceTo(eye) - sphere.radius / 2, sphere.radius / 2, 1e-3)
      if (shape.finish === 'points') clouds.push([slot, (slot.area + 1e-3) / away ** 2])
    }
    const total = clouds.reduce((sum, [, weight]) => sum + weight, 0)
    for (const [{ object, shape, area }, weight] of clouds) {
      const count = Math.min(Math.ceil((budget * weight) / total), shape.positions.byteLength / 12)
      object.geometry.setDrawRange(0, count)
      if (object instanceof THREE.Points) object.material.size = 4 * Math.sqrt(area / count)
    }
  }

  #add(shape: Shape): Slot {
    const geometry = geometryOf(shape)
    const object =
      shape.finish === 'points'
        ? new THREE.Points(geometry, pointsMaterial())
        : new THREE.Mesh(geometry, materials[shape.finish])
    object.name = shape.id
    object.matrixAutoUpdate = false
    object.castShadow = shape.finish === 'solid'
    object.receiveShadow = true
    this.group.add(object)
    const size = geometry.boundingBox?.getSize(new THREE.Vector3()) ?? new THREE.Vector3()
    return { shape, object, area: size.x * size.z }
  }
}
