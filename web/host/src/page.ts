// Runs a page for the editor, in Chromium. It speaks the protocol of docs/reference/protocol.md on the standard streams.
import { createInterface } from 'node:readline'
import { Complaint } from './complaint.js'
import { Session, type Restart } from './page/session.js'
import { writeMessage } from './streams.js'

type Order =
  | { type: 'load' }
  | ({ type: 'restart' } & Restart)
  | { type: 'step'; count: number }
  | { type: 'photograph'; frame: number }
  | { type: 'retune'; literals: Restart['literals'] }

function fail(thrown: unknown): void {
  const { message, file, line } =
    thrown instanceof Complaint ? thrown : new Complaint(`the page could not be run: ${String(thrown)}`)
  writeMessage({ type: 'error', message: message.slice(0, 1000), file, line })
}

// A game's Vite configuration may print, and standard output carries the protocol.
Object.defineProperty(process, 'stdout', { value: process.stderr })
process.on('uncaughtException', fail).on('unhandledRejection', fail)
let session: Session | undefined
try {
  for await (const line of createInterface({ input: process.stdin })) {
    const order = JSON.parse(line) as Order
    if (order.type === 'load') {
      writeMessage({ type: 'hello', protocol: 1, name: 'page' })
      writeMessage({ type: 'declare' })
    } else if (order.type === 'restart') {
      session ??= await Session.open(order.site)
      await session.restart(order)
    } else if (order.type === 'step') await session?.step(order.count)
    else if (order.type === 'photograph') await session?.photograph(order.frame)
    else await session?.retune(order.literals)
  }
} catch (thrown) {
  fail(thrown)
}
process.exit()
