// Takes a live player's real input before the game can see it, and keeps it as changes of the controls.
import type { Change } from '../page/types.js'
import { mouseButtons } from './controls.js'
import { keyNamed } from './keys.js'

const hiddenEvents = (
  'keydown keyup keypress click dblclick auxclick contextmenu wheel blur focus visibilitychange pointerlockchange pointerlockerror resize ' +
  'gamepadconnected gamepaddisconnected touchstart touchmove touchend touchcancel pointercancel pointerrawupdate ' +
  ['down', 'up', 'move', 'over', 'out', 'enter', 'leave'].map((phase) => `pointer${phase} mouse${phase}`).join(' ')
).split(' ')

export class Player {
  /** The values that are waiting, by control. A button's are all kept, so that a tap within one frame is not lost. */
  readonly #waiting = new Map<string, number[]>()
  readonly #latest = new Map<string, number>()
  readonly #touchSlots: (number | undefined)[] = []
  readonly #gamepads = navigator.getGamepads.bind(navigator)
  readonly #isReallyLocked: () => boolean

  /** Make this before `Controls`, which replaces some of what it reads. */
  constructor() {
    const lock = Object.getOwnPropertyDescriptor(Document.prototype, 'pointerLockElement')
    this.#isReallyLocked = () => !!lock?.get?.call(document)
    const onEvent = (event: Event): void => {
      const isFieldFocus = /^(blur|focus)$/.test(event.type) && event.target !== window
      if (!event.isTrusted || isFieldFocus) return
      event.stopImmediatePropagation()
      const isBrowsers =
        event instanceof KeyboardEvent && (event.code === 'F12' || (event.ctrlKey && event.code === 'KeyQ'))
      if (event.cancelable && !isBrowsers && !event.type.startsWith('pointer')) event.preventDefault()
      this.#take(event)
    }
    for (const type of hiddenEvents) addEventListener(type, onEvent, { capture: true, passive: false })
  }

  /** Takes over from a replay that left the controls at `values`. Its buttons are released. */
  resume(values: Map<string, number>): void {
    this.#waiting.clear()
    for (const [name, value] of values) this.#latest.set(name, value)
    this.#releaseAll()
  }

  changesFor(step: number): Change[] {
    const pad = this.#gamepads().find(Boolean)
    pad?.axes.slice(0, 4).forEach((value, i) => this.#move(`pad.axis${i}`, Math.round(value * 100) / 100))
    pad?.buttons.slice(0, 17).forEach(({ value }, i) => this.#move(`pad.button${i}`, Math.round(value * 100) / 100))
    return [...this.#waiting].flatMap(([name, values]): Change[] =>
      values.splice(0, 1).map((value) => [step, name, value]),
    )
  }

  #move(name: string, value: number): void {
    if ((this.#latest.get(name) ?? 0) !== value) this.#waiting.set(name, [value])
    this.#latest.set(name, value)
  }

  #switch(name: string, isDown: boolean): void {
    if ((this.#latest.get(name) ?? 0) !== Number(isDown))
      this.#waiting.set(name, [...(this.#waiting.get(name) ?? []), Number(isDown)])
    this.#latest.set(name, Number(isDown))
  }

  #add(name: string, amount: number): void {
    this.#move(name, (this.#latest.get(name) ?? 0) + Math.round(amount))
  }

  #releaseAll(): void {
    for (const name of this.#latest.keys())
      if (keyNamed(name) || mouseButtons.includes(name) || name.endsWith('.down')) this.#switch(name, false)
  }

  #take(event: Event): void {
    if (event instanceof KeyboardEvent) this.#takeKey(event)
    else if (event instanceof WheelEvent) this.#add('wheel', event.deltaY)
    else if (event instanceof PointerEvent && event.pointerType === 'touch') this.#takeTouch(event)
    else if (event instanceof MouseEvent && /^mouse(move|down|up)$/.test(event.type)) {
      if (this.#isReallyLocked()) {
        this.#add('look.x', event.movementX)
        this.#add('look.y', event.movementY)
      } else {
        this.#move('mouse.x', Math.round(event.clientX))
        this.#move('mouse.y', Math.round(event.clientY))
      }
      const button = mouseButtons[event.button]
      if (button && event.type !== 'mousemove') this.#switch(button, event.type === 'mousedown')
    } else if (event.type === 'blur')
      this.#releaseAll() // The releases will go to another window.
    else if (event.type === 'pointerlockchange' && !this.#isReallyLocked())
      for (const isDown of [true, false]) this.#switch('unlock', isDown)
  }

  #takeKey({ type, code, key }: KeyboardEvent): void {
    const usual = keyNamed(code)
    const letter = key.toLowerCase()
    if (!usual || type === 'keypress') return
    if (type === 'keydown')
      this.#switch(/^\p{L}$/u.test(letter) && letter !== usual.key ? `${code}/${letter}` : code, true)
    else for (const name of this.#latest.keys()) if (name.split('/')[0] === code) this.#switch(name, false)
  }

  #takeTouch({ type, pointerId, clientX, clientY }: PointerEvent): void {
    const slot = [0, 1, 2, 3].find(
      (each) => this.#touchSlots[each] === (type === 'pointerdown' ? undefined : pointerId),
    )
    if (slot === undefined || !/^pointer(down|move|up|cancel)$/.test(type)) return
    const isDown = /down|move/.test(type)
    this.#touchSlots[slot] = isDown ? pointerId : undefined
    this.#move(`touch${slot}.x`, Math.round(clientX))
    this.#move(`touch${slot}.y`, Math.round(clientY))
    this.#switch(`touch${slot}.down`, isDown)
  }
}
