// The older cannon.js, in a worker.
import { run } from './loop.js'

const CASE = 'creep_stack'
const SCALE = 1

const worker = new Worker(new URL('./worker_physics.js', import.meta.url), { type: 'module' })
worker.postMessage([CASE, SCALE])
run(() => worker.postMessage([]))
