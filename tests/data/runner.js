// A runner on a strip of ground with a pit far along it. Its constants choose its faults.
const RUN_SPEED = 6
const JUMP_SPEED = 8
const GRAVITY = 20
const PIT_DEPTH = 5
const HAS_END_WALL = true
const PIT_IS_GOAL = false
const THROWS = false

export const inputs = { left: { keys: ['Left'] }, right: { keys: ['Right'] }, jump: { keys: ['Space'] } }
export const units = { x: 'm', y: 'm' }

function groundAt(x) {
  if (x < 0) return Infinity
  if (x > 120) return HAS_END_WALL ? Infinity : -Infinity
  if (x > 70 && x < 72.5) return -PIT_DEPTH
  return x > 30 && x < 40 ? 1 : 0
}

export function create() {
  let [x, y, rise, won] = [1, 0, 0, false]
  return {
    step(dt, { left, right, jump }) {
      const next = x + (right - left) * RUN_SPEED * dt
      if (groundAt(next) <= y) x = next
      rise = y === groundAt(x) ? jump * JUMP_SPEED : rise - GRAVITY * dt
      y = Math.max(y + rise * dt, groundAt(x))
      won ||= PIT_IS_GOAL && y === -PIT_DEPTH
      if (THROWS && x > 50) throw new Error('no tile here')
      return { x, y, won }
    },
  }
}
