import RAPIER from '@dimforge/rapier3d-compat'
import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three'

/** The `car` tunables, as `docs/reference/car.md` gives them. */
export type Tunables = Record<
  | 'mass'
  | 'length'
  | 'width'
  | 'height'
  | 'clearance'
  | 'mass_drop'
  | 'wheelbase'
  | 'wheel_radius'
  | 'power'
  | 'pull'
  | 'drag'
  | 'grip'
  | 'brake'
  | 'handbrake_grip'
  | 'lock'
  | 'bounce'
  | 'damping'
  | 'travel'
  | 'scrape',
  number
>

const gravity = 9.81
const wheels = [0, 1, 2, 3] // Front left, front right, rear left, rear right.
const still = { x: 0, y: 0, z: 0 }

/** A box on four rays, set up as the editor's Bullet car is. Its axes are forward, up and right. */
export class Car {
  readonly body: RAPIER.RigidBody
  /** From the ground to the middle of the body, in metres. */
  readonly rideHeight: number
  readonly #tuning: Tunables
  readonly #vehicle: RAPIER.DynamicRayCastVehicleController
  /** From the top of a wheel's ray to its hub at rest, in metres. */
  readonly #strut: number
  #steer = 0

  constructor(world: RAPIER.World, tuning: Tunables, pose: Matrix4) {
    const { mass, length, width, height } = (this.#tuning = tuning)
    this.rideHeight = tuning.clearance + height / 2
    this.#strut = Math.max(this.rideHeight - tuning.wheel_radius, 0) + 0.1
    this.body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setCanSleep(false).setCcdEnabled(true))
    const inertia = new Vector3(height ** 2 + width ** 2, length ** 2 + width ** 2, length ** 2 + height ** 2)
    const box = RAPIER.ColliderDesc.cuboid(length / 2, height / 2, width / 2)
      .setMassProperties(
        mass,
        { x: 0, y: -tuning.mass_drop, z: 0 },
        inertia.multiplyScalar(mass / 12),
        new Quaternion(),
      )
      .setFriction(tuning.scrape)
      .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Multiply)
    world.createCollider(box, this.body)
    this.#vehicle = world.createVehicleController(this.body)
    const angularRate = 2 * Math.PI * tuning.bounce
    const restLength = this.#strut + gravity / angularRate ** 2
    for (const wheel of wheels) {
      const top = this.#hub(wheel).add(new Vector3(0, this.#strut, 0))
      this.#vehicle.addWheel(top, { x: 0, y: -1, z: 0 }, { x: 0, y: 0, z: 1 }, restLength, tuning.wheel_radius)
      // Rapier's springs and dampers are for each unit of the car's mass.
      this.#vehicle.setWheelSuspensionStiffness(wheel, angularRate ** 2 / 4)
      this.#vehicle.setWheelSuspensionCompression(wheel, (tuning.damping * angularRate) / 2)
      this.#vehicle.setWheelSuspensionRelaxation(wheel, (tuning.damping * angularRate) / 2)
      this.#vehicle.setWheelMaxSuspensionTravel(wheel, tuning.travel)
      this.#vehicle.setWheelMaxSuspensionForce(wheel, 2 * mass * gravity)
    }
    this.place(pose)
  }

  get position(): Vector3 {
    return new Vector3().copy(this.body.translation())
  }

  get rotation(): Quaternion {
    const { x, y, z, w } = this.body.rotation()
    return new Quaternion(x, y, z, w)
  }

  get velocity(): Vector3 {
    return new Vector3().copy(this.body.linvel())
  }

  get wheelsDown(): number {
    return wheels.filter((wheel) => this.#vehicle.wheelIsInContact(wheel)).length
  }

  place(pose: Matrix4): void {
    this.body.setTranslation(new Vector3().setFromMatrixPosition(pose), true)
    this.body.setRotation(new Quaternion().setFromRotationMatrix(pose), true)
    this.body.setLinvel(still, true)
    this.body.setAngvel(still, true)
    this.#steer = 0
  }

  /** Applies the inputs for a step of `seconds`. Steering eases in, and lessens with speed, as in the editor. */
  drive([throttle = 0, steer = 0, brake = 0, handbrake = 0]: number[], seconds: number): void {
    const tuning = this.#tuning
    const { velocity } = this
    const speed = velocity.length()
    const weight = tuning.mass * gravity
    const lock = MathUtils.degToRad(tuning.lock)
    const useful = (tuning.grip * gravity * tuning.wheelbase * tuning.length) / lock / (speed ** 2 + 1)
    this.#steer = MathUtils.lerp(this.#steer, steer * (handbrake ? 1 : Math.min(useful, 1)), Math.min(8 * seconds, 1))
    const pull = throttle * Math.min(tuning.pull * weight, (tuning.power * 1000) / (speed + 1e-3))
    for (const wheel of wheels) {
      const isLocked = handbrake > 0 && wheel >= 2
      const braking = isLocked ? 1 : brake * tuning.brake
      this.#vehicle.setWheelEngineForce(wheel, braking > 0 ? 0 : pull / 4)
      this.#vehicle.setWheelBrake(wheel, (Math.max(braking, 0.015) * weight * seconds) / 4)
      this.#vehicle.setWheelFrictionSlip(wheel, tuning.grip * (isLocked ? tuning.handbrake_grip : 1))
      this.#vehicle.setWheelSteering(wheel, wheel < 2 ? -this.#steer * lock : 0)
    }
    this.body.applyImpulse(velocity.multiplyScalar(-speed * tuning.drag * seconds), true)
    this.#vehicle.updateVehicle(seconds)
  }

  /** In the body's frame. */
  wheelPose(wheel: number): Matrix4 {
    const lift = this.wheelsDown > 0 ? this.#strut - (this.#vehicle.wheelSuspensionLength(wheel) ?? 0) : 0
    const hub = this.#hub(wheel).add(new Vector3(0, lift, 0))
    return new Matrix4().makeRotationY(this.#vehicle.wheelSteering(wheel) ?? 0).setPosition(hub)
  }

  #hub(wheel: number): Vector3 {
    const { wheelbase, length, width, wheel_radius: radius } = this.#tuning
    return new Vector3(
      (wheelbase * length) / (wheel < 2 ? 2 : -2),
      radius - this.rideHeight,
      width * (wheel % 2 ? 0.425 : -0.425),
    )
  }
}
