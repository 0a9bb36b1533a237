import { connect } from 'shakedown-client'
import type { Tuning } from './constants'
import { create, events, inputs, units } from './game'
import { Hud } from './hud'
import { tuning as exported } from './tuning'
import { View } from './view'

const STEP = 1 / 120
const keys = new Set<string>()
const held = (...names: string[]): number => Number(names.some((name) => keys.has(name)))
const view = new View(document.querySelector('canvas') as HTMLCanvasElement)
const hud = new Hud()

const link = connect('soapbox', {
  inputs,
  units,
  events,
  step,
  restart: start,
  actions: { stop_dead: () => game.actions.stop_dead(), fill_the_crates: () => game.actions.fill_the_crates() },
})
let tuning: Tuning = link.tune(exported, retune)
let game: ReturnType<typeof create>
let isPlaying = false
let shownRoad: unknown

function retune(): void {
  game.race.retune(tuning)
  link.profile('road', game.profiles().road)
  if (shownRoad !== game.race.road) link.scenery((shapes) => game.scenery(shapes))
  shownRoad = game.race.road
}

function start(seed: number): void {
  const event = (name: string, fields?: object): void => {
    link.event(name, fields)
    hud.announce(name)
  }
  game = create(tuning, seed, { event })
  retune()
}

function step(dt: number): void {
  const input = {
    steer: link.input('steer', held('ArrowRight', 'KeyD') - held('ArrowLeft', 'KeyA')),
    brake: link.input('brake', held('ArrowDown', 'KeyS', 'Space')),
    autopilot: link.input('autopilot', !isPlaying),
  }
  link.frame(game.step(dt, input), dt)
}

let last = performance.now()
let owed = 0
function animate(now: number): void {
  const dt = Math.min(Math.max(now - last, 0) / 1000, 0.25)
  last = now
  for (owed += link.paused ? 0 : dt; owed >= STEP; owed -= STEP) step(STEP)
  link.draw((shapes) => game.draw(shapes))
  view.show(game.race, dt)
  hud.show(game.race, isPlaying, dt)
  requestAnimationFrame(animate)
}

addEventListener('keydown', ({ code }) => {
  keys.add(code)
  if (code !== 'Enter' && (isPlaying || !code.startsWith('Arrow'))) return
  isPlaying = true
  link.restarted()
  start(link.seed)
})
addEventListener('keyup', ({ code }) => keys.delete(code))
addEventListener('blur', () => keys.clear())

// An export arrives as a new module, and the race goes on with it.
import.meta.hot?.accept('./tuning', (module) => {
  if (module) tuning = link.tune(module.tuning as typeof exported, retune)
  retune()
})

start(link.seed)
requestAnimationFrame(animate)
