// Runs in a worker thread, and interrupts a game that has hung, so that the error can name the game's line.
import { Session } from 'node:inspector'
import { workerData } from 'node:worker_threads'

/** `pulse` is 0 while the host waits for an order, and changes with each step. */
const { pulse, seconds } = workerData as { pulse: Int32Array; seconds: number }
const never = new Int32Array(new SharedArrayBuffer(4))
const looks = 4

for (let last = 0, still = 0; still < looks;) {
  Atomics.wait(pulse, 0, 0)
  Atomics.wait(never, 0, 0, (seconds * 1000) / looks)
  const now = Atomics.load(pulse, 0)
  still = now !== 0 && now === last ? still + 1 : 0
  last = now
}
const session = new Session()
session.connectToMainThread()
session.post('Runtime.evaluate', { expression: '__shakedownHang()' })
Atomics.wait(never, 0, 0)
