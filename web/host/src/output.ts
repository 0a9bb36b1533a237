// Buffers the host's messages, so that a run needs few writes. Frames are sent in binary, as doubles.
import { Columns, type Cell } from '../../client/src/columns.js'
import { writeAll } from './streams.js'

const widest = 2001

export class Output {
  /** False once any frame of this run has held NaN or an infinity. */
  isFinite = true
  #bytes = Buffer.allocUnsafe(1 << 17)
  #length = 0
  readonly #rows = new Float64Array(8192 + widest)
  #filled = 0
  #width = 1
  #states: Map<string, number>[] = []
  #hasNews = true
  #columns = this.#newColumns()

  restart(): void {
    this.#filled = 0
    this.#width = 1
    this.#states = []
    this.#columns = this.#newColumns()
    this.#hasNews = this.isFinite = true
  }

  message(message: object): void {
    this.#packRows()
    this.#text(JSON.stringify(message))
  }

  frame(time: number, values: unknown): void {
    const rows = this.#rows
    const first = this.#filled
    rows[first] = time
    for (let i = first + this.#width; --i > first;) rows[i] = NaN
    if (typeof values === 'object' && values) this.#columns.read(values)
    const { names } = this.#columns
    if (this.#hasNews || names.length >= this.#width) {
      const states = this.#states.flatMap((known, column) => [[names[column], [...known.keys()]]])
      this.message({ type: 'channels', names, states: Object.fromEntries(states) as object })
      this.#width = names.length + 1
      this.#hasNews = false
      rows.copyWithin(0, first, first + this.#width)
    }
    this.#filled += this.#width
    if (this.#filled + widest > rows.length) this.#packRows()
  }

  flush(): void {
    this.#packRows()
    this.#write()
  }

  #newColumns(): Columns {
    return new Columns((column, cell) => {
      this.#rows[this.#filled + column + 1] =
        typeof cell === 'number' && cell - cell === 0 ? cell : this.#numberOf(column, cell)
    })
  }

  #numberOf(column: number, cell: Cell): number {
    if (typeof cell === 'number') {
      this.isFinite = false
      return Infinity
    }
    let states = this.#states[column]
    if (!states) {
      states = this.#states[column] = new Map(
        typeof cell === 'boolean'
          ? [
              ['false', 0],
              ['true', 1],
            ]
          : [],
      )
      this.#hasNews = true
    }
    const word = String(cell)
    const known = states.get(word)
    if (known !== undefined || word === '' || word.length > 200 || states.size === 2000) return known ?? NaN
    this.#hasNews = true
    return states.set(word, states.size).size - 1
  }

  #packRows(): void {
    if (this.#filled === 0) return
    const packed = new Uint8Array(this.#rows.buffer, 0, this.#filled * 8)
    const heading = `{"type":"frames","count":${this.#filled / this.#width}}`
    this.#filled = 0
    // Send the heading and the rows in one write, or the game's own output could come between them.
    this.#makeRoom(packed.length + 200)
    this.#text(heading)
    this.#bytes.set(packed, this.#length)
    this.#length += packed.length
  }

  #text(line: string): void {
    this.#makeRoom(3 * line.length + 2)
    if (this.#length === 0) this.#bytes[this.#length++] = 10 // Ends any unfinished line that the game printed.
    this.#length += this.#bytes.write(line, this.#length)
    this.#bytes[this.#length++] = 10
  }

  #makeRoom(bytes: number): void {
    if (this.#length + bytes > this.#bytes.length) this.#write()
    if (bytes > this.#bytes.length) this.#bytes = Buffer.allocUnsafe(bytes)
  }

  #write(): void {
    writeAll(this.#bytes.subarray(0, this.#length))
    this.#length = 0
  }
}
