import * as THREE from 'three'
import type { Cart } from './cart'
import { CRATE_SLOTS, type Race } from './race'
import { along, type Road } from './road'
import { paint, sceneryOf } from './scenery'

const SKY = 0xa9d6f5

function cartModel(colour: number): THREE.Group {
  const cart = new THREE.Group()
  const add = (geometry: THREE.BufferGeometry, hue: number, x: number, y: number, z = 0): void => {
    cart.add(new THREE.Mesh(geometry.translate(x, y, z), paint(hue)))
  }
  add(new THREE.CylinderGeometry(0.22, 0.48, 2.2, 6).rotateZ(-Math.PI / 2), colour, 0, 0.5)
  add(new THREE.SphereGeometry(0.25, 10, 8), 0xf5f0e6, -0.45, 1.08)
  add(new THREE.BoxGeometry(0.3, 0.05, 1.2), colour, -1.1, 0.95)
  for (const x of [-0.75, 0.8])
    for (const z of [-0.62, 0.62])
      add(new THREE.CylinderGeometry(0.3, 0.3, 0.14, 12).rotateX(Math.PI / 2), 0x22252a, x, 0.3, z)
  cart.rotation.order = 'YZX'
  return cart
}

function pose(model: THREE.Object3D, road: Road, cart: Cart, time: number): void {
  const tumble = cart.phase === 'crashed' ? 9 * time : 0
  model.position.copy(road.place(cart.distance, cart.offset, cart.height + (tumble ? 0.6 : 0)))
  const yaw = -along(road.headings, cart.distance) - cart.heading
  model.rotation.set(tumble - 0.12 * cart.wheels, yaw, Math.atan(along(road.grades, cart.distance)))
}

export class View {
  private readonly renderer: THREE.WebGLRenderer
  private readonly scene = new THREE.Scene()
  private readonly camera = new THREE.PerspectiveCamera(60, 1, 0.5, 330)
  private readonly player = cartModel(0xf2542d)
  private readonly rival = cartModel(0x3a86ff)
  private readonly crates = Array.from(
    { length: CRATE_SLOTS },
    () => new THREE.Mesh(new THREE.BoxGeometry(1.2, 1.2, 1.2), paint(0xffc53d)),
  )
  private scenery = new THREE.Group()
  private road?: Road
  private offset = 0

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true })
    const sun = new THREE.DirectionalLight(0xfff4e0, 2)
    sun.position.set(-1, 2, 0.6)
    this.scene.background = new THREE.Color(SKY)
    this.scene.fog = new THREE.Fog(SKY, 60, 320)
    this.scene.add(sun, new THREE.HemisphereLight(0xffffff, 0x6a7a5a, 1.5), this.player, this.rival, ...this.crates)
    const fit = (): void => {
      this.renderer.setSize(innerWidth * devicePixelRatio, innerHeight * devicePixelRatio, false)
      this.camera.aspect = innerWidth / innerHeight
    }
    addEventListener('resize', fit)
    fit()
  }

  show({ road, player, rival, crates, time }: Race, dt: number): void {
    if (road !== this.road) this.build(road)
    pose(this.player, road, player, time)
    pose(this.rival, road, rival, time)
    this.crates.forEach((model, i) => {
      const crate = crates[i]
      model.visible = !!crate
      if (!crate) return
      model.position.copy(road.place(crate.distance, crate.offset, 0.8 + 14 * Math.max(0, 1 - crate.age) ** 2))
      model.rotation.y = 2 * crate.age
    })
    this.offset += (player.offset - this.offset) * Math.min(1, 6 * dt)
    this.camera.position.copy(road.place(player.distance - 6, this.offset, 2.6 + player.height / 2))
    const { x, y, z } = road.place(player.distance + 5, this.offset, 1.2)
    this.camera.lookAt(x, y, z)
    this.camera.fov = 58 + Math.min(player.speed, 50) / 2
    this.camera.updateProjectionMatrix()
    this.renderer.render(this.scene, this.camera)
  }

  private build(road: Road): void {
    this.scenery.removeFromParent().traverse((part) => {
      if (!(part instanceof THREE.Mesh)) return
      const { geometry, material } = part as THREE.Mesh<THREE.BufferGeometry, THREE.Material>
      geometry.dispose()
      material.dispose()
    })
    this.road = road
    this.scene.add((this.scenery = sceneryOf(road)))
  }
}
