import * as THREE from 'three'
import type { Drawing, Label } from '../drawing.js'
import { element } from '../elements.js'
import { placeCamera, verticalView, type Rig } from './camera.js'
import { haze, makeSky } from './materials.js'
import { Shapes } from './shapes.js'
import { Tubes } from './strokes.js'

/** Draws any drawing, over its scenery. */
export class Viewer {
  readonly rig: Rig = { follows: false, turn: 0, tilt: 0, zoom: 1 }
  readonly element: HTMLElement
  readonly #renderer = new THREE.WebGLRenderer({ antialias: true })
  readonly #scene = new THREE.Scene()
  readonly #camera = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(verticalView))
  readonly #fog = new THREE.Fog(haze)
  readonly #sun = new THREE.DirectionalLight(new THREE.Color(1, 0.92, 0.76), Math.PI)
  readonly #towardSun = new THREE.Vector3(-0.62, 0.66, -0.42)
  readonly #fixed = new Shapes()
  readonly #moving = new Shapes()
  readonly #tubes = new Tubes()
  readonly #labels = element('div', 'labels')
  readonly #scenery: Drawing

  constructor(scenery: Drawing) {
    this.#scenery = scenery
    this.element = element('div', 'view', this.#renderer.domElement, this.#labels)
    this.#fixed.show(scenery.shapes)
    this.#scene.add(this.#fixed.group, this.#moving.group, this.#tubes.group, this.#sun, this.#sun.target)
    if (scenery.flat) {
      this.#scene.background = new THREE.Color(0x14161a)
      this.#scene.add(new THREE.AmbientLight(0xffffff, Math.PI))
      this.#sun.visible = false
      return
    }
    if (scenery.overview) {
      const { forward } = scenery.overview // The sun is over the left shoulder of the overview.
      this.#towardSun.set(0.55 * forward.z, 1.25, -0.55 * forward.x).addScaledVector(forward, -0.8)
    }
    const daylight = new THREE.HemisphereLight(
      new THREE.Color(0.33, 0.39, 0.5),
      new THREE.Color(0.2, 0.21, 0.18),
      Math.PI,
    )
    this.#scene.add(daylight, makeSky(this.#towardSun.normalize()))
    this.#scene.fog = this.#fog
    this.#renderer.shadowMap.enabled = true
    this.#sun.castShadow = true
    this.#sun.shadow.mapSize.setScalar(2048)
    this.#sun.shadow.bias = -0.0006
  }

  loadTextures = (): Promise<void> => this.#fixed.dress()

  draw(drawing: Drawing): void {
    const { clientWidth: width, clientHeight: height } = this.element
    if (width === 0 || height === 0) return
    const ratio = Math.min(devicePixelRatio, 2)
    const canvas = this.#renderer.domElement
    if (canvas.width !== Math.floor(width * ratio) || canvas.height !== Math.floor(height * ratio))
      this.#renderer.setDrawingBufferSize(width, height, ratio)
    const camera = this.#camera
    camera.aspect = width / height
    const target = placeCamera(camera, drawing, this.rig)
    const distance = target.distanceTo(camera.position)
    this.#fog.near = distance + 40
    this.#fog.far = camera.far * 0.9
    this.#aimSun(target, distance)

    this.#moving.show(drawing.shapes)
    for (const shapes of [this.#fixed, this.#moving]) shapes.thinFor(camera.position, distance, 500_000)
    const pixelAtAMetre = (2 * Math.tan(verticalView / 2)) / height
    const strokes = [...this.#scenery.strokes, ...drawing.strokes]
    this.#tubes.show(strokes, (place) => pixelAtAMetre * place.distanceTo(camera.position))
    this.#renderer.render(this.#scene, camera)
    this.#showLabels(drawing.labels)
  }

  /** The point of the plane z = 0 that is under the pointer; null if there is none. */
  pointUnder({ clientX, clientY }: PointerEvent): THREE.Vector3 | null {
    const { left, top, width, height } = this.element.getBoundingClientRect()
    const caster = new THREE.Raycaster()
    caster.setFromCamera(
      new THREE.Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
      this.#camera,
    )
    return caster.ray.intersectPlane(new THREE.Plane(new THREE.Vector3(0, 0, 1)), new THREE.Vector3())
  }

  /** Shadows cover a square about the target. It moves by whole texels, or their edges would crawl. */
  #aimSun(target: THREE.Vector3, distance: number): void {
    const { shadow, position } = this.#sun
    const half = this.#scenery.overview && !this.rig.follows ? distance * 1.4 : distance * 4.5
    const axes = new THREE.Matrix4().lookAt(this.#towardSun, new THREE.Vector3(), this.#sun.up)
    const texel = (2 * half) / shadow.mapSize.x
    const middle = target.clone().applyMatrix4(axes.clone().transpose()).divideScalar(texel).round()
    this.#sun.target.position.copy(middle.multiplyScalar(texel).applyMatrix4(axes))
    position.copy(this.#sun.target.position).addScaledVector(this.#towardSun, 2 * half)
    shadow.normalBias = 1.5 * texel
    Object.assign(shadow.camera, { left: -half, right: half, bottom: -half, top: half, near: 0, far: 4 * half })
    shadow.camera.updateProjectionMatrix()
  }

  #showLabels(labels: Label[]): void {
    const spans = labels.flatMap(({ text, at }) => {
      const { x, y, z } = at.clone().project(this.#camera)
      if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) return []
      const span = element('span', '', text)
      span.style.left = `${50 + 50 * x}%`
      span.style.top = `${50 - 50 * y}%`
      return [span]
    })
    this.#labels.replaceChildren(...spans)
  }
}
