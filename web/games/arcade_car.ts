// An arcade car on Rapier, which the yard and the street both drive.
import RAPIER from '@dimforge/rapier3d-compat'
import type { Car, Pose, Shapes, Wheels } from 'shakedown-client'

const MASS = 900 // [kg]
const ENGINE = 3200 // At each rear wheel [N]
const TOP_SPEED = 30 // [m/s]
const BRAKE = 40
const STIFFNESS = 40
const SWEPT = false // Continuous collision detection

export const car = {
  length: 3.6,
  width: 1.7,
  height: 0.6,
  rideHeight: 0.6,
  wheelbase: 2.4,
  wheelRadius: 0.32,
  lock: 30,
  forward: '+x',
} satisfies Car

export class ArcadeCar {
  readonly body: RAPIER.RigidBody
  private readonly vehicle: RAPIER.DynamicRayCastVehicleController

  constructor(world: RAPIER.World) {
    this.body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().setCanSleep(false).setAngularDamping(1).setCcdEnabled(SWEPT),
    )
    const box = RAPIER.ColliderDesc.cuboid(car.length / 2, car.height / 2, car.width / 2)
    world.createCollider(box.setMass(MASS).setFriction(0.2), this.body)
    this.vehicle = world.createVehicleController(this.body)
    for (let i = 0; i < 4; i++) {
      const hub = { x: ((i < 2 ? 1 : -1) * car.wheelbase) / 2, y: 0, z: ((i % 2 ? 1 : -1) * car.width) / 2 }
      this.vehicle.addWheel(hub, { x: 0, y: -1, z: 0 }, { x: 0, y: 0, z: 1 }, 0.34, car.wheelRadius)
      this.vehicle.setWheelSuspensionStiffness(i, STIFFNESS)
      this.vehicle.setWheelSuspensionCompression(i, 3)
      this.vehicle.setWheelSuspensionRelaxation(i, 4)
      this.vehicle.setWheelMaxSuspensionForce(i, 30 * MASS)
      this.vehicle.setWheelFrictionSlip(i, 1.5)
    }
  }

  get speed(): number {
    const { x, y, z } = this.body.linvel()
    return Math.hypot(x, y, z)
  }

  place({ position, rotation, forward }: Pose, speed: number): void {
    this.body.setTranslation(position, true)
    this.body.setRotation(rotation, true)
    this.body.setLinvel({ x: forward.x * speed, y: forward.y * speed, z: forward.z * speed }, true)
  }

  drive(dt: number, { throttle = 0, steer = 0, brake = 0, handbrake = 0 }): void {
    const force = this.speed < TOP_SPEED ? throttle * ENGINE : 0
    for (let i = 0; i < 4; i++) {
      this.vehicle.setWheelSteering(i, i < 2 ? (-steer * car.lock * Math.PI) / 180 : 0)
      this.vehicle.setWheelEngineForce(i, i < 2 ? 0 : force)
      this.vehicle.setWheelBrake(i, BRAKE * Math.max(brake, i < 2 ? 0 : handbrake))
    }
    this.vehicle.updateVehicle(dt)
  }

  wheels(): Wheels {
    return [0, 1, 2, 3].map((i) => (this.vehicle.wheelIsInContact(i) ? this.vehicle.wheelContactPoint(i) : null))
  }

  draw(shapes: Shapes): void {
    shapes.box(this.body.translation(), [car.length, car.height, car.width], {
      turn: this.body.rotation(),
      colour: 0xf2542d,
    })
    for (const contact of this.wheels()) if (contact) shapes.ball(contact, 0.14, { colour: 0xffe066 })
    shapes.follow(this.body.translation(), [1, 0, 0], car.length)
  }
}
