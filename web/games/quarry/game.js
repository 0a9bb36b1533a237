// A large level with one fault: far from the start, one pit is too deep to jump out of. The mouse turns the walker.
import RAPIER from '@dimforge/rapier3d-compat'
await RAPIER.init()

const WALK_SPEED = 7 // [m/s]
const JUMP_SPEED = 8 // [m/s]
const GRAVITY = 20 // [m/s²]
const PIT_DEPTH = 4 // [m]
const TILE = 6 // [m]

// `#` is a cliff, `.` is a hollow, `X` is the pit, and a digit is a terrace of that many metres.
const plan = [
  '########################',
  '#      #   .    #      #',
  '#  .   #        #  11  #',
  '#      #   ##      11  #',
  '#          ##   #      #',
  '####  ######### ###  ###',
  '#       11    #        #',
  '#  ##   11    #   .    #',
  '#  ##     .   ###  #####',
  '#             #        #',
  '#####  ########    X   #',
  '#   .         #        #',
  '########################',
]
const heights = { '#': 12, '.': -1, X: -PIT_DEPTH, ' ': 0, 1: 1 }

const world = new RAPIER.World({ x: 0, y: 0, z: 0 })
const blocks = plan.flatMap((line, row) =>
  [...line.matchAll(/(.)\1*/g)].map(({ 0: run, index }) => ({
    x: index * TILE,
    z: row * TILE,
    length: run.length * TILE,
    top: heights[run[0]],
  })),
)
for (const { x, z, length, top } of blocks)
  world.createCollider(
    RAPIER.ColliderDesc.cuboid(length / 2, 15, TILE / 2).setTranslation(x + length / 2, top - 15, z + TILE / 2),
  )
const walker = world.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(10, 1, 10))
const capsule = world.createCollider(RAPIER.ColliderDesc.capsule(0.5, 0.4), walker)
const mover = world.createCharacterController(0.05)

const keys = {}
let heading = 0
let rise = 0
addEventListener('keydown', (event) => (keys[event.code] = 1))
addEventListener('keyup', (event) => (keys[event.code] = 0))
addEventListener('click', () => document.body.requestPointerLock())
addEventListener('mousemove', (event) => (heading += document.pointerLockElement ? event.movementX / 500 : 0))

function step() {
  const pace = ((keys.KeyW ?? 0) - (keys.KeyS ?? 0)) * WALK_SPEED
  rise = mover.computedGrounded() && rise <= 0 ? (keys.Space ? JUMP_SPEED : 0) : rise - GRAVITY / 60
  mover.computeColliderMovement(capsule, {
    x: (pace * Math.cos(heading)) / 60,
    y: rise / 60,
    z: (pace * Math.sin(heading)) / 60,
  })
  const [at, by] = [walker.translation(), mover.computedMovement()]
  walker.setNextKinematicTranslation({ x: at.x + by.x, y: at.y + by.y, z: at.z + by.z })
  world.step()
}

const view = document.getElementById('view')
const pen = view.getContext('2d')
let steps = 0
function frame(now) {
  for (; steps < Math.floor(now * 0.06); steps++) step()
  const at = walker.translation()
  pen.reset()
  pen.translate(view.width / 2, view.height * 0.7)
  pen.rotate(-heading - Math.PI / 2)
  pen.scale(14, 14)
  for (const { x, z, length, top } of blocks) {
    pen.fillStyle = top > 5 ? '#5a5147' : `hsl(38 45% ${66 + 12 * top}%)`
    pen.fillRect(x - at.x, z - at.z, length + 0.05, TILE + 0.05)
  }
  pen.fillStyle = '#e5484d'
  pen.arc(0, 0, Math.max(0.5 + at.y / 8, 0.2), 0, 7)
  pen.fill()
  requestAnimationFrame(frame)
}
requestAnimationFrame(frame)
