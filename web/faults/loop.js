// What the games in this folder share. Each case is named after the fault that it has, or starts with `not_`.

export const keys = {}
addEventListener('keydown', (event) => (keys[event.code] = 1))
addEventListener('keyup', (event) => (keys[event.code] = 0))

/** Calls `update` 60 times a second, with the number of the step. */
export function run(update) {
  let steps = 0
  const frame = (now) => {
    while (steps < Math.floor(now * 0.06 + 1e-6)) update(steps++)
    requestAnimationFrame(frame)
  }
  requestAnimationFrame(frame)
}
