import type { Dial } from './channel.js'
import { linkThrough } from './link.js'
import type { Link, Options } from './types.js'

export type * from './types.js'
export type * from './module.js'

const dial: Dial = (url, opened, heard, closed) => {
  const socket = new WebSocket(url)
  socket.onopen = opened
  socket.onclose = closed
  socket.onmessage = ({ data }) => heard(String(data))
  return { send: (text) => socket.send(text), backlog: () => socket.bufferedAmount }
}

/** Links the game to Shakedown, and reconnects whenever Shakedown is listening. Never throws. */
export const connect = (name = 'game', options: Options = {}): Link => linkThrough(dial, name, options)
