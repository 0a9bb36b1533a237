import uPlot from 'uplot'
import 'uplot/dist/uPlot.min.css'
import { element } from '../elements.js'
import { readFile } from '../files.js'
import { indexAt, type Span } from './timeline.js'

export interface Curve {
  name: string
  unit: string
  /** Turns a value into the unit that is shown. */
  factor: number
  colour: number
  /** If there are any, a value is the index of one. */
  states: string[]
  /** It holds times and values in turn, as doubles. */
  file: string
}

interface Loaded extends Curve {
  times: number[]
  values: (number | null)[]
  stroke: string
  readout: HTMLElement
}

/** The editor's dark palette. */
const palette = ['#56b4e9', '#e69f00', '#2fbf93', '#db8cba', '#e3d75a', '#9d8ff7', '#9be0dc', '#aab0bb']
const axis: uPlot.Axis = {
  stroke: '#949cab',
  grid: { stroke: '#292d35', width: 1 },
  ticks: { show: false },
  font: '11px system-ui',
}

async function load(curves: Curve[]): Promise<Loaded[]> {
  const free = new Set(palette)
  const loaded: Loaded[] = []
  for (const curve of curves) {
    const points = [...new Float64Array(await readFile(curve.file))]
    const values = points.filter((_, i) => i % 2).map((value) => (Number.isFinite(value) ? value * curve.factor : null))
    const own = palette[curve.colour % palette.length] ?? ''
    const stroke = free.has(own) ? own : ([...free][0] ?? own)
    free.delete(stroke)
    const readout = element('span', '')
    readout.style.color = stroke
    loaded.push({ ...curve, times: points.filter((_, i) => i % 2 === 0), values, stroke, readout })
  }
  return loaded
}

function valueText({ times, values, states, unit }: Loaded, time: number): string {
  const value = values[indexAt(times, time)] ?? null
  return value === null ? '–' : (states[value] ?? `${Number(value.toPrecision(4))} ${unit}`)
}

/** A stack of plots. A click goes to that time, a drag zooms, and a double click shows all. */
export class Plots {
  readonly element = element('div', 'plots')
  readonly #span: Span
  readonly #onSeek: (time: number) => void
  readonly #plots: { plot: uPlot; curves: Loaded[]; cursor: HTMLElement }[] = []
  #time = 0

  constructor(span: Span, onSeek: (time: number) => void) {
    this.#span = span
    this.#onSeek = onSeek
  }

  async load(plots: Curve[][]): Promise<void> {
    for (const [i, curves] of plots.entries()) this.#add(await load(curves), i === plots.length - 1)
  }

  show(time: number): void {
    this.#time = time
    for (const { plot, curves, cursor } of this.#plots) {
      cursor.style.left = `${plot.valToPos(time, 'x')}px`
      for (const curve of curves) curve.readout.textContent = `${curve.name}  ${valueText(curve, time)}`
    }
  }

  #add(curves: Loaded[], isLast: boolean): void {
    const holder = element('div', 'holder')
    this.element.append(
      element('section', isLast ? 'last' : '', element('div', 'key', ...curves.map(({ readout }) => readout)), holder),
    )
    const states = curves.length === 1 ? curves[0]?.states : undefined
    const stateAxis: uPlot.Axis = states?.length
      ? { values: (_, splits) => splits.map((split) => states[split]?.slice(0, 9) ?? '') }
      : {}
    const options: uPlot.Options = {
      width: 300,
      height: 80,
      legend: { show: false },
      padding: [6, 12, 6, 0],
      cursor: { y: false, points: { show: false }, drag: { dist: 6 }, sync: { key: 'time' } },
      scales: { x: { time: false, min: this.#span.start, max: this.#span.end } },
      axes: [
        { ...axis, size: isLast ? 20 : 0, gap: 2, values: isLast ? undefined : () => [] },
        { ...axis, size: 60, space: 22, ...stateAxis },
      ],
      series: [
        {},
        ...curves.map((curve) => ({
          stroke: curve.stroke,
          width: 1.5,
          points: { show: false },
          paths: curve.states.length > 0 ? uPlot.paths.stepped?.({ align: 1 }) : uPlot.paths.linear?.(),
        })),
      ],
      hooks: { draw: [() => this.show(this.#time)] },
    }
    const plot = new uPlot(options, uPlot.join(curves.map(({ times, values }) => [times, values])), holder)
    const cursor = plot.over.appendChild(element('div', 'cursor'))
    plot.over.addEventListener('click', ({ clientX }) =>
      this.#onSeek(plot.posToVal(clientX - plot.over.getBoundingClientRect().left, 'x')),
    )
    new ResizeObserver(() => plot.setSize({ width: holder.clientWidth, height: holder.clientHeight })).observe(holder)
    this.#plots.push({ plot, curves, cursor })
  }
}
