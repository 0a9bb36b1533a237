// An ordinary page with a fault: a ball that dashes can pass through the fence.
import Matter from 'matter-js'
const { Bodies, Body, Composite, Engine } = Matter

const ROLL_SPEED = 2 // [px] Distance in each step
const DASH_SPEED = 60 // [px] Distance in each step
const FENCE_WIDTH = 6 // [px]

const solid = (x, y, width, height) => Bodies.rectangle(x, y, width, height, { isStatic: true })
const ball = Bodies.circle(80, 428, 12, { friction: 0, frictionAir: 0.04 })
const fence = solid(615, 340, FENCE_WIDTH, 200)
const ground = solid(480, 490, 1200, 100)
const walls = [solid(-60, 240, 120, 400), solid(1020, 240, 120, 400)]
const crates = [0, 1, 2].map((row) => Bodies.rectangle(800, 416 - 48 * row, 48, 48))
const engine = Engine.create()
Composite.add(engine.world, [ball, fence, ground, ...walls, ...crates])

const keys = {}
addEventListener('keydown', (event) => (keys[event.code] = true))
addEventListener('keyup', (event) => (keys[event.code] = false))

function step() {
  const speed = keys.Space ? DASH_SPEED : (Number(!!keys.ArrowRight) - Number(!!keys.ArrowLeft)) * ROLL_SPEED
  if (speed !== 0 && ball.position.x < 560) Body.setVelocity(ball, { x: speed, y: ball.velocity.y })
  Engine.update(engine, 1000 / 60)
}

const view = document.getElementById('view')
const pen = view.getContext('2d')
function paint(colour, ...bodies) {
  pen.fillStyle = colour
  for (const { vertices } of bodies) {
    pen.beginPath()
    for (const { x, y } of vertices) pen.lineTo(x, y)
    pen.closePath()
    pen.fill()
    pen.stroke()
  }
}

let owed = 0
let before = 0
function frame(now) {
  for (owed += Math.min(now - before, 100); owed >= 1000 / 60; owed -= 1000 / 60) step()
  before = now
  pen.fillStyle = '#bfe3f2'
  pen.fillRect(0, 0, view.width, view.height)
  paint('#5c9e5a', ground)
  paint('#b9834a', fence, ...crates)
  paint('#e5484d', ball)
  requestAnimationFrame(frame)
}
requestAnimationFrame(frame)
