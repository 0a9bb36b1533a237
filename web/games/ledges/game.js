// An ordinary page, which knows nothing of Shakedown.
const GRAVITY = 9.8 * 180 // [px/s²]
const JUMP_SPEED = 620 // [px/s]
const RUN_ACCELERATION = 1500 // [px/s²]
const DRAG = 6 // [1/s]
const SIZE = 28 // [px]

const ledges = [
  { left: 0, right: 960, top: 440 },
  { left: 380, right: 600, top: 350 },
  { left: 680, right: 860, top: 220 },
]
const player = { x: 60, y: 440, vx: 0, vy: 0, grounded: true }

const keys = {}
addEventListener('keydown', (event) => (keys[event.code] = true))
addEventListener('keyup', (event) => (keys[event.code] = false))

function update(dt) {
  const push = Number(!!keys.ArrowRight) - Number(!!keys.ArrowLeft)
  player.vx += (push * RUN_ACCELERATION - player.vx * DRAG) * dt
  player.vy = keys.Space && player.grounded ? -JUMP_SPEED : player.vy + GRAVITY * dt
  player.x = Math.max(0, Math.min(player.x + player.vx * dt, view.width - SIZE))
  const below = player.y + player.vy * dt
  const landing = ledges.find(
    ({ left, right, top }) => player.x + SIZE > left && player.x < right && player.y <= top && below >= top,
  )
  player.grounded = !!landing
  player.y = landing ? landing.top : below
  if (landing) player.vy = 0
}

const view = document.getElementById('view')
const pen = view.getContext('2d')
function draw() {
  pen.fillStyle = '#1d2433'
  pen.fillRect(0, 0, view.width, view.height)
  pen.fillStyle = '#4c8f6b'
  for (const { left, right, top } of ledges) pen.fillRect(left, top, right - left, 14)
  pen.fillStyle = '#f2b544'
  pen.fillRect(player.x, player.y - SIZE, SIZE, SIZE)
}

let before = 0
function frame(now) {
  update(Math.min(now - before, 50) / 1000)
  before = now
  draw()
  requestAnimationFrame(frame)
}
requestAnimationFrame(frame)
