import { textOf } from '../files.js'
import type { Status } from './shell.js'

/** What `wasm/main.cpp` exports. Each number that is returned is an address. */
interface Exports extends Record<'restart' | 'status' | 'drawing' | 'scenery', () => number> {
  memory: WebAssembly.Memory
  _initialize(): void
  reserve(bytes: number): number
  step(): boolean
}

/** One of the editor's simulations, as WebAssembly. */
export class Program {
  readonly #exports: Exports
  #inputsAt = 0

  static async load(code: BufferSource, start: ArrayBuffer): Promise<Program> {
    // The C library asks for a clock, and for files to print to. A simulation needs neither.
    const system = new Proxy({}, { get: () => () => 0 })
    const { instance } = await WebAssembly.instantiate(code, { wasi_snapshot_preview1: system })
    return new Program(instance.exports as unknown as Exports, start)
  }

  private constructor(exports: Exports, start: ArrayBuffer) {
    this.#exports = exports
    exports._initialize()
    const at = exports.reserve(start.byteLength)
    new Uint8Array(exports.memory.buffer).set(new Uint8Array(start), at)
    this.restart()
  }

  restart(): void {
    this.#inputsAt = this.#exports.restart()
  }

  step(inputs: number[]): boolean {
    // A view of the memory does not outlast a call, as the memory may grow.
    const shared = (): Float64Array => new Float64Array(this.#exports.memory.buffer, this.#inputsAt, inputs.length)
    shared().set(inputs)
    const goesOn = this.#exports.step()
    shared().forEach((value, i) => (inputs[i] = value))
    return !!goesOn
  }

  status(): Status {
    return JSON.parse(textOf(this.ask('status'))) as Status
  }

  ask(what: 'status' | 'drawing' | 'scenery'): ArrayBuffer {
    const reply = this.#exports[what]()
    const { buffer } = this.#exports.memory
    const [at = 0, length = 0] = new Uint32Array(buffer, reply, 2)
    return buffer.slice(at, at + length)
  }
}
