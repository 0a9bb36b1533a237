import FLAT from '@dimforge/rapier2d-compat'
import SOLID from '@dimforge/rapier3d-compat'
import * as THREE from 'three'
import { keys, run } from './loop.js'

const CASE = 'not_snapped'
const SCALE = 1
const DIMENSIONS = 3

const RAPIER = DIMENSIONS === 2 ? FLAT : SOLID
await RAPIER.init()
const { ColliderDesc, JointData, RigidBodyDesc } = RAPIER
const vector = (x, y) => (DIMENSIONS === 2 ? { x: x * SCALE, y: y * SCALE } : { x: x * SCALE, y: y * SCALE, z: 0 })
const world = new RAPIER.World(vector(0, -9.81))
world.lengthUnit = SCALE
const boxOf = (width, height) =>
  ColliderDesc.cuboid((width * SCALE) / 2, (height * SCALE) / 2, (Math.min(width, 4) * SCALE) / 2)
const add = (type, x, y, collider) => {
  const body = world.createRigidBody(RigidBodyDesc[type]().setTranslation(x * SCALE, y * SCALE, 0))
  world.createCollider(collider, body)
  return body
}
const floor = () => add('fixed', 0, -0.5, boxOf(100, 1))
let player
let grounded = false
let update = () => {}

/** The engine itself stops a fast body at a fixed wall, but not at a loose plank. */
function shoot(change = (collider) => collider) {
  world.gravity = vector(0, 0)
  add('dynamic', 10, 0, change(boxOf(0.1, 6).setDensity(1000)))
  const shot = add('dynamic', 0.3, 0, ColliderDesc.ball(0.1 * SCALE))
  shot.setLinvel(vector(110, 0), true)
  return shot
}
function walkDown(snap) {
  const tilt = -0.26
  world.createCollider(
    boxOf(100, 1).setRotation(DIMENSIONS === 2 ? tilt : { x: 0, y: 0, z: Math.sin(tilt / 2), w: Math.cos(tilt / 2) }),
  )
  player = add('kinematicPositionBased', 0, 1.7, ColliderDesc.capsule(0.5 * SCALE, 0.3 * SCALE))
  const controller = world.createCharacterController(0.01 * SCALE)
  if (snap) controller.enableSnapToGround(snap * SCALE)
  let rise = 0
  update = () => {
    rise = grounded ? 0 : rise - 20 / 60
    controller.computeColliderMovement(player.collider(0), vector(((keys.ArrowRight ?? 0) * 3) / 60, rise / 60))
    grounded = controller.computedGrounded()
    const [at, by] = [player.translation(), controller.computedMovement()]
    player.setNextKinematicTranslation({ x: at.x + by.x, y: at.y + by.y, z: 0 })
  }
}
function chain(lastDensity) {
  let above = add('fixed', 0, 20, ColliderDesc.ball(0.1 * SCALE))
  for (let i = 1; i <= 12; i++) {
    const link = add('dynamic', 0, 20 - 0.5 * i, ColliderDesc.ball(0.1 * SCALE).setDensity(i === 12 ? lastDensity : 1))
    world.createImpulseJoint(
      JointData[DIMENSIONS === 2 ? 'revolute' : 'spherical'](vector(0, -0.25), vector(0, 0.25)),
      above,
      link,
      true,
    )
    above = link
  }
}
function drawn(collider, geometry) {
  floor()
  const [scene, camera, renderer] = [new THREE.Scene(), new THREE.PerspectiveCamera(), new THREE.WebGLRenderer()]
  const body = add('dynamic', 0, 4, collider)
  const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial())
  scene.add(mesh)
  update = () => (mesh.position.copy(body.translation()), renderer.render(scene, camera))
}

const cases = {
  not_pressed_to_a_wall() {
    walkDown(0.3)
    add('fixed', 2, 0, boxOf(1, 10))
  },
  tunnelling_shot: () => shoot(),
  not_sensor: () => shoot((collider) => collider.setSensor(true)),
  not_filtered: () => shoot((collider) => collider.setCollisionGroups(0x0002_0000)),
  not_continuous: () => shoot().enableCcd(true),
  flicker_down_a_slope: () => walkDown(0),
  not_snapped: () => walkDown(0.3),
  joint_stretch_heavy_chain: () => chain(3000),
  not_light_chain: () => chain(1),
  not_jump_pad() {
    floor()
    const jumper = add('dynamic', 0, 0.5, ColliderDesc.ball(0.5 * SCALE))
    update = (step) => step === 60 && jumper.applyImpulse(vector(0, 25 * jumper.mass()), true)
  },
  explosion_bouncy_overlap() {
    floor()
    for (let i = 0; i < 2; i++) add('dynamic', 0, 0.6 + 1.1 * i, ColliderDesc.ball(0.5 * SCALE).setRestitution(30))
  },
  not_stack: () => (floor(), [0.5, 1.5, 2.5].map((y) => add('dynamic', 0, y, boxOf(1, 1)))),
  collider_mismatch_diameter: () => drawn(ColliderDesc.ball(SCALE), new THREE.SphereGeometry(SCALE / 2)),
  not_figure: () =>
    drawn(
      ColliderDesc.capsule(0.5 * SCALE, 0.4 * SCALE),
      new THREE.BoxGeometry(1.5 * SCALE, 1.75 * SCALE, 0.3 * SCALE),
    ),
}
cases[CASE]()
run((step) => {
  update(step)
  world.step()
})
