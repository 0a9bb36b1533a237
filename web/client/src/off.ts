// What a production build gets, and a module that the editor runs itself: the constants, and no link.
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
  restarted: nothing,
  close: nothing,
  connected: false,
  paused: false,
  seed: 0,
})
