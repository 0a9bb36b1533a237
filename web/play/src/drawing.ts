// A drawing as plain data, and its reader. `core/play/drawing_stream.cpp` is the writer.
import { Matrix4, Vector3 } from 'three'
import { textOf } from './files.js'

const finishes = ['solid', 'ground', 'ghost', 'paint', 'tint', 'points'] as const
const styles = ['flat', 'solid', 'onTop'] as const
export type Finish = (typeof finishes)[number]

/** An array that has not changed since the drawing before is the same object. Colours are three bytes of sRGB. */
export interface Shape {
  id: string
  finish: Finish
  fadesBeyond: number
  pose: Matrix4
  positions: ArrayBuffer
  colours: ArrayBuffer
  indices: ArrayBuffer
  texture?: Texture
}
export interface Texture {
  /** A PNG, JPEG or WebP file. */
  picture: ArrayBuffer
  uvs: ArrayBuffer
  tint: Vector3
  hasHoles: boolean
}
export interface Strokes {
  radius: number
  style: (typeof styles)[number]
  ends: ArrayBuffer
  colours: ArrayBuffer
}
export interface Arrow {
  channel: string
  from: Vector3
  to: Vector3
}
export interface Label {
  text: string
  at: Vector3
}
export interface Subject {
  position: Vector3
  forward: Vector3
  size: number
}
export interface Drawing {
  shapes: Shape[]
  strokes: Strokes[]
  arrows: Arrow[]
  labels: Label[]
  subject: Subject
  overview?: Subject
  /** The size of a 2D world, which lies in the plane z = 0. */
  flat?: { width: number; height: number }
  caption: string
}

export class DrawingReader {
  #view = new DataView(new ArrayBuffer(0))
  #at = 0
  #blocks = new Map<number, ArrayBuffer>()
  #earlierBlocks = new Map<number, ArrayBuffer>()

  /** Reads the drawings in `bytes`, which follow those that were read before. */
  read(bytes: ArrayBuffer): Drawing[] {
    this.#view = new DataView(bytes)
    this.#at = 0
    const drawings: Drawing[] = []
    while (this.#at < bytes.byteLength) drawings.push(this.#drawing())
    return drawings
  }

  #drawing(): Drawing {
    this.#earlierBlocks = this.#blocks
    this.#blocks = new Map()
    const shapes = this.#list(() => this.#shape())
    const strokes = this.#list(() => this.#strokes())
    const arrows = this.#list(() => ({ channel: this.#text(), from: this.#vector(), to: this.#vector() }))
    const labels = this.#list(() => ({ text: this.#text(), at: this.#vector() }))
    const subject = this.#subject()
    const overview = this.#subject()
    const flat = { width: this.#float(), height: this.#float() }
    return {
      ...{ shapes, strokes, arrows, labels, subject, caption: this.#text() },
      overview: overview.size > 0 ? overview : undefined,
      flat: flat.width + flat.height > 0 ? flat : undefined,
    }
  }

  #shape(): Shape {
    return {
      id: this.#text(),
      finish: finishes[this.#count()] ?? 'solid',
      fadesBeyond: this.#float(),
      pose: new Matrix4().fromArray(Array.from({ length: 16 }, () => this.#float())),
      positions: this.#block(),
      colours: this.#block(),
      indices: this.#block(),
      texture: this.#count()
        ? { picture: this.#block(), uvs: this.#block(), tint: this.#vector(), hasHoles: this.#count() > 0 }
        : undefined,
    }
  }

  #strokes(): Strokes {
    return {
      radius: this.#float(),
      style: styles[this.#count()] ?? 'flat',
      ends: this.#block(),
      colours: this.#block(),
    }
  }

  #block(): ArrayBuffer {
    const number = this.#count()
    let block = this.#blocks.get(number) ?? this.#earlierBlocks.get(number)
    if (!block) {
      const length = this.#count()
      block = this.#view.buffer.slice(this.#at, this.#at + length)
      this.#at += 4 * Math.ceil(length / 4)
    }
    this.#blocks.set(number, block)
    return block
  }

  #count = (): number => this.#view.getUint32((this.#at += 4) - 4, true)
  #float = (): number => this.#view.getFloat32((this.#at += 4) - 4, true)
  #text = (): string => textOf(this.#block())
  #vector = (): Vector3 => new Vector3(this.#float(), this.#float(), this.#float())
  #subject = (): Subject => ({ position: this.#vector(), forward: this.#vector(), size: this.#float() })
  #list = <T>(item: () => T): T[] => Array.from({ length: this.#count() }, item)
}

/** Reads the next drawing of `reader`, or a drawing that stands alone. */
export function readDrawing(bytes: ArrayBuffer, reader = new DrawingReader()): Drawing {
  const [drawing] = reader.read(bytes)
  if (!drawing) throw new Error('a drawing is missing')
  return drawing
}
