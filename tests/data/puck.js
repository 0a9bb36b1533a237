// A puck that is pushed at a thin wall. Whether it tunnels depends on where its steps fall, so safety comes and goes.
import Matter from 'matter-js'
const { Engine, Bodies, Body, Composite } = Matter

export const tunables = { top_speed: { value: 45, min: 1, max: 60 } }

export function create(tuning) {
  const engine = Engine.create({ gravity: { x: 0, y: 0 } })
  const puck = Bodies.circle(60, 225, 8, { restitution: 0.6, frictionAir: 0.01 })
  const rink = [[400, 20, 760, 6], [400, 430, 760, 6], [20, 225, 6, 410], [780, 225, 6, 410]]
  Composite.add(engine.world, [puck, ...rink.map((wall) => Bodies.rectangle(...wall, { isStatic: true }))])
  return {
    step() {
      Body.setVelocity(puck, { x: puck.velocity.x + 1.5, y: puck.velocity.y })
      if (puck.speed > tuning.top_speed) Body.setSpeed(puck, tuning.top_speed)
      Engine.update(engine, 1000 / 60)
      return { x: puck.position.x }
    },
  }
}
