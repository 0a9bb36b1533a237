// Turns changes of the controls into the events that a game listens for. A live player's input comes this way too, so
// that a replay gives the game exactly what the player did.
import type { Change } from '../page/types.js'
import { keyNamed } from './keys.js'
import { define, defineGetter, wrap } from './native.js'
import { notes } from './notes.js'
import { later } from './pending.js'

export const mouseButtons = ['mouse.left', 'mouse.middle', 'mouse.right']
const buttonBits = [1, 4, 2]
const bubbling = { bubbles: true, cancelable: true, composed: true }

/** Returns where to click to start a game: a button that says so, or else the middle of the largest canvas. */
function startPoint(): number[] {
  const isInFront = (element: Element): boolean => {
    const front = document.elementFromPoint(...middleOf(element))
    return !!front && element.contains(front)
  }
  const labelled = [
    ...document.querySelectorAll(
      'button, a[href="#"], a:not([href]), [role=button], [onclick], input[type=button], [id^=start i], [id^=play i]',
    ),
  ].find(
    (element) =>
      /\b(start|play|begin|new game)\b/i.test(
        `${element.textContent} ${element.id} ${element.getAttribute('value')}`,
      ) && isInFront(element),
  )
  const [largest] = [...document.querySelectorAll('canvas')].sort(
    (a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight,
  )
  const target = labelled ?? (largest?.clientWidth ? largest : undefined)
  return target ? middleOf(target) : [innerWidth / 2, innerHeight / 2]
}

function middleOf(element: Element): [number, number] {
  const { left, right, top, bottom } = element.getBoundingClientRect()
  return [
    Math.round((Math.max(left, 0) + Math.min(right, innerWidth)) / 2),
    Math.round((Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2),
  ]
}

export class Controls {
  readonly values = new Map<string, number>()
  #locked: Element | null = null
  #hovered?: Element
  #pressed?: Element
  #hasGamepad = false
  readonly #touched = new Map<number, Element>()

  constructor(isLive: boolean) {
    const lock = (element: Element | null): void =>
      later(() => {
        this.#locked = element
        document.dispatchEvent(new Event('pointerlockchange', bubbling))
      })
    defineGetter(Document.prototype, 'pointerLockElement', () => this.#locked)
    wrap<Element>(Element.prototype, 'requestPointerLock', (original, element) => {
      if (isLive) (original() as Promise<void> | undefined)?.catch(() => {})
      lock(element)
      return Promise.resolve()
    })
    wrap(Document.prototype, 'exitPointerLock', (original) => {
      original()
      lock(null)
    })
    for (const name of ['setPointerCapture', 'releasePointerCapture']) define(Element.prototype, name, () => {})
    define(Navigator.prototype, 'getGamepads', () => [this.#hasGamepad ? this.#gamepad() : null, null, null, null])
  }

  /** Applies the changes of one step. Positions go first, so that a button acts where the pointer now is. */
  apply(changes: Change[]): void {
    const before = new Map(this.values)
    const moved = (name: string): number => this.#value(name) - (before.get(name) ?? 0)
    const isButton = (name: string): boolean => !/^(mouse\.[xy]|look\.|wheel|touch\d\.[xy]|pad\.)/.test(name)
    for (const [, name, value] of changes) if (!isButton(name)) this.values.set(name, value)
    if (moved('mouse.x') || moved('mouse.y') || moved('look.x') || moved('look.y')) {
      const lead = this.#locked || moved('look.x') || moved('look.y') ? 'look' : 'mouse'
      this.#point('move', { movementX: moved(`${lead}.x`), movementY: moved(`${lead}.y`) })
    }
    if (moved('wheel'))
      this.#target().dispatchEvent(new WheelEvent('wheel', { ...this.#mouse(), deltaY: moved('wheel') }))
    for (const id of this.#touched.keys()) if (moved(`touch${id}.x`) || moved(`touch${id}.y`)) this.#touch(id, 'move')
    if (!this.#hasGamepad && changes.some(([, name]) => name.startsWith('pad.'))) {
      this.#hasGamepad = true
      dispatchEvent(Object.defineProperty(new Event('gamepadconnected'), 'gamepad', { value: this.#gamepad() }))
    }
    for (const [, name, value] of [...changes].sort((a, b) => (a[1] < b[1] ? -1 : 1)))
      if (isButton(name)) this.#switch(name, value)
  }

  #value(name: string): number {
    return this.values.get(name) ?? 0
  }

  #switch(name: string, value: number): void {
    const isDown = value > 0
    if (name.startsWith('click ')) return isDown ? this.#click(name.slice('click '.length)) : undefined
    if (this.#value(name) > 0 === isDown) return
    this.values.set(name, value)
    if (mouseButtons.includes(name)) this.#press(mouseButtons.indexOf(name), isDown)
    else if (name.startsWith('touch')) this.#touch(Number(name[5]), isDown ? 'start' : 'end')
    else if (name === 'start') {
      if (isDown) this.#moveTo(startPoint())
      this.#switch('mouse.left', value)
    } else if (name === 'unlock') {
      if (isDown && this.#locked) document.exitPointerLock()
    } else this.#key(name, isDown)
  }

  #modifiers(): EventModifierInit {
    const isHeld = (key: string): boolean => this.#value(`${key}Left`) + this.#value(`${key}Right`) > 0
    return { ...bubbling, view: window, shiftKey: isHeld('Shift'), ctrlKey: isHeld('Control'), altKey: isHeld('Alt') }
  }

  #key(name: string, isDown: boolean): void {
    const about = keyNamed(name)
    if (!about) return
    const modifiers = this.#modifiers()
    const key = modifiers.shiftKey && about.key.length === 1 ? about.key.toUpperCase() : about.key
    const target = document.activeElement ?? document.documentElement
    const send = (type: string, keyCode: number, charCode = 0): boolean =>
      target.dispatchEvent(
        new KeyboardEvent(type, {
          ...modifiers,
          ...about,
          key,
          keyCode,
          charCode,
          which: keyCode,
          location:
            /Left$|Right$/.test(name) && !name.startsWith('Arrow') && key.length > 1
              ? name.endsWith('Left')
                ? 1
                : 2
              : 0,
        }),
      )
    if (!send(isDown ? 'keydown' : 'keyup', about.keyCode) || !isDown) return
    const typed = key === 'Enter' ? 13 : key.length === 1 ? key.charCodeAt(0) : 0
    if (typed && !send('keypress', typed, typed)) return
    // A browser types into a field only for real events.
    if (target.matches('input, textarea') && (key.length === 1 || key === 'Backspace'))
      document.execCommand(key.length === 1 ? 'insertText' : 'delete', false, key)
  }

  #mouse(): MouseEventInit {
    const [clientX, clientY] = [this.#value('mouse.x'), this.#value('mouse.y')]
    const buttons = mouseButtons.reduce((sum, name, i) => sum + (this.#value(name) > 0 ? (buttonBits[i] ?? 0) : 0), 0)
    return { ...this.#modifiers(), clientX, clientY, screenX: clientX, screenY: clientY, buttons }
  }

  #target(x = this.#value('mouse.x'), y = this.#value('mouse.y')): Element {
    return this.#locked ?? document.elementFromPoint(x, y) ?? document.documentElement
  }

  /** Sends a pointer event and its mouse event. Returns false if the game prevented the default. */
  #point(phase: string, more: MouseEventInit = {}, target = this.#target()): boolean {
    if (target !== this.#hovered && /^(move|down)$/.test(phase)) {
      const left = this.#hovered
      this.#hovered = target
      for (const [each, element] of [
        ['out', left],
        ['leave', left],
        ['over', target],
        ['enter', target],
      ] as const)
        if (element) this.#point(each, { bubbles: each.startsWith('o') }, element)
    }
    const init = { ...this.#mouse(), ...more }
    target.dispatchEvent(
      new PointerEvent(`pointer${phase}`, { button: -1, ...init, pointerId: 1, pointerType: 'mouse', isPrimary: true }),
    )
    return target.dispatchEvent(new MouseEvent(`mouse${phase}`, init))
  }

  #moveTo([x, y]: number[]): void {
    this.values.set('mouse.x', x ?? 0).set('mouse.y', y ?? 0)
    this.#point('move')
  }

  #press(button: number, isDown: boolean, target = this.#target()): void {
    const isUnprevented = this.#point(isDown ? 'down' : 'up', { button, detail: 1 }, target)
    if (isDown && isUnprevented)
      target.closest<HTMLElement>('input, textarea, [tabindex]')?.focus({ preventScroll: true })
    if (isDown) this.#pressed = target
    const pressed = this.#pressed
    const type = button === 2 ? (isDown ? 'contextmenu' : '') : button === 0 && !isDown ? 'click' : ''
    if (type && pressed)
      (target.contains(pressed) || this.#locked ? target : pressed).dispatchEvent(
        new PointerEvent(type, { ...this.#mouse(), button, detail: 1, pointerType: 'mouse' }),
      )
  }

  /** `where` is `X,Y` or a CSS selector. */
  #click(where: string): void {
    const point = /^[-\d.]+,[-\d.]+$/.test(where) ? where.split(',').map(Number) : undefined
    let element: Element | null = null
    try {
      element = point ? this.#target(...point) : document.querySelector(where)
    } catch {
      // It is not a selector, and so matches nothing.
    }
    if (!element) return void notes.missedClicks.push(where)
    this.#moveTo(point ?? middleOf(element))
    const front = this.#target()
    for (const value of [1, 0]) {
      this.values.set('mouse.left', value)
      this.#press(0, value > 0, element.contains(front) ? front : element)
    }
  }

  #touch(id: number, phase: 'start' | 'move' | 'end'): void {
    const pointOf = (each: number): { clientX: number; clientY: number } => ({
      clientX: this.#value(`touch${each}.x`),
      clientY: this.#value(`touch${each}.y`),
    })
    const touchOf = ([identifier, target]: [number, Element]): Touch => {
      const { clientX, clientY } = pointOf(identifier)
      return new Touch({
        identifier,
        target,
        clientX,
        clientY,
        pageX: clientX + scrollX,
        pageY: clientY + scrollY,
        screenX: clientX,
        screenY: clientY,
      })
    }
    const point = pointOf(id)
    const target = this.#touched.get(id) ?? this.#target(point.clientX, point.clientY)
    if (phase === 'end') this.#touched.delete(id)
    else this.#touched.set(id, target)
    const init = {
      ...this.#modifiers(),
      ...point,
      pointerId: id + 2,
      pointerType: 'touch',
      isPrimary: id === 0,
      buttons: phase === 'end' ? 0 : 1,
    }
    target.dispatchEvent(new PointerEvent(`pointer${{ start: 'down', move: 'move', end: 'up' }[phase]}`, init))
    const touches = [...this.#touched].map(touchOf)
    const event = new TouchEvent(`touch${phase}`, {
      ...this.#modifiers(),
      touches,
      targetTouches: touches,
      changedTouches: [touchOf([id, target])],
    })
    if (target.dispatchEvent(event) && phase === 'end') target.dispatchEvent(new PointerEvent('click', init))
  }

  #gamepad(): object {
    const valuesOf = (lead: string, length: number): number[] =>
      Array.from({ length }, (_, i) => this.#value(`pad.${lead}${i}`))
    const buttons = valuesOf('button', 17).map((value) => ({ value, pressed: value > 0.1, touched: value > 0 }))
    return {
      id: 'Gamepad (STANDARD GAMEPAD)',
      index: 0,
      connected: true,
      mapping: 'standard',
      timestamp: performance.now(),
      axes: valuesOf('axis', 4),
      buttons,
    }
  }
}
