import * as THREE from 'three'

/** Builds one case in cannon-es or cannon.js. Returns its step. A worker has no `scene`. */
export function build(CANNON, name, scale, scene) {
  const vector = (x, y, z) => new CANNON.Vec3(x * scale, y * scale, z * scale)
  const world = new CANNON.World()
  world.gravity.copy(vector(0, -9.82, 0))
  const add = (shape, mass, at) => {
    const body = new CANNON.Body({ mass, position: vector(...at) })
    body.addShape(shape)
    world.addBody(body)
    return body
  }
  const box = (mass, at, size = [1, 1, 1]) => add(new CANNON.Box(vector(...size.map((side) => side / 2))), mass, at)
  const ball = (mass, at, radius = 0.5) => add(new CANNON.Sphere(radius * scale), mass, at)
  const floor = () =>
    add(new CANNON.Plane(), 0, [0, 0, 0]).quaternion.setFromAxisAngle(new CANNON.Vec3(1, 0, 0), -Math.PI / 2)
  const followers = []
  const draw = (body, ...parts) => {
    const group = new THREE.Group()
    for (const [size, y] of parts) {
      const mesh = new THREE.Mesh(
        new THREE.BoxGeometry(...size.map((side) => side * scale)),
        new THREE.MeshBasicMaterial(),
      )
      mesh.position.y = y * scale
      group.add(mesh)
    }
    scene.add(group)
    followers.push([group, body])
  }
  const shoot = () => {
    world.gravity.set(0, 0, 0)
    ball(1, [0, 0, 0], 0.1).velocity.copy(vector(70, 0, 0))
    return box(0, [10, 0, 0], [0.1, 5, 5])
  }
  const chain = (lastMass) => {
    let above = ball(0, [0, 10, 0], 0.1)
    for (let i = 1; i <= 8; i++) {
      const link = ball(i === 8 ? lastMass : 1, [0, 10 - 0.5 * i, 0], 0.1)
      world.addConstraint(new CANNON.DistanceConstraint(above, link, 0.5 * scale))
      above = link
    }
  }
  const cases = {
    tunnelling_shot: shoot,
    not_trigger: () => (shoot().collisionResponse = false),
    not_filtered: () => (shoot().collisionFilterMask = 2),
    explosion_overlap: () => (floor(), box(1, [0, 0.5, 0]), box(1, [0.05, 0.55, 0]), box(1, [0, 0.6, 0.05])),
    explosion_torn() {
      floor()
      const [moved, left] = [box(1, [0, 0.5, 0]), box(1, [1.5, 0.5, 0])]
      world.addConstraint(new CANNON.DistanceConstraint(moved, left, 1.5 * scale))
      setTimeout(() => (moved.position.x -= 20 * scale), 2000)
    },
    not_jump_pad() {
      floor()
      const jumper = ball(1, [0, 0.6, 0])
      jumper.addEventListener('collide', () => (jumper.velocity.y = 25 * scale))
    },
    not_struck: () => (floor(), ball(1, [0, 0.5, 0]), ball(50, [-12, 0.5, 0]).velocity.copy(vector(20, 0, 0))),
    creep_stack: () => (floor(), [0.5, 1.5, 2.5].map((y) => box(1, [0, y, 0]))),
    not_sleeping_stack: () => (
      cases.creep_stack(),
      (world.allowSleep = true),
      world.bodies.forEach((body) => (body.sleepSpeedLimit *= scale))
    ),
    not_rolling: () => (floor(), ball(1, [0, 0.5, 0]).velocity.copy(vector(0.06, 0, 0))),
    not_ice() {
      floor()
      world.defaultContactMaterial.friction = 0
      box(1, [0, 0.5, 0]).velocity.copy(vector(0.05, 0, 0))
    },
    joint_stretch_heavy_chain: () => chain(500),
    not_light_chain: () => chain(1),
    collider_mismatch_halves: () => (floor(), draw(box(1, [0, 3, 0], [2, 2, 2]), [[1, 1, 1], 0])),
    collider_mismatch_feet: () => (floor(), draw(box(1, [0, 3, 0], [1, 2, 1]), [[1, 2, 1], 1])),
    not_matching_mesh: () => (floor(), draw(box(1, [0, 3, 0]), [[1, 1, 1], 0])),
    not_figure: () => (
      floor(),
      draw(
        box(1, [0, 3, 0], [0.7, 1.8, 0.7]),
        [[0.4, 1.4, 0.25], -0.2],
        [[0.25, 0.3, 0.25], 0.7],
        [[1.6, 0.1, 0.1], 0.4],
      )
    ),
  }
  cases[name]()
  return () => {
    world.step(1 / 60)
    for (const [group, body] of followers) {
      group.position.copy(body.position)
      group.quaternion.copy(body.quaternion)
    }
  }
}
