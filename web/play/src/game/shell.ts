// What every playable build has: a title, read-outs, a result, and a loop with a fixed step.
import { Vector3 } from 'three'
import type { Drawing } from '../drawing.js'
import { button, element } from '../elements.js'
import type { Viewer } from '../viewer/viewer.js'
import { Controls, type Input } from './controls.js'
import { SavedPlay } from './saved_play.js'
import './style.css'

export interface About {
  /** Steps a second. */
  rate: number
  inputs: Input[]
  scene: string
}
export interface Result {
  isWon: boolean
  title: string
  detail: string
  hash?: string
}
export interface Status {
  readouts: [label: string, text: string][]
  result?: Result
}
export interface Game {
  goal: string
  restart(): void
  /** The game may overrule `inputs`, by changing them. Returns false once it is over. */
  step(inputs: number[]): boolean
  /** `ahead` is the part of a step by which the display is past the last one. */
  drawing(ahead: number): Drawing
  status(): Status
}

/** In ms. After a longer gap between frames, the game slows down and does not jump. */
const longestGap = 250

export class Shell {
  readonly #game: Game
  readonly #about: About
  readonly #viewer: Viewer
  readonly #controls: Controls
  readonly #readouts = element('div', 'readouts')
  readonly #veil = element('div', 'veil')
  readonly #player = { position: new Vector3() }
  #play: SavedPlay
  #state: 'title' | 'playing' | 'paused' | 'over' = 'title'
  /** The time of the last step, on the page's clock. */
  #clock = 0

  constructor(game: Game, about: About, viewer: Viewer) {
    this.#game = game
    this.#about = about
    this.#viewer = viewer
    this.#controls = new Controls(about.inputs, viewer)
    this.#play = this.#newPlay()
    const pause = button('pause', 'II', () => this.#pause())
    pause.ariaLabel = 'Pause'
    document.body.append(viewer.element, this.#readouts, this.#controls.buttons, pause, this.#veil)
    addEventListener('keydown', ({ code, repeat }) => {
      const isStart = code === 'Enter' && !(document.activeElement instanceof HTMLButtonElement)
      if (repeat) return
      if (code === 'Escape' && this.#state === 'playing') this.#pause()
      else if (this.#state === 'paused' && (isStart || code === 'Escape')) this.#resume()
      else if (this.#state !== 'playing' && isStart) this.#restart()
    })
    addEventListener('resize', () => this.#draw(0))
    document.addEventListener('visibilitychange', () => this.#pause())
    this.#showCard('title', document.title, game.goal, this.#controls.legend(), [
      button('main', 'Play', () => this.#restart()),
    ])
    // The rest of the state is out of a debugger's reach.
    Object.assign(globalThis, { player: this.#player })
    Object.defineProperty(globalThis, 'playing', { enumerable: true, get: () => this.#state === 'playing' })
    this.#draw(0)
    requestAnimationFrame(this.#tick)
  }

  #newPlay(): SavedPlay {
    this.#game.restart()
    return new SavedPlay(
      this.#about.inputs.map(({ name }) => name),
      this.#about.rate,
    )
  }

  #restart(): void {
    if (this.#play.frame > 0) this.#play = this.#newPlay()
    this.#resume()
  }

  #resume(): void {
    this.#state = document.body.dataset.state = 'playing'
    this.#veil.replaceChildren()
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur()
    this.#controls.catchUp()
    this.#clock = performance.now()
  }

  #pause(): void {
    if (this.#state !== 'playing') return
    const actions = [
      button('main', 'Go on', () => this.#resume()),
      button('', 'Restart', () => this.#restart()),
      this.#saveButton(),
    ]
    this.#showCard('paused', 'Paused', this.#game.goal, this.#controls.legend(), actions)
  }

  #end({ isWon, title, detail, hash }: Result): void {
    const actions = [button('main', 'Play again', () => this.#restart()), this.#saveButton()]
    this.#showCard('over', title, detail, element('small', '', hash ? `Hash ${hash}` : ''), actions)
    this.#veil.firstElementChild?.classList.toggle('won', isWon)
  }

  #saveButton(): HTMLElement {
    return button('', 'Save this play', () => this.#play.download(this.#about.scene))
  }

  #showCard(state: 'title' | 'paused' | 'over', title: string, text: string, extra: Node, actions: Node[]): void {
    this.#state = document.body.dataset.state = state
    const parts = [element('h1', '', title), element('p', '', text), extra, element('div', 'actions', ...actions)]
    this.#veil.replaceChildren(element('div', 'card', ...parts))
  }

  readonly #tick = (now: number): void => {
    requestAnimationFrame(this.#tick)
    if (this.#state !== 'playing') return
    const step = 1000 / this.#about.rate
    this.#clock = Math.max(this.#clock, now - longestGap)
    let goesOn = true
    while (goesOn && this.#clock + step <= now + 1e-3) {
      const inputs = this.#controls.at(this.#clock + step / 2)
      this.#clock += step
      goesOn = this.#game.step(inputs)
      this.#play.add(inputs)
    }
    const { result } = this.#draw(goesOn ? Math.max(now - this.#clock, 0) / step : 1)
    if (result) this.#end(result)
  }

  #draw(ahead: number): Status {
    const drawing = this.#game.drawing(ahead)
    this.#viewer.draw(drawing)
    this.#player.position.copy(drawing.subject.position)
    const status = this.#game.status()
    this.#readouts.replaceChildren(
      ...status.readouts.map(([label, text]) =>
        element('div', '', element('small', '', label), element('b', '', text)),
      ),
    )
    return status
  }
}
