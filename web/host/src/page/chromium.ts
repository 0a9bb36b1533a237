// Starts Chromium, and speaks its DevTools protocol over a pipe, which no other program can connect to.
import { spawn } from 'node:child_process'
import { EventEmitter } from 'node:events'
import type { Readable, Writable } from 'node:stream'
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js'
import { Complaint } from '../complaint.js'

type Commands = ProtocolMapping.Commands
type Events = ProtocolMapping.Events

const noDisplay = { DISPLAY: undefined, WAYLAND_DISPLAY: undefined }

export class Chromium {
  readonly #events = new EventEmitter().setMaxListeners(0)
  readonly #calls = new Map<number, { resolve(result: never): void; reject(error: Error): void }>()
  readonly #input: Writable
  #count = 0
  /** Set once the browser has ended. */
  ending?: Complaint

  constructor([program = '', ...flags]: string[], profile: string) {
    const child = spawn(program, [...flags, `--user-data-dir=${profile}`], {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
      // A headless browser has no WebGL if it is told of a display that it cannot reach.
      env: { ...process.env, TMPDIR: profile, ...(flags.some((flag) => flag.startsWith('--headless')) && noDisplay) },
    })
    this.#input = (child.stdio[3] as Writable).on('error', () => {})
    let lastWords = ''
    child.stderr?.on('data', (text: Buffer) => (lastWords = (lastWords + text.toString()).slice(-400)))
    const end = (message: string): void => {
      this.ending ??= new Complaint(message)
      for (const call of this.#calls.values()) call.reject(this.ending)
    }
    child.on('error', () =>
      end(`the browser ${program} could not be started; install Chromium, as with \`sudo apt install chromium\``),
    )
    child.on('exit', () => end(`the browser ended: ${lastWords.trim().split('\n').at(-1)}`))
    let unread = ''
    const output = (child.stdio[4] as Readable).on('error', () => {}).setEncoding('utf8')
    output.on('data', (text: string) => {
      const messages = text.split('\0')
      messages[0] = unread + messages[0]
      unread = messages.pop() ?? ''
      for (const message of messages) this.#take(message)
    })
  }

  /** With no `sessionId`, the command goes to the browser itself. */
  send<Name extends keyof Commands>(
    method: Name,
    params?: Commands[Name]['paramsType'][0],
    sessionId?: string,
  ): Promise<Commands[Name]['returnType']> {
    const id = ++this.#count
    this.#input.write(`${JSON.stringify({ id, method, params, sessionId })}\0`)
    return new Promise((resolve, reject) =>
      this.ending ? reject(this.ending) : this.#calls.set(id, { resolve, reject }),
    )
  }

  on<Name extends keyof Events>(event: Name, listener: (params: Events[Name][0], sessionId?: string) => void): void {
    this.#events.on(event, listener)
  }

  #take(text: string): void {
    const message = JSON.parse(text) as {
      id?: number
      result: never
      error?: { message: string }
      method: string
      params: unknown
      sessionId?: string
    }
    if (message.id === undefined) return void this.#events.emit(message.method, message.params, message.sessionId)
    const call = this.#calls.get(message.id)
    this.#calls.delete(message.id)
    if (message.error) call?.reject(new Error(message.error.message))
    else call?.resolve(message.result)
  }
}
