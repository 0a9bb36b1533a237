import * as THREE from 'three'
import { randomStream } from './maths'
import { along, SPACING, type Road } from './road'

export const paint = (color: number): THREE.Material => new THREE.MeshLambertMaterial({ color, flatShading: true })

/** Bands along the road, each between two offsets and heights, in colours that take turns. */
function ground(road: Road): THREE.Mesh {
  const { halfWidth: edge, fence } = road
  const half: [number, number, number, number, number[]][] = [
    [0, 0, 0.08, 0, [0xf5f0e6, 0x50565f]],
    [0.08, 0, edge - 0.4, 0, [0x535962, 0x50565f]],
    [edge - 0.4, 0, edge, 0, [0xd9402a, 0xf5f0e6]],
    [edge, 0, fence + 0.6, 0, [0x6aa84f, 0x64a04a]],
    [fence + 0.6, 0, fence + 0.6, 0.7, [0xe3c16f, 0xcfa94e]],
    [fence + 0.6, 0, fence + 60, -22, [0x4f8f45, 0x4d8c43]],
  ]
  const [points, colours] = [[] as number[], [] as number[]]
  const colour = new THREE.Color()
  for (let distance = -20; distance < road.length + 120; distance += SPACING)
    for (const side of [-1, 1])
      for (const [from, low, to, high, turns] of half) {
        colour.setHex(turns[(distance >> 2) & 1] ?? 0)
        for (const corner of [0, 1, 2, 1, 3, 2]) {
          const { x, y, z } = road.place(
            distance + (corner >> 1) * SPACING,
            side * (corner & 1 ? to : from),
            corner & 1 ? high : low,
          )
          points.push(x, y, z)
          colours.push(colour.r, colour.g, colour.b)
        }
      }
  const geometry = new THREE.BufferGeometry()
  geometry.setAttribute('position', new THREE.Float32BufferAttribute(points, 3))
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colours, 3))
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ vertexColors: true, side: THREE.DoubleSide }))
}

function trees(road: Road): THREE.InstancedMesh {
  const between = randomStream(1, 2)
  const mesh = new THREE.InstancedMesh(
    new THREE.ConeGeometry(2, 9, 6, 1, true),
    paint(0x2c6e49),
    Math.floor(road.length / 5),
  )
  const nearHairpin = (distance: number): boolean =>
    [-60, -40, -20, 0, 20, 40, 60].some((step) => Math.abs(along(road.curvatures, distance + step)) > 0.05)
  for (let i = 0; i < mesh.count; i++) {
    const out = between(4, 30)
    const size = nearHairpin(i * 5) ? 0 : between(0.7, 1.5)
    const { x, y, z } = road.place(i * 5, (i % 2 ? 1 : -1) * (road.fence + out), 4 * size - 0.37 * out)
    mesh.setMatrixAt(i, new THREE.Matrix4().makeScale(size, size, size).setPosition(x, y, z))
  }
  return mesh
}

function finishGate(road: Road): THREE.Group {
  const gate = new THREE.Group()
  const box = (colour: number, width: number, height: number, y: number, z: number): void => {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry(0.4, height, width), paint(colour))
    mesh.position.set(0, y, z)
    gate.add(mesh)
  }
  for (const side of [-1, 1]) box(0xf5f0e6, 0.4, 6, 3, side * road.fence)
  for (let i = 0; i < 28; i++)
    box((i + (i >> 1)) & 1 ? 0x111111 : 0xffffff, road.fence / 7, 1, 5.5 + (i & 1), (((i >> 1) - 6.5) * road.fence) / 7)
  gate.position.copy(road.place(road.length))
  gate.rotation.y = -along(road.headings, road.length)
  return gate
}

export const sceneryOf = (road: Road): THREE.Group => new THREE.Group().add(ground(road), trees(road), finishGate(road))
