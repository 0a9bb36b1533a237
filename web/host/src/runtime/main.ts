// The runtime that the page host puts ahead of a page's own scripts, and of each of its workers'. It makes a run depend
// only on the page's files, the constants, the seed, the display rate and the input.
import type { RunPlan } from '../page/types.js'
import { Clock } from './clock.js'
import { drawOnlyPictures, skipDrawing, skipPrinting } from './drawing.js'
import { installHooks } from './hooks.js'
import { holdLoads } from './loads.js'
import { followPage, holdMessages } from './messages.js'
import { define, isWorker } from './native.js'
import { watchForErrors } from './notes.js'
import { inTurn } from './pending.js'
import { Run } from './run.js'
import { closeSockets, fixSurroundings } from './surroundings.js'
import { watchForEngines } from './world/engines.js'
import { Recorder } from './world/recorder.js'

function start(plan: RunPlan): void {
  installHooks(plan.constants, plan.liveFrom !== undefined)
  define(globalThis, '__sdImport', (module: Promise<unknown>) =>
    isWorker || top === self ? inTurn('a script', module) : module,
  )
  if (!isWorker && (top !== self || location.protocol === 'about:')) return
  const clock = new Clock(plan.seed)
  watchForErrors()
  holdLoads()
  holdMessages(clock)
  closeSockets()
  watchForEngines(plan.skipsWarmUp ?? false)
  Recorder.now = () => clock.now
  if (plan.liveFrom === undefined) skipPrinting()
  if (isWorker) return followPage(clock)
  fixSurroundings(plan)
  const run = new Run(plan, clock)
  if (!plan.draws && plan.isPhotographed) drawOnlyPictures(() => run.isNearPause)
  else if (!plan.draws) skipDrawing()
  define(globalThis, '__sdPage', run)
  // A page that uses the client gets its values and seed from here, and its frames become channels.
  const hubs = new Map<string, { frame(values: object): void }>()
  define(hubs, 'set', (name: string, hub: object) =>
    Map.prototype.set.call(
      hubs,
      name,
      Object.assign(hub, { frame: (values: object) => run.table.takeFromClient(values) }),
    ),
  )
  define(globalThis, '__shakedown', { values: plan.values, seed: plan.seed, hubs })
}

define(globalThis, '__sdStart', start)
