import { Vector3 } from 'three'
import type { Drawing, Strokes } from '../drawing.js'
import { button, element } from '../elements.js'
import { Viewer } from '../viewer/viewer.js'
import type { Finding } from './findings.js'
import { indexAt } from './timeline.js'

function linesOnTop(ends: number[], colour: number[]): Strokes {
  const colours = Uint8Array.from({ length: ends.length / 2 }, (_, i) => colour[i % 3] ?? 0)
  return { radius: 0, style: 'onTop', ends: new Float32Array(ends).buffer, colours: colours.buffer }
}

/** The view of a replay. A drag turns it, and the wheel zooms. */
export class Stage {
  readonly element: HTMLElement
  readonly #viewer: Viewer
  readonly #drawings: Drawing[]
  readonly #times: number[]
  readonly #caption = element('small', 'caption')
  #time = 0
  #finding?: Finding

  constructor(scenery: Drawing, drawings: Drawing[], times: number[]) {
    this.#viewer = new Viewer(scenery)
    this.#drawings = drawings
    this.#times = times
    const { rig, element: view } = this.#viewer
    // Follow the subject if it would be a speck in the overview.
    rig.follows = !!scenery.overview && scenery.overview.size > 25 * scenery.subject.size
    const change = (edit: () => void): void => {
      edit()
      this.show(this.#time)
    }
    const zoomBy = (factor: number): void => change(() => (rig.zoom = Math.min(Math.max(rig.zoom * factor, 0.02), 50)))
    const tools = [button('', '−', () => zoomBy(1.4)), button('', '+', () => zoomBy(1 / 1.4))]
    if (scenery.overview)
      tools.push(
        button('', 'Near or whole', () =>
          change(() => Object.assign(rig, { follows: !rig.follows, turn: 0, tilt: 0, zoom: 1 })),
        ),
      )
    view.addEventListener('wheel', (event) => zoomBy(1.15 ** Math.sign(event.deltaY)), { passive: true })
    view.addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
      if (buttons & 1)
        change(() =>
          Object.assign(rig, {
            turn: rig.turn + movementX / 150,
            tilt: Math.min(Math.max(rig.tilt + movementY / 150, -1), 1.5),
          }),
        )
    })
    this.element = element('div', 'stage', view, element('div', 'tools', ...tools), this.#caption)
  }

  /** Marks the place of a finding, from the next `show` on. */
  mark(finding?: Finding): void {
    this.#finding = finding
    if (finding?.spot) this.#viewer.rig.follows = true
  }

  show(time: number): void {
    const drawing = this.#drawings[indexAt(this.#times, (this.#time = time))]
    if (!drawing) return
    const { arrows } = drawing
    const long = arrows.filter(({ from, to }) => from.distanceTo(to) > drawing.subject.size / 5)
    const shown = {
      ...drawing,
      strokes: [
        ...drawing.strokes,
        linesOnTop(
          arrows.flatMap(({ from, to }) => [...from, ...to]),
          [255, 214, 77],
        ),
      ],
      labels: [...drawing.labels, ...long.map(({ channel, to }) => ({ text: channel, at: to }))],
    }
    if (this.#finding?.spot) {
      const { spot, time } = this.#finding
      const at = new Vector3().fromArray(spot.at)
      if (time === undefined) shown.labels.push({ text: 'the finding ▾', at })
      shown.strokes.push(linesOnTop(spot.lines, [244, 96, 92]))
      // A fault of the level has no time at which the subject is there.
      if (time === undefined)
        shown.subject = {
          position: at,
          forward: new Vector3(0.5, -0.5, -0.7),
          size: Math.max(spot.size / 2, 2 * drawing.subject.size),
        }
    }
    this.#viewer.draw(shown)
    this.#caption.textContent = drawing.caption
  }
}
