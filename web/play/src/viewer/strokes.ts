import * as THREE from 'three'
import type { Strokes } from '../drawing.js'
import { linearColours } from './materials.js'

const up = new THREE.Vector3(0, 1, 0)
const tube = new THREE.CylinderGeometry(1, 1, 1, 8, 1, true).translate(0, 0.5, 0)
const ball = new THREE.SphereGeometry(1, 8, 6)

/** Many copies of one mesh, which are listed afresh for each frame. */
class Copies {
  #mesh: THREE.InstancedMesh

  constructor(group: THREE.Group, geometry: THREE.BufferGeometry, material: THREE.Material) {
    this.#mesh = Copies.#make(geometry, material, 64)
    group.add(this.#mesh)
  }

  static #make(geometry: THREE.BufferGeometry, material: THREE.Material, room: number): THREE.InstancedMesh {
    const mesh = new THREE.InstancedMesh(geometry, material, room)
    mesh.instanceColor = new THREE.InstancedBufferAttribute(new Float32Array(3 * room), 3)
    mesh.count = 0
    mesh.frustumCulled = false
    mesh.castShadow = material instanceof THREE.MeshLambertMaterial
    mesh.renderOrder = material.depthTest ? 0 : 2
    return mesh
  }

  clear(): void {
    this.#mesh.count = 0
    this.#mesh.instanceMatrix.needsUpdate = true
    if (this.#mesh.instanceColor) this.#mesh.instanceColor.needsUpdate = true
  }

  add(pose: THREE.Matrix4, colour: THREE.Color): void {
    const old = this.#mesh
    if (old.count === old.instanceMatrix.count) {
      this.#mesh = Copies.#make(old.geometry, old.material as THREE.Material, 2 * old.count)
      this.#mesh.count = old.count
      this.#mesh.instanceMatrix.set(old.instanceMatrix.array)
      this.#mesh.instanceColor?.set(old.instanceColor?.array ?? [])
      old.parent?.add(this.#mesh).remove(old)
      old.dispose()
    }
    this.#mesh.setMatrixAt(this.#mesh.count, pose)
    this.#mesh.setColorAt(this.#mesh.count++, colour)
  }
}

/** Draws strokes as tubes. A solid one has a ball at its start, which also rounds its joint with the one before. */
export class Tubes {
  readonly group = new THREE.Group()
  readonly #lit = new THREE.MeshLambertMaterial({ flatShading: true })
  readonly #balls = new Copies(this.group, ball, this.#lit)
  readonly #tubes = {
    solid: new Copies(this.group, tube, this.#lit),
    flat: new Copies(this.group, tube, new THREE.MeshBasicMaterial()),
    onTop: new Copies(this.group, tube, new THREE.MeshBasicMaterial({ depthTest: false, transparent: true })),
  }

  /** `pixelAt` gives the length in metres that one pixel covers at a place. */
  show(all: Strokes[], pixelAt: (place: THREE.Vector3) => number): void {
    for (const copies of [this.#balls, ...Object.values(this.#tubes)]) copies.clear()
    const [from, way, scale] = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Vector3()]
    const [pose, turn, colour] = [new THREE.Matrix4(), new THREE.Quaternion(), new THREE.Color()]
    for (const strokes of all) {
      const ends = new Float32Array(strokes.ends)
      const colours = linearColours(strokes.colours)
      for (let line = 0; 6 * line < ends.length; line++) {
        from.fromArray(ends, 6 * line)
        const length = way
          .fromArray(ends, 6 * line + 3)
          .sub(from)
          .length()
        const radius = {
          solid: strokes.radius,
          flat: Math.max(strokes.radius, 0.7 * pixelAt(from)),
          onTop: 1.2 * pixelAt(from),
        }[strokes.style]
        colour.fromArray(colours, 3 * line)
        if (strokes.style === 'solid') this.#balls.add(pose.makeScale(radius, radius, radius).setPosition(from), colour)
        if (length === 0) continue
        turn.setFromUnitVectors(up, way.divideScalar(length))
        this.#tubes[strokes.style].add(pose.compose(from, turn, scale.set(radius, length, radius)), colour)
      }
    }
  }
}
