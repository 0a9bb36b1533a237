// A replay of any run: its view, plots and findings, on one timeline.
import { DrawingReader, readDrawing } from './drawing.js'
import { element, startPage } from './elements.js'
import { readFile, readJson } from './files.js'
import { findingList, type Finding } from './replay/findings.js'
import { Plots, type Curve } from './replay/plots.js'
import { Stage } from './replay/stage.js'
import { Timeline, type Span } from './replay/timeline.js'
import './replay/style.css'

interface About extends Span {
  opensAt: number
  findings: Finding[]
  plots: Curve[][]
  /** Of each drawing. Empty if the run has none. */
  times: number[]
}

startPage(async () => {
  const about = await readJson<About>('about')
  const timeline = new Timeline(about, about.findings)
  const stage =
    about.times.length > 0
      ? new Stage(
          readDrawing(await readFile('scenery')),
          new DrawingReader().read(await readFile('drawings')),
          about.times,
        )
      : undefined
  const plots = new Plots(about, (time) => timeline.seek(time))
  const visit = (finding: Finding): void => {
    stage?.mark(finding)
    timeline.seek(finding.time ?? timeline.time)
  }
  const header = element('header', '', element('h1', '', document.title), element('small', '', 'A Shakedown replay'))
  const side = element('aside', '', header, findingList(about.findings, visit))
  document.body.append(element('main', '', ...(stage ? [stage.element] : []), plots.element, timeline.element), side)
  await plots.load(about.plots)
  timeline.onMove = (time) => {
    stage?.show(time)
    plots.show(time)
  }
  addEventListener('resize', () => timeline.onMove(timeline.time))
  stage?.mark(about.findings[0])
  timeline.seek(about.opensAt)
})
