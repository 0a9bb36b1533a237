// Guesses from the words around a constant whether it affects motion. It only orders the list of constants.
import type { Form } from './inline_constants.js'

/** The relevance of a value that the game changes as it runs. runner/sources/browser/browser_source.cpp has the same number. */
export const stateRelevance = -100

const motionWords =
  /\b(gravit|speed|vel|v[xyz]\b|d[xy]\b|maxd[xy]|acc?el|decel|jump|hop\b|impulse|force|thrust|push|power|torque|fric|drag\b|damp|bounc|restitu|mass|densit|stiff|spring|suspens|steer|turn|brak|boost|grip|slip|centrifug|walk|run\b|dash|move|fall|slope|snap|sleep|solver|iterations|substep|step|physic|body|bodies|collid|wheel|engine)/
const displayWords =
  /\b(colou?r|rgba?|alpha|opacity|font|text|shadow|light|fog|fov|camera|render|draw|paint|fill|stroke|ctx|pen|context|canvas|style|audio|sound|volume|music|anim|texture|geometry|mesh|sky|hud|gui|ui|menu|stats|fps|keys?\b|keycode|clear|svg|particle)/

/** Returns the lower-case words of code, as in `top speed` for `TOP_SPEED` or `topSpeed`. */
const wordsOf = (code: string): string =>
  code
    .slice(0, 300)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^A-Za-z]+/g, ' ')
    .toLowerCase()

/** Above 0 if it is likely to affect motion. `lines` are its own line, and those that use it by name. */
export function relevanceOf(names: string[], form: Form, lines: string[]): number {
  const weight = { named: 6, argument: 4, operand: 1 }[form]
  const own = wordsOf(names.slice(-2).join(' '))
  const isOfSlider = names.length > 1 && /^(min|max|step)$/.test(names.at(-1) ?? '') // As in a game's own debug panel.
  if (isOfSlider || displayWords.test(wordsOf(names.join(' ')))) return weight - 20
  if (motionWords.test(own)) return 10 + weight + (form === 'named' && names.length === 1 ? 2 : 0)
  const isInMotion = lines.map(wordsOf).some((words) => motionWords.test(words) && !displayWords.test(words))
  return isInMotion ? weight + (names.length === 1 ? 2 : 0) : weight - 6
}
