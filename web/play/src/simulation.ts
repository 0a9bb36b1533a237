// The playable build of a simulation that runs as WebAssembly.
import { DrawingReader, readDrawing } from './drawing.js'
import { startPage } from './elements.js'
import { readFile, readJson } from './files.js'
import { Program } from './game/program.js'
import { Shell, type About, type Game } from './game/shell.js'
import { Viewer } from './viewer/viewer.js'

startPage(async () => {
  const about = await readJson<About & { goal: string }>('about')
  const program = await Program.load(await readFile('program'), await readFile('start'))
  const reader = new DrawingReader()
  const game: Game = {
    goal: about.goal,
    restart: () => program.restart(),
    step: (inputs) => program.step(inputs),
    drawing: () => readDrawing(program.ask('drawing'), reader),
    status: () => program.status(),
  }
  new Shell(game, about, new Viewer(readDrawing(program.ask('scenery'))))
})
