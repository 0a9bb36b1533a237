import RAPIER from '@dimforge/rapier3d-compat'
import { Matrix4, Quaternion, Vector3 } from 'three'
import type { Drawing } from '../drawing.js'
import type { About, Game, Result, Status } from '../game/shell.js'
import { Car, type Tunables } from './car.js'
import type { Triangles } from './ground.js'
import type { Net } from './net.js'
import { Route } from './route.js'

export interface DriveAbout extends About {
  car: Tunables
  route: number[][]
  fileToWorld: number[]
}

/** In seconds. The first is the longest drive that the editor keeps. */
const timeLimit = 300
const freeDrive = 60

const clockText = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, '0')}`

/** What changes during a play. */
interface Play {
  world: RAPIER.World
  car: Car
  route?: Route
  steps: number
  /** In metres, and m/s. */
  distance: number
  topSpeed: number
  rescues: number
  /** The seconds for which the car has been where it should not be. */
  troubledFor: number
  /** The pose before the last step, and the way that the camera faces. */
  before: { position: Vector3; rotation: Quaternion }
  heading: Vector3
}

/** A timed drive along the route. With no route, it is a minute of driving as far as possible. */
export class DriveGame implements Game {
  readonly goal: string
  readonly #about: DriveAbout
  readonly #ground: Triangles
  readonly #net?: Net
  readonly #look: Drawing
  readonly #start: Matrix4
  #play: Play

  /** `look` is the editor's drawing of the car at the start: its body, and then its wheels. */
  constructor(about: DriveAbout, ground: Triangles, net: Net | undefined, look: Drawing) {
    this.#about = about
    this.#ground = ground
    this.#net = net
    this.#look = look
    this.#start = look.shapes[0]?.pose ?? new Matrix4()
    this.#play = this.#newPlay()
    const { route } = this.#play
    const length = `${((route?.length ?? 0) / 1000).toFixed(1)} km`
    this.goal = route
      ? `${route.isLap ? `Drive one lap, of ${length},` : `Drive the ${length} to the gate`} as fast as you can. The blue marks show the way.`
      : 'Drive as far as you can in a minute.'
  }

  restart(): void {
    if (this.#play.steps === 0) return
    this.#play.world.free()
    this.#play = this.#newPlay()
  }

  step(inputs: number[]): boolean {
    const play = this.#play
    const { car, world } = play
    play.before = { position: car.position, rotation: car.rotation }
    car.drive(inputs, world.timestep)
    world.step()
    play.steps++
    play.distance += car.position.distanceTo(play.before.position)
    play.topSpeed = Math.max(play.topSpeed, car.velocity.length())
    play.heading.lerp(new Vector3(1, 0, 0).applyQuaternion(car.rotation).setY(0), Math.min(6 * world.timestep, 1))
    play.route?.follow(car.position)
    const patience = this.#patience()
    play.troubledFor = patience === undefined ? 0 : play.troubledFor + world.timestep
    const isCaught = play.troubledFor > (patience ?? 0)
    play.rescues += Number(isCaught)
    if (isCaught || inputs[4]) this.#putBack()
    return !this.#result()
  }

  drawing(ahead: number): Drawing {
    const { car, before, heading, route } = this.#play
    const position = before.position.clone().lerp(car.position, ahead)
    const pose = new Matrix4()
      .makeRotationFromQuaternion(before.rotation.clone().slerp(car.rotation, ahead))
      .setPosition(position)
    const shapes = this.#look.shapes.map((shape, i) => ({
      ...shape,
      pose: i === 0 ? pose : car.wheelPose(i - 1).premultiply(pose),
    }))
    const forward = heading.clone().normalize().setY(-0.05).normalize()
    return {
      ...this.#look,
      shapes,
      strokes: route?.strokes() ?? [],
      subject: { ...this.#look.subject, position, forward },
    }
  }

  status(): Status {
    const { car, route, steps, distance } = this.#play
    const readouts: Status['readouts'] = [
      ['Speed', `${(car.velocity.length() * 3.6).toFixed(0)} km/h`],
      ['Time', clockText(steps / this.#about.rate)],
      route
        ? [route.isLap ? 'Lap' : 'Way', `${Math.floor(route.progress * 100)}%`]
        : ['Driven', `${distance.toFixed(0)} m`],
    ]
    return { readouts, result: this.#result() }
  }

  #newPlay(): Play {
    const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 })
    world.timestep = 1 / this.#about.rate
    world.createCollider(RAPIER.ColliderDesc.trimesh(this.#ground.points, this.#ground.indices).setFriction(1))
    world.step() // Rays find nothing until the first step.
    const car = new Car(world, this.#about.car, this.#start)
    return {
      ...{ world, car, steps: 0, distance: 0, topSpeed: 0, rescues: 0, troubledFor: 0 },
      route: this.#about.route.length > 2 ? new Route(this.#about.route) : undefined,
      before: { position: car.position, rotation: car.rotation },
      heading: new Vector3(1, 0, 0).applyQuaternion(car.rotation),
    }
  }

  /** How long the car may stay as it is, in seconds. Undefined if nothing is wrong. */
  #patience(): number | undefined {
    const { car, world } = this.#play
    const isStranded = car.velocity.length() < 0.5 && car.wheelsDown <= 1
    const trouble = this.#net?.troubleAt(car.position, isStranded)
    if (trouble) return this.#net?.patienceFor(trouble)
    const down = new RAPIER.Ray(car.position, { x: 0, y: -1, z: 0 })
    const isOffTheFloor =
      !this.#net && car.wheelsDown === 0 && !world.castRay(down, 1000, true, RAPIER.QueryFilterFlags.EXCLUDE_DYNAMIC)
    return isOffTheFloor ? 0.3 : isStranded ? 2 : undefined
  }

  #putBack(): void {
    const play = this.#play
    const { car, route } = play
    car.place(route && route.progress > 0 ? route.pose(car.rideHeight + 0.2) : this.#start)
    play.before = { position: car.position, rotation: car.rotation }
    play.heading.set(1, 0, 0).applyQuaternion(car.rotation)
    play.troubledFor = 0
  }

  #result(): Result | undefined {
    const { route, steps, distance, topSpeed, rescues } = this.#play
    const seconds = steps / this.#about.rate
    const isThere = route?.progress === 1
    if (!isThere && seconds < (route ? timeLimit : freeDrive)) return undefined
    const putBack =
      rescues === 0 ? '' : `, and the car had to be put back ${rescues === 1 ? 'once' : `${rescues} times`}`
    const detail = `Your top speed was ${(topSpeed * 3.6).toFixed(0)} km/h${putBack}.`
    if (!route) return { isWon: true, title: `You drove ${distance.toFixed(0)} m`, detail }
    return {
      isWon: isThere,
      title: isThere ? `${route.isLap ? 'A lap in' : 'There in'} ${clockText(seconds)}` : 'Time is up',
      detail,
    }
  }
}
