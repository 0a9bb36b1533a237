// A car on a scanned street. Its fault: it spawns while its ground is still loading, and falls to the backstop beneath.
import RAPIER from '@dimforge/rapier3d-compat'
import type { Game, Host } from 'shakedown-client'
import { ArcadeCar } from '../arcade_car'

const LOADING_TIME = 900 // Stands in for the network [ms]
const WAITS_FOR_GROUND = false
const BACKSTOP = -3 // The height of the plane that catches whatever falls [m]
const SPAWN_HEIGHT = 1.8 // [m]

export const units = { height: 'm', speed: 'm/s' }

interface FloorHeader {
  columns: number
  rows: number
  cell: number
  origin: [number, number]
  data: string
}

/** From `shakedown bake --out floor.json`. Rapier wants the samples by columns, and its field is centred. */
async function loadFloor(file: string): Promise<RAPIER.ColliderDesc> {
  await new Promise((arrive) => setTimeout(arrive, LOADING_TIME))
  const { columns, rows, cell, origin, data } = (await (await fetch(file)).json()) as FloorHeader
  const byRows = new Float32Array(await (await fetch(file.replace(/[^/]*$/, data))).arrayBuffer())
  const heights = byRows.map((_, i) => byRows[(i % rows) * columns + Math.floor(i / rows)] ?? 0)
  const size = { x: (columns - 1) * cell, y: 1, z: (rows - 1) * cell }
  return RAPIER.ColliderDesc.heightfield(rows - 1, columns - 1, heights, size).setTranslation(
    origin[0] + size.x / 2,
    0,
    origin[1] + size.z / 2,
  )
}

export async function create(_tuning: object, _seed: number, { place }: Host): Promise<Game> {
  await RAPIER.init()
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 })
  world.createCollider(RAPIER.ColliderDesc.cuboid(200, 1, 200).setTranslation(0, BACKSTOP - 1, 0))
  const car = new ArcadeCar(world)
  car.body.setTranslation({ x: place?.start?.x ?? 0, y: SPAWN_HEIGHT, z: place?.start?.z ?? 0 }, true)
  let hasGround = false
  void loadFloor(place?.floor ?? 'floor.json').then((floor) => (hasGround = !!world.createCollider(floor)))

  return {
    step(dt) {
      if (hasGround || !WAITS_FOR_GROUND) {
        car.drive(dt, { brake: 1 })
        world.timestep = dt
        world.step()
      }
      return { height: car.body.translation().y, speed: car.speed, ground: hasGround ? 'loaded' : 'loading' }
    },
    wheels: () => car.wheels(),
    draw: (shapes) => car.draw(shapes),
    dispose: () => world.free(),
  }
}
