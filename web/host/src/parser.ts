// Reads {file, source} from each input line, and replies with the source's constants. Offsets are in UTF-8 bytes.
import { constantsOf, withDescendants, type Constant } from './constants.js'
import { readLine, writeMessage } from './streams.js'

function inBytes(source: string, constants: Constant[]): Constant[] {
  const nodes = constants.flatMap(withDescendants)
  const bytes = new Map([[0, 0]])
  let last = 0
  for (const offset of nodes.flatMap(({ begin, end }) => [begin, end]).sort((a, b) => a - b)) {
    bytes.set(offset, (bytes.get(last) ?? 0) + Buffer.byteLength(source.slice(last, offset)))
    last = offset
  }
  for (const node of nodes) {
    node.begin = bytes.get(node.begin) ?? 0
    node.end = bytes.get(node.end) ?? 0
    node.text = Buffer.from(node.text).toString() // Half of a surrogate pair is not valid in UTF-8.
  }
  return constants
}

for (let line = readLine(); line !== undefined; line = readLine()) {
  const { file, source } = JSON.parse(line) as { file: string; source: string }
  try {
    writeMessage({ constants: inBytes(source, constantsOf(source, file)) })
  } catch (thrown) {
    const { message, loc } = thrown as { message: string; loc?: { line: number } }
    const error =
      thrown instanceof RangeError ? 'the code is nested too deeply' : message.replace(/\.? \(\d+:\d+\)$/, '')
    writeMessage({ error, line: loc?.line ?? 1 })
  }
}
