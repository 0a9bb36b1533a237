// Runs a game module for the editor, over the standard streams. docs/reference/protocol.md lists the messages.
import { basename } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Point, Value } from '../../client/src/types.js'
import { bundle, type Bundle, type Sources } from './bundle.js'
import { Complaint } from './complaint.js'
import { errorMessage } from './errors.js'
import { Output } from './output.js'
import { projectOf, serveFiles } from './project.js'
import { Sandbox } from './sandbox.js'
import { Session, type Start } from './session.js'
import { readLine } from './streams.js'

type Load = Sources & Start & { patience: number; values: Record<string, Value> }
type Order =
  | { type: 'set'; values: Record<string, Value> }
  | ({ type: 'restart' } & Start)
  | { type: 'input'; name: string; value: number | null }
  | { type: 'action'; name: string }
  | { type: 'step'; count: number; dt: number }
  | { type: 'place'; at: Point; forward: Point; up: Point; speed: number }
  | { type: 'drive'; dt: number }

const output = new Output()
const pulse = new Int32Array(new SharedArrayBuffer(4))
const exit = process.exit.bind(process)
let bundled: Bundle | undefined
let beats = 0

const beat = (): void => void (pulse[0] = beats = (beats % 1e9) + 1)

function fail(thrown: unknown): never {
  output.message(errorMessage(thrown, bundled))
  output.flush()
  process.kill(process.pid, 'SIGKILL') // A normal exit would wait for the game.
  return exit(1)
}

function nextOrder(): unknown {
  output.flush()
  pulse[0] = 0
  const line = readLine()
  beat()
  Atomics.notify(pulse, 0)
  return line === undefined ? process.kill(process.pid, 'SIGKILL') : JSON.parse(line)
}

function guardAgainstHangs(seconds: number): void {
  const complaint = `the game made no progress for ${seconds} s, and was stopped; look for a loop or a wait that never ends, or raise \`patience\``
  Object.assign(globalThis, { __shakedownHang: () => fail(new Complaint(complaint)) })
  new Worker(new URL('watchdog.js', import.meta.url), { workerData: { pulse, seconds }, stdout: true, stderr: true })
}

async function load(order: Load): Promise<Session> {
  const files = new Set([order.module])
  let session: Session
  try {
    bundled = await bundle(order, files)
    guardAgainstHangs(order.patience)
    output.message({ type: 'files', files: [...files] }) // After a hang, the list below is never sent.
    serveFiles(projectOf(order.module), files)
    process.exit = () =>
      fail(new Complaint('the game called `process.exit`; to end a run early, add `finished()` to the game'))
    session = new Session(order.module, bundled, new Sandbox(), output, beat)
    session.set(order.values)
    await session.restart(order)
  } finally {
    output.message({ type: 'files', files: [...files] })
  }
  output.message({ type: 'hello', protocol: 1, name: basename(order.module) })
  output.message(session.declaration())
  return session
}

async function obey(session: Session, order: Order): Promise<void> {
  switch (order.type) {
    case 'set':
      return session.set(order.values)
    case 'restart':
      await session.restart(order)
      return order.reuse ? undefined : session.describeWorld()
    case 'input':
      return session.give(order.name, order.value)
    case 'action':
      return session.act(order.name)
    case 'step':
      return session.step(order.count, order.dt)
    case 'place':
      return session.place(order)
    case 'drive':
      return session.drive(order)
  }
}

Error.stackTraceLimit = 50 // The game's stack frames may be below those of a library.
process.on('uncaughtException', fail).on('unhandledRejection', fail)
try {
  const session = await load(nextOrder() as Load)
  for (;;) await obey(session, nextOrder() as Order)
} catch (thrown) {
  fail(thrown)
}
