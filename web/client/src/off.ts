// A client that returns the constants but never connects. Production builds use it, and so do game modules that the
// editor runs itself.
import { bind } from './tunables.js'
import type { Link } from './types.js'

const nothing = (): void => undefined

export const connect = (): Link => ({
  tune: (constants) => bind(constants)[0],
  input: (_name, own = 0) => Number(own),
  frame: nothing,
  event: nothing,
  profile: nothing,
  draw: nothing,
  scenery: nothing,
  particles: nothing,
  wheels: nothing,
  world: nothing,
  restarted: nothing,
  close: nothing,
  connected: false,
  paused: false,
  seed: 0,
})
