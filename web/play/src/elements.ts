/** Makes an element. A string among its children is always text, and never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag)
  made.className = className
  made.append(...children)
  return made
}

export function button(className: string, text: string, onClick: () => void): HTMLButtonElement {
  const made = element('button', className, text)
  made.addEventListener('click', onClick)
  return made
}

/** Runs a page, and shows why if it cannot start, as when the browser has no WebGL. */
export function startPage(start: () => Promise<void>): void {
  start().catch((error: unknown) => {
    const card = element('div', 'card', element('h1', '', 'This page cannot start'), element('p', '', String(error)))
    document.body.append(element('div', 'veil', card))
    reportError(error)
  })
}
