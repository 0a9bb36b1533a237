// A car in a walled yard. Its fault is in yard.obj: a gateway with no gate, and a stretch of low wall.
import RAPIER from '@dimforge/rapier3d-compat'
import type { Game, Host } from 'shakedown-client'
import { ArcadeCar } from '../arcade_car'

export { car } from '../arcade_car'

export async function create(_tuning: object, _seed: number, { track }: Host): Promise<Game> {
  await RAPIER.init()
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 })
  if (track) world.createCollider(RAPIER.ColliderDesc.trimesh(track.points, track.indices))
  const car = new ArcadeCar(world)
  return {
    place: (pose, speed) => car.place(pose, speed),
    step(dt, input) {
      car.drive(dt, input)
      world.timestep = dt
      world.step()
    },
    pose: () => ({ position: car.body.translation(), rotation: car.body.rotation() }),
    wheels: () => car.wheels(),
    dispose: () => world.free(),
  }
}
