// The client for Node. Node 18 has no WebSocket, so this client sends plain lines over TCP to the same port.
import { createConnection } from 'node:net'
import { createInterface } from 'node:readline'
import type { Dial } from './channel.js'
import { linkThrough } from './link.js'
import type { Link, Options } from './types.js'

const dial: Dial = (url, opened, heard, closed) => {
  const { hostname, port } = new URL(url)
  const host = hostname === 'localhost' ? '127.0.0.1' : hostname
  const socket = createConnection({ host, port: Number(port), noDelay: true }, opened)
  const ignore = (): void => undefined // A `close` event follows every error.
  // Flush the socket before the process exits, or the last frames may be lost.
  const leave = (): void =>
    void socket
      .ref()
      .setTimeout(2000, () => socket.destroy())
      .end()
  process.once('beforeExit', leave)
  socket.on('error', ignore).unref()
  socket.on('close', () => {
    process.off('beforeExit', leave)
    closed()
  })
  createInterface(socket).on('error', ignore).on('line', heard)
  return { send: (text) => socket.write(text), backlog: () => socket.writableLength }
}

export const connect = (name = 'game', options: Options = {}): Link => linkThrough(dial, name, options)
