// A garden hose that should thrash. Its faults: the jet pushes along the hose, and the nozzle weighs no more than a link.
import type { Game } from 'shakedown-client'
import { Vector3 } from 'three'

const LINKS = 21
const LENGTH = 4.2 // [m]
const PASSES = 12 // Of the solver
const DRAG = 1 // [1/s]
const THRUST = 45 // [m/s²]
const LIFT = 0.0 // Share of the thrust that goes up, and into a wobble
const NOZZLE_INVERSE_MASS = 1.0 // Each link's is 1

export const units = { nozzle: 'm' }

export function create(): Game {
  const rest = LENGTH / LINKS
  const positions = Array.from(
    { length: LINKS + 1 },
    (_, i) => new Vector3(i * rest * 0.96, 1.2 - i * rest * 0.27, Math.sin(i) * 0.01),
  )
  const previous = positions.map((position) => position.clone())
  const inverseMasses = positions.map((_, i) => (i === 0 ? 0 : i === LINKS ? NOZZLE_INVERSE_MASS : 1))
  const constraints = positions.slice(1).map((_, a) => ({ a, b: a + 1, length: rest }))
  const at = (i: number): Vector3 => positions[i] as Vector3
  const push = new Vector3()
  const span = new Vector3()
  let step = 1 / 120

  function integrate(dt: number): void {
    positions.forEach((position, i) => {
      const before = previous[i] as Vector3
      span.subVectors(position, before)
      before.copy(position)
      if (i === 0) return
      position.addScaledVector(span, position.y <= 0.05 ? 0.7 : 1 - DRAG * dt).y -= 9.81 * dt * dt
      if (i === LINKS) position.addScaledVector(push, dt * dt)
    })
  }

  function solve(): void {
    for (const { a, b, length } of constraints) {
      const [first = 0, second = 0] = [inverseMasses[a], inverseMasses[b]]
      const apart = span.subVectors(at(b), at(a)).length()
      const share = (apart - length) / apart / (first + second)
      at(a).addScaledVector(span, share * first)
      at(b).addScaledVector(span, -share * second)
    }
    for (const position of positions) position.y = Math.max(position.y, 0.05)
  }

  return {
    step(dt) {
      step = dt
      const time = performance.now() / 1000
      const wobble = new Vector3(
        Math.sin(5 * time) - at(LINKS).x / 3,
        2.4 - at(LINKS).y,
        Math.cos(3.7 * time) - at(LINKS).z / 3,
      )
      push
        .subVectors(at(LINKS - 1), at(LINKS))
        .normalize()
        .lerp(wobble, LIFT)
        .multiplyScalar(THRUST)
      integrate(dt)
      for (let pass = 0; pass < PASSES; pass++) solve()
      return { nozzle: at(LINKS).y }
    },
    particles: () => ({
      positions,
      velocities: positions.map((position, i) =>
        position
          .clone()
          .sub(previous[i] as Vector3)
          .divideScalar(step),
      ),
      inverseMasses,
      constraints,
      pushes: [{ particle: LINKS, acceleration: push }],
      passes: PASSES,
      dt: step,
    }),
    scenery(shapes) {
      shapes.box([0, -0.05, 0], [10, 0.1, 10], { colour: 0x4d7a45 })
      shapes.cylinder([0, 0.6, 0], 0.06, 1.2, { colour: 0xb9bec7 })
    },
    draw: (shapes) => shapes.follow([1.6, 0.8, 0], [0, 0, -1], 2),
  }
}
