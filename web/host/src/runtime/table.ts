// Reads the channels after each frame, and packs the rows for the host.
import { Columns } from '../../../client/src/columns.js'
import type { Channel, Report, Watch } from '../page/types.js'
import { compileWatch } from './hooks.js'
import { base64Of } from './native.js'
import { readerOf } from './survey.js'

interface Column {
  name: string
  read(): unknown
  mustBeFinite: boolean
  states?: string[]
}

export class Table {
  /** Why each watched expression has had no value so far. */
  readonly watchErrors: Record<string, string> = {}
  readonly #columns: Column[] = []
  readonly #names = new Set<string>()
  #rows: number[][] = []
  #hasNews = true
  readonly #sent: unknown[] = []
  readonly #client = new Columns((column, cell) => (this.#sent[column] = cell))

  watch({ name, code }: Watch): void {
    let evaluate: (() => unknown) | undefined
    const fail = (why: string): undefined => void (name in this.watchErrors && (this.watchErrors[name] = why))
    const read = (): unknown => {
      try {
        const value = (evaluate ??= compileWatch(code))()
        if (!/^(number|boolean|string)$/.test(typeof value))
          return fail(
            value === undefined || value === null ? `it is ${value}` : 'it is an object; name one of its numbers',
          )
        delete this.watchErrors[name]
        return value
      } catch (thrown) {
        return fail(String(thrown))
      }
    }
    this.watchErrors[name] = 'no frame was made'
    this.#add({ name, read, mustBeFinite: true })
  }

  add(channel: Channel): void {
    this.#add({ name: channel.name, read: readerOf(channel), mustBeFinite: !!channel.mustBeFinite })
  }

  /** Takes the values that a game gives to the client's `frame`. They replace found channels of the same names. */
  takeFromClient(values: object): void {
    const known = this.#client.names.length
    this.#client.read(values)
    this.#client.names.slice(known).forEach((name, i) => {
      const column = { name, read: () => this.#sent[known + i], mustBeFinite: true }
      Object.assign(this.#columns.find((each) => each.name === name) ?? {}, column)
      this.#add(column)
    })
  }

  sample(time: number): void {
    const row = [time]
    for (const column of this.#columns) {
      const value = column.read()
      // In a packed row, NaN is a gap, and infinity stands for any value that is not finite.
      row.push(
        typeof value !== 'number'
          ? this.#stateOf(column, value)
          : value - value === 0
            ? value
            : column.mustBeFinite
              ? Infinity
              : NaN,
      )
    }
    this.#rows.push(row)
  }

  take(): Pick<Report, 'columns' | 'rows'> {
    const width = this.#columns.length + 1
    const packed = new Float64Array(this.#rows.length * width).fill(NaN)
    this.#rows.forEach((row, i) => packed.set(row, i * width))
    this.#rows = []
    const states = Object.fromEntries(this.#columns.flatMap(({ name, states }) => (states ? [[name, states]] : [])))
    const columns = this.#hasNews ? { names: [...this.#names], states } : undefined
    this.#hasNews = false
    return { columns, rows: base64Of(packed) }
  }

  #add(column: Column): void {
    if (this.#names.has(column.name) || this.#names.size >= 1000) return
    this.#names.add(column.name)
    this.#columns.push(column)
    this.#hasNews = true
  }

  #stateOf(column: Column, value: unknown): number {
    if (typeof value !== 'boolean' && (typeof value !== 'string' || !/^.{1,200}$/.test(value))) return NaN
    this.#hasNews ||= !column.states
    const states = (column.states ??= typeof value === 'boolean' ? ['false', 'true'] : [])
    const known = states.indexOf(String(value))
    if (known >= 0 || states.length >= 2000) return known < 0 ? NaN : known
    this.#hasNews = true
    return states.push(String(value)) - 1
  }
}
