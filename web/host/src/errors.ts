// Turns an exception from a game into an error message with a file and line in the game's own source.
import { scriptName, type Bundle } from './bundle.js'
import { Complaint } from './complaint.js'

const ofPages =
  /^(window|document|self|navigator|location|(local|session)Storage|(request|cancel)AnimationFrame|(add|remove)EventListener|inner(Width|Height)|devicePixelRatio|Image|Audio(Context)?|HTML\w+|XMLHttpRequest|\w+Observer|OffscreenCanvas|Worker|alert|matchMedia) is not defined$/

export function errorMessage(thrown: unknown, bundle: Bundle | undefined): object {
  if (thrown instanceof Complaint && thrown.file)
    return { type: 'error', message: thrown.message, file: thrown.file, line: thrown.line }
  const error = thrown instanceof Error ? thrown : undefined
  const places = [...(error?.stack ?? '').matchAll(new RegExp(`${scriptName}:(\\d+):(\\d+)`, 'g'))].flatMap(
    ([, line, column]) => bundle?.placeOf(Number(line), Number(column)) ?? [],
  )
  const ofPage = error instanceof ReferenceError ? ofPages.exec(error.message)?.[1] : undefined
  const message = ofPage
    ? `\`${ofPage}\` belongs to the DOM, and a game's module runs with no page; move that code to a file that the module does not import, or use \`page:\``
    : error instanceof Complaint
      ? error.message
      : `the game threw ${String(thrown)}`
  const place = places.find(({ file }) => !file.includes('/node_modules/')) ?? places[0]
  return { type: 'error', message: message.slice(0, 1000), ...place }
}
