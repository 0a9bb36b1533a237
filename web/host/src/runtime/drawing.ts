// Skips drawing when nobody looks, which is most of a frame's cost with no GPU.
import { define, prototypeOf, wrap } from './native.js'
import { notes } from './notes.js'

const canvasCalls =
  'clearRect fillRect strokeRect fill stroke fillText strokeText drawImage putImageData beginPath closePath moveTo lineTo arc arcTo ellipse rect roundRect bezierCurveTo quadraticCurveTo'.split(
    ' ',
  )
const glCalls =
  /^(draw(Arrays|Elements|Range)|clear($|Buffer)|uniform([1-4]|Matrix)|blitFramebuffer|generateMipmap|(tex|compressedTex)SubImage|bufferSubData)/
const pixelReaders = ['getImageData', 'isPointInPath', 'isPointInStroke', 'readPixels']

const solidPrototypes = (): object[] =>
  ['WebGLRenderingContext', 'WebGL2RenderingContext'].flatMap((name) => prototypeOf(name) ?? [])

/** A game that reads back what it drew is noted, so that the host can run it again with its drawing. */
export function skipDrawing(): void {
  const skipped = new WeakSet<object>()
  // A canvas that is not in the page is often one that the game reads, such as a height map, so that is drawn.
  const flat = CanvasRenderingContext2D.prototype
  const onScreen = Object.create(flat) as Record<string, unknown>
  for (const name of canvasCalls) onScreen[name] = () => {}
  // Parsing a colour costs more than most of a small game's physics.
  for (const name of ['fillStyle', 'strokeStyle']) define(onScreen, name, '#000000')
  for (const name of ['fillRect', 'drawImage', 'clearRect', 'beginPath'])
    wrap<CanvasRenderingContext2D>(flat, name, (original, context, given) => {
      if (!context.canvas.isConnected) return original(...given)
      skipped.add(Object.setPrototypeOf(context, onScreen) as object)
    })
  const solids = solidPrototypes()
  for (const solid of solids)
    for (const name of Object.keys(solid).filter((key) => glCalls.test(key))) define(solid, name, () => {})
  for (const prototype of [flat, ...solids])
    for (const name of pixelReaders)
      wrap<object>(prototype, name, (original, context, given) => {
        notes.readsPixels ||= prototype !== flat || skipped.has(context)
        return original(...given)
      })
}

/** Skips WebGL's draw calls while `isWanted` is false. All else is drawn, as a later picture may depend on it. */
export function drawOnlyPictures(isWanted: () => boolean): void {
  for (const solid of solidPrototypes())
    for (const name of Object.keys(solid).filter((key) => /^(draw(Arrays|Elements|Range)|clear$)/.test(key)))
      wrap(solid, name, (original, _context, given) => (isWanted() ? original(...given) : undefined))
}

export function skipPrinting(): void {
  for (const name of ['log', 'info', 'debug', 'warn', 'error', 'table', 'dir', 'trace']) define(console, name, () => {})
}
