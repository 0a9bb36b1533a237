import { element } from '../elements.js'

export interface Finding {
  fails: boolean
  message: string
  why: string
  remedy: string
  /** A file's name and a line's number. */
  line?: string
  time?: number
  /** `lines` holds the two ends of each line that shows its extent, or the way to it. */
  spot?: { at: number[]; size: number; lines: number[] }
}

/** The first finding starts open. */
export function findingList(findings: Finding[], onVisit: (finding: Finding) => void): HTMLElement {
  const items = findings.map((finding, i) => {
    const { fails, message, why, remedy, line } = finding
    const summary = element('summary', '', message)
    summary.addEventListener('click', () => onVisit(finding))
    const texts = [why, remedy && `To fix it: ${remedy}`, line && `See ${line}`].filter((text) => !!text)
    const item = element(
      'details',
      fails ? 'failure' : 'warning',
      summary,
      ...texts.map((text) => element('p', '', text ?? '')),
    )
    item.setAttribute('name', 'finding')
    item.open = i === 0
    return item
  })
  return element('div', 'findings', ...(items.length > 0 ? items : [element('p', '', 'This run has no findings.')]))
}
