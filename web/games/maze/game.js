// A large level with one fault: far from the start, a short stretch of the outer wall is too thin.
import Matter from 'matter-js'
const { Bodies, Body, Composite, Engine } = Matter

const PUSH = 0.5 // [px] Gain of speed in each step
const TOP_SPEED = 18 // [px] Distance in each step
const HATCH_WIDTH = 4 // [px]
const STRIDE = 80 // [px] From one mark of the plan to the next
const WALL = 60 // [px]

// `#` is a wall, `=` is the hatch, and `o` is the start.
const plan = [
  '#########################################',
  '#o          # #   #         #           #',
  '### # # # ### ### # # ### ### # ####### #',
  '# # # # #           # # # #   #   #   # #',
  '# ### # # ### ####### # # # ##### # # # #',
  '#   # # #   # #     #   # # #   # # # # #',
  '# # # ##### ### ############# # # # ### #',
  '# # # # #                     # # #     #',
  '# ### # # # ####### ### # ##### # #######',
  '#       # #   #     # # #     # #       #',
  '##### ##### # # ### # ##### ### # ##### #',
  '# #     #   # # #   # #   # # # # #   # #',
  '# ### ##### # # ##### ### ### # # ### # #',
  '#     # # # # #               # #     # #',
  '# ##### # ### ######### ##### # ##### # #',
  '#       #     #       #   # # # # #   # #',
  '# ##### ####### ### # ##### # ### # ### #',
  '# #             #   # #     # #   # #   #',
  '# # ################### ##### # ##### ###',
  '# #         #             # #   # # #   #',
  '####### ##### ######### # # ##### # ### #',
  '#         #   # #     # # #       #     #',
  '# ##### # # ### # ##### ### # ######### #',
  '# #     #             #     #           =',
  '#########################################',
]

const solid = (x, y, width, height) => Bodies.rectangle(x, y, width, height, { isStatic: true })
const [start] = plan.flatMap((line, row) => (line.includes('o') ? [[line.indexOf('o'), row]] : []))
const ball = Bodies.circle(start[0] * STRIDE, start[1] * STRIDE, 12, {
  restitution: 0.3,
  friction: 0,
  frictionAir: 0.02,
})
/** Each run of marks is one body, and an upright one ends inside the next wall, so that no two faces are flush. */
const runsIn = (lines, pattern) =>
  lines.flatMap((line, at) =>
    [...line.matchAll(pattern)].map(({ 0: run, index }) => [
      at * STRIDE,
      (index + (run.length - 1) / 2) * STRIDE,
      (run.length - 1) * STRIDE,
    ]),
  )
const columns = [...plan[0]].map((_, column) => plan.map((line) => line[column]).join(''))
const walls = [
  ...runsIn(plan, /##+/g).map(([y, x, length]) => solid(x, y, length + WALL + 20, WALL)),
  ...runsIn(columns, /##+/g).map(([x, y, length]) => solid(x, y, WALL, length + 20)),
  ...runsIn(columns, /#=#/g).map(([x, y, length]) => solid(x, y, HATCH_WIDTH, length)),
]
const engine = Engine.create({ gravity: { x: 0, y: 0 } })
Composite.add(engine.world, [ball, ...walls])

const keys = {}
addEventListener('keydown', (event) => (keys[event.code] = 1))
addEventListener('keyup', (event) => (keys[event.code] = 0))

function step() {
  const across = (keys.ArrowRight ?? 0) - (keys.ArrowLeft ?? 0)
  const down = (keys.ArrowDown ?? 0) - (keys.ArrowUp ?? 0)
  Body.setVelocity(ball, { x: ball.velocity.x + across * PUSH, y: ball.velocity.y + down * PUSH })
  if (ball.speed > TOP_SPEED) Body.setSpeed(ball, TOP_SPEED)
  Engine.update(engine, 1000 / 60)
}

const view = document.getElementById('view')
const pen = view.getContext('2d')
let steps = 0
function frame(now) {
  for (; steps < Math.floor(now * 0.06); steps++) step()
  pen.resetTransform()
  pen.fillStyle = '#e9e4d6'
  pen.fillRect(0, 0, view.width, view.height)
  pen.translate(view.width / 2 - ball.position.x, view.height / 2 - ball.position.y)
  pen.fillStyle = '#4d5d7a'
  for (const { min, max } of walls.map(({ bounds }) => bounds)) pen.fillRect(min.x, min.y, max.x - min.x, max.y - min.y)
  pen.fillStyle = '#e5484d'
  pen.beginPath()
  pen.arc(ball.position.x, ball.position.y, ball.circleRadius, 0, 7)
  pen.fill()
  requestAnimationFrame(frame)
}
requestAnimationFrame(frame)
