// Reads and writes lines on the standard streams. The calls block, which is the fastest way to take turns with the
// editor.
import { readSync, writeSync } from 'node:fs'

const chunk = Buffer.allocUnsafe(1 << 16)
let unread = Buffer.alloc(0)

/** Returns the next line of standard input, or undefined once the editor has closed the stream. */
export function readLine(): string | undefined {
  let end = unread.indexOf(10)
  while (end < 0) {
    const count = readSync(0, chunk)
    if (count === 0) return undefined
    const searched = unread.length
    unread = Buffer.concat([unread, chunk.subarray(0, count)])
    end = unread.indexOf(10, searched)
  }
  const line = unread.toString('utf8', 0, end)
  unread = unread.subarray(end + 1)
  return line
}

export function writeAll(bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length;) at += writeSync(1, bytes, at)
}

export function writeMessage(message: unknown): void {
  writeAll(Buffer.from(JSON.stringify(message) + '\n'))
}
