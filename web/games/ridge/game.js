// A large level with one fault: far from the start, one stretch of ground is laid as tiles, and the runner catches on them.
import { Box, World } from 'planck'

const RUN_SPEED = 5 // [m/s]
const JUMP_SPEED = 14 // [m/s]
const GRAVITY = 30 // [m/s²]
const TILES = 16 // The pieces that the bridge is made of

// Each stretch is a length and a height. The runner must jump up to some, and can climb back from all.
const stretches = [
  [20, 0],
  [12, 2],
  [10, 0],
  [16, 2.5],
  [8, 5],
  [14, 2.5],
  [18, 0],
  [10, 2.5],
  [12, 5],
  [10, 7.5],
  [16, 5],
  [20, 2.5],
  [10, 5],
  [14, 2.5],
  [16, 4, TILES],
  [16, 2],
  [20, 0],
]
const blocks = [{ left: -4, width: 4, top: 30 }]
for (const [length, top, pieces = 1] of [...stretches, [4, 30]])
  for (let piece = 0; piece < pieces; piece++)
    blocks.push({ left: blocks.at(-1).left + blocks.at(-1).width, width: length / pieces, top })

const world = new World({ gravity: { x: 0, y: -GRAVITY } })
for (const { left, width, top } of blocks)
  world.createBody({ position: { x: left + width / 2, y: top - 20 } }).createFixture(new Box(width / 2, 20))
const runner = world.createBody({ type: 'dynamic', position: { x: 2, y: 0.52 }, fixedRotation: true })
runner.createFixture(new Box(0.5, 0.5), { density: 1, friction: 0 })

const keys = {}
addEventListener('keydown', (event) => (keys[event.code] = 1))
addEventListener('keyup', (event) => (keys[event.code] = 0))

function step() {
  const [{ x, y }, velocity] = [runner.getPosition(), runner.getLinearVelocity()]
  const stands = blocks.some(
    ({ left, width, top }) => x > left - 0.5 && x < left + width + 0.5 && Math.abs(y - 0.5 - top) < 0.05,
  )
  const wanted = ((keys.ArrowRight ?? 0) - (keys.ArrowLeft ?? 0)) * RUN_SPEED
  runner.setLinearVelocity({
    x: velocity.x + (wanted - velocity.x) / 8,
    y: stands && keys.Space ? JUMP_SPEED : velocity.y,
  })
  world.step(1 / 60)
}

const view = document.getElementById('view')
const pen = view.getContext('2d')
let steps = 0
function frame(now) {
  for (; steps < Math.floor(now * 0.06); steps++) step()
  const { x, y } = runner.getPosition()
  pen.fillStyle = '#bfe3f2'
  pen.fillRect(0, 0, view.width, view.height)
  const paint = (left, top, width, height) =>
    pen.fillRect(view.width / 2 + 30 * (left - x), view.height / 2 - 30 * (top - y), 30 * width + 0.5, 30 * height)
  pen.fillStyle = '#5c9e5a'
  for (const { left, width, top } of blocks) paint(left, top, width, 40)
  pen.fillStyle = '#e5484d'
  paint(x - 0.5, y + 0.5, 1, 1)
  requestAnimationFrame(frame)
}
requestAnimationFrame(frame)
