// A large level with one fault: far from the start, one stretch of ground is laid as tiles, and the runner catches on them.
import Matter from 'matter-js'
const { Bodies, Body, Composite, Engine } = Matter

const RUN_SPEED = 4.3 // [px] Distance in each step
const JUMP_SPEED = 19 // [px] Distance in the first step
const TILES = 12 // The pieces that the bridge is made of

const solid = (left, top, width, height) =>
  Bodies.rectangle(left + width / 2, top + height / 2, width, height, { isStatic: true, friction: 0 })
// Each stretch is a length and a height. The runner must jump up to some, and can climb back from all.
const stretches = [
  [900, 0],
  [500, 90],
  [400, 0],
  [700, 100],
  [300, 200],
  [600, 100],
  [800, 0],
  [400, 110],
  [500, 220],
  [400, 330],
  [700, 220],
  [900, 110],
  [400, 210],
  [600, 100],
  [480, 200, TILES],
  [700, 100],
  [900, 0],
]
const ground = [solid(-200, -1200, 200, 1800)]
let end = 0
for (const [length, height, pieces = 1] of stretches)
  for (let piece = 0; piece < pieces; piece++, end += length / pieces)
    ground.push(solid(end, 400 - height, length / pieces, height + 200))
ground.push(solid(end, -1200, 200, 1800))

const runner = Bodies.rectangle(100, 385, 30, 30, { inertia: Infinity, friction: 0, frictionAir: 0 })
const engine = Engine.create({ gravity: { x: 0, y: 4 } })
Composite.add(engine.world, [runner, ...ground])

const keys = {}
addEventListener('keydown', (event) => (keys[event.code] = 1))
addEventListener('keyup', (event) => (keys[event.code] = 0))

function step() {
  const { x, y } = runner.position
  const jumps = keys.Space && [x - 12, x + 12].some((foot) => Matter.Query.point(ground, { x: foot, y: y + 17 }).length)
  const run = (keys.ArrowRight ?? 0) - (keys.ArrowLeft ?? 0)
  Body.setVelocity(runner, { x: run * RUN_SPEED, y: jumps ? -JUMP_SPEED : runner.velocity.y })
  Engine.update(engine, 1000 / 60)
}

const view = document.getElementById('view')
const pen = view.getContext('2d')
const paint = ({ bounds: { min, max } }) => pen.fillRect(min.x, min.y, max.x - min.x, max.y - min.y)
let steps = 0
function frame(now) {
  for (; steps < Math.floor(now * 0.06); steps++) step()
  pen.resetTransform()
  pen.fillStyle = '#bfe3f2'
  pen.fillRect(0, 0, view.width, view.height)
  pen.translate(view.width / 2 - runner.position.x, view.height / 2 - runner.position.y)
  pen.fillStyle = '#5c9e5a'
  ground.forEach(paint)
  pen.fillStyle = '#e5484d'
  pen.fillRect(runner.position.x - 15, runner.position.y - 15, 30, 30)
  requestAnimationFrame(frame)
}
requestAnimationFrame(frame)
