// What each key gives on a US keyboard, by its `KeyboardEvent.code`.

const named: Record<string, [key: string, keyCode: number]> = {
  Space: [' ', 32],
  Enter: ['Enter', 13],
  NumpadEnter: ['Enter', 13],
  Escape: ['Escape', 27],
  Tab: ['Tab', 9],
  Backspace: ['Backspace', 8],
  ArrowLeft: ['ArrowLeft', 37],
  ArrowUp: ['ArrowUp', 38],
  ArrowRight: ['ArrowRight', 39],
  ArrowDown: ['ArrowDown', 40],
  ShiftLeft: ['Shift', 16],
  ShiftRight: ['Shift', 16],
  ControlLeft: ['Control', 17],
  ControlRight: ['Control', 17],
  AltLeft: ['Alt', 18],
  AltRight: ['Alt', 18],
  CapsLock: ['CapsLock', 20],
  PageUp: ['PageUp', 33],
  PageDown: ['PageDown', 34],
  End: ['End', 35],
  Home: ['Home', 36],
  Insert: ['Insert', 45],
  Delete: ['Delete', 46],
  NumpadAdd: ['+', 107],
  NumpadSubtract: ['-', 109],
  Semicolon: [';', 186],
  Equal: ['=', 187],
  Comma: [',', 188],
  Minus: ['-', 189],
  Period: ['.', 190],
  Slash: ['/', 191],
  Backquote: ['`', 192],
  BracketLeft: ['[', 219],
  Backslash: ['\\', 220],
  BracketRight: [']', 221],
  Quote: ["'", 222],
}

/** `name` is a code, or a code and the letter that the key types on another layout, as in `KeyQ/a`. */
export function keyNamed(name: string): { code: string; key: string; keyCode: number } | undefined {
  const [code = '', letter] = name.split('/')
  const [, family, mark = ''] = /^(Key(?=[A-Z]$)|Digit(?=\d$)|Numpad(?=\d$)|F(?=[1-9]$|1[0-2]$))(.*)/.exec(code) ?? []
  const [key, keyCode] =
    family === 'F'
      ? [code, 111 + Number(mark)]
      : family
        ? [mark.toLowerCase(), mark.charCodeAt(0) + (family === 'Numpad' ? 48 : 0)]
        : (named[code] ?? [])
  if (!key || !keyCode) return undefined
  return {
    code,
    key: letter ?? key,
    keyCode: letter && /^[a-z]$/.test(letter) ? letter.toUpperCase().charCodeAt(0) : keyCode,
  }
}
