import { button, element } from '../elements.js'
import type { Finding } from './findings.js'

/** In seconds. */
export interface Span {
  start: number
  end: number
  /** From one frame to the next. */
  step: number
}

/** The index of the last of the rising `times` that is at or before `time`, or else 0. */
export function indexAt(times: ArrayLike<number>, time: number): number {
  let [low, high] = [0, times.length - 1]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if ((times[middle] ?? 0) <= time + 1e-6) low = middle
    else high = middle - 1
  }
  return low
}

/** The time that is shown. Space plays, and the arrow keys step. */
export class Timeline {
  readonly element: HTMLElement
  time = 0
  onMove: (time: number) => void = () => {}
  readonly #span: Span
  readonly #slider = element('input', '')
  readonly #clock = element('output', '')
  readonly #speed = element(
    'select',
    '',
    ...[0.1, 0.25, 1, 4].map((speed) => new Option(`${speed}×`, `${speed}`, false, speed === 1)),
  )
  readonly #play = button('main', 'Play', () => this.#toggle())
  #request?: number

  constructor(span: Span, findings: Finding[]) {
    this.#span = span
    Object.assign(this.#slider, { type: 'range', min: span.start, max: span.end, step: 'any', ariaLabel: 'Time' })
    this.#slider.addEventListener('input', () => this.seek(this.#slider.valueAsNumber))
    this.#speed.ariaLabel = 'Speed'
    const marks = findings.flatMap(({ time, fails }) => {
      if (time === undefined) return []
      const mark = element('i', fails ? 'failure' : 'warning')
      mark.style.left = `${(100 * (time - span.start)) / (span.end - span.start)}%`
      return [mark]
    })
    const track = element('div', 'track', element('div', '', ...marks), this.#slider)
    this.element = element('div', 'timeline', this.#play, this.#speed, track, this.#clock)
    addEventListener('keydown', (event) => {
      const steps = { ArrowLeft: -1, ArrowRight: 1, Space: 0 }[event.code]
      if (steps === undefined || event.altKey) return
      event.preventDefault()
      if (steps === 0) this.#toggle()
      else this.seek(this.time + steps * span.step * (event.shiftKey ? 10 : 1))
    })
  }

  /** Also stops playing. */
  seek(time: number): void {
    if (this.#request !== undefined) cancelAnimationFrame(this.#request)
    this.#request = undefined
    this.#play.textContent = 'Play'
    this.#move(time)
  }

  #move(time: number): void {
    this.#slider.valueAsNumber = this.time = Math.min(Math.max(time, this.#span.start), this.#span.end)
    this.#clock.value = `${this.time.toFixed(3)} s`
    this.onMove(this.time)
  }

  #toggle(): void {
    if (this.#request !== undefined) return this.seek(this.time)
    if (this.time >= this.#span.end) this.#move(this.#span.start)
    this.#play.textContent = 'Pause'
    let before = performance.now()
    const tick = (now: number): void => {
      this.#request = requestAnimationFrame(tick)
      this.#move(this.time + (Math.max(now - before, 0) / 1000) * Number(this.#speed.value))
      before = now
      if (this.time >= this.#span.end) this.seek(this.time)
    }
    this.#request = requestAnimationFrame(tick)
  }
}
