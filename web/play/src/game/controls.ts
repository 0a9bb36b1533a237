// Turns keys, the pointer and on-screen buttons into a game's inputs.
import { element } from '../elements.js'
import type { Viewer } from '../viewer/viewer.js'

/** Keys are named as in the editor: `Left`, `A`, `Space`. */
export interface Input {
  name: string
  raisingKeys: string[]
  loweringKeys: string[]
  pointer: '' | 'button' | 'x' | 'y'
  least: number
  most: number
}

const arrows: Record<string, string> = { Left: '◀', Right: '▶', Up: '▲', Down: '▼' }

/** By its place on the keyboard, so that WASD works in any layout. */
const nameOf = ({ code }: KeyboardEvent): string => code.replace(/^(Arrow|Key|Digit)/, '')

export class Controls {
  /** For a touch screen. The first input that goes sideways is under the left thumb, and the rest under the right. */
  readonly buttons = element('div', 'pads', element('div', ''), element('div', ''))
  readonly #inputs: Input[]
  readonly #held = new Set<string>()
  #pointer = { button: 0, x: 0, y: 0 }
  /** Each change, with its time in ms. A step takes only those from before it, whatever the display's rate. */
  #changes: { time: number; values: number[] }[] = []
  #values: number[]

  constructor(inputs: Input[], viewer: Viewer) {
    this.#inputs = inputs
    this.#values = inputs.map(() => 0)
    const keys = new Set(inputs.flatMap((input) => [...input.raisingKeys, ...input.loweringKeys]))
    for (const type of ['keydown', 'keyup'] as const)
      addEventListener(type, (event) => {
        if (!keys.has(nameOf(event)) || (type === 'keydown' && (event.ctrlKey || event.metaKey || event.repeat))) return
        event.preventDefault()
        this.#hold(nameOf(event), type === 'keydown')
      })
    addEventListener('blur', () => this.#held.forEach((key) => this.#hold(key, false)))
    if (inputs.some((input) => input.pointer)) this.#followPointer(viewer)
    inputs.forEach((input) => this.#addButtons(input))
  }

  /** The inputs at `time`, in ms. A tap that is shorter than a step still lasts for one. */
  at(time: number): number[] {
    const before = this.#values
    for (let next = this.#changes[0]; next && next.time <= time; next = this.#changes[0]) {
      const { values } = next
      const isUndone = (input: Input, i: number): boolean =>
        input.pointer !== 'x' && input.pointer !== 'y' && this.#values[i] !== before[i] && values[i] === before[i]
      if (this.#inputs.some(isUndone)) break
      this.#values = values
      this.#changes.shift()
    }
    return [...this.#values]
  }

  /** Forgets what was done while the game stood still, except for what is still held. */
  catchUp(): void {
    this.#values = this.#changes.pop()?.values ?? this.#values
    this.#changes = []
  }

  /** A row for each control, for the title screen. */
  legend(): HTMLElement {
    const rows = this.#inputs.flatMap(({ name, loweringKeys, raisingKeys, pointer }) => {
      const pairs = raisingKeys.flatMap((key, i) => [loweringKeys[i] ?? [], key].flat())
      const keys = pointer === 'button' ? ['Hold and drag'] : pairs.map((key) => arrows[key] ?? key)
      if (keys.length === 0) return []
      return [element('dt', '', ...keys.map((key) => element('kbd', '', key))), element('dd', '', name)]
    })
    return element('dl', 'legend', ...rows)
  }

  #hold(key: string, isDown: boolean): void {
    if (isDown) this.#held.add(key)
    else this.#held.delete(key)
    this.#note()
  }

  #note(): void {
    const amount = (keys: string[]): number => Number(keys.some((key) => this.#held.has(key)))
    const values = this.#inputs.map(({ pointer, raisingKeys, loweringKeys, least, most }) =>
      Math.min(Math.max(pointer ? this.#pointer[pointer] : amount(raisingKeys) - amount(loweringKeys), least), most),
    )
    this.#changes.push({ time: performance.now(), values })
  }

  #followPointer(viewer: Viewer): void {
    const follow = (event: PointerEvent): void => {
      const button = event.buttons & 1
      if (!event.isPrimary || (!button && !this.#pointer.button)) return
      const { x, y } = (button ? viewer.pointUnder(event) : null) ?? this.#pointer
      // Whole millimetres keep a saved play short. Adding 0 turns −0 into 0, as saving would.
      this.#pointer = { button, x: Math.round(x * 1000) / 1000 + 0, y: Math.round(y * 1000) / 1000 + 0 }
      this.#note()
    }
    viewer.element.addEventListener('pointerdown', follow)
    for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const) addEventListener(type, follow)
  }

  #addButtons({ name, loweringKeys: [lower], raisingKeys: [raise] }: Input): void {
    const side = this.buttons.children[lower === 'Left' ? 0 : 1]
    for (const key of [lower, raise].filter((each) => each !== undefined)) {
      const pad = element('button', lower ? 'arrow' : '', lower ? (arrows[key] ?? key) : name)
      pad.tabIndex = -1
      pad.addEventListener('pointerdown', () => this.#hold(key, true))
      for (const type of ['pointerup', 'pointercancel', 'pointerleave'])
        pad.addEventListener(type, () => this.#hold(key, false))
      pad.addEventListener('contextmenu', (event) => event.preventDefault())
      side?.append(pad)
    }
  }
}
