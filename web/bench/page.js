// The page's side of tests/bench/game_bench.cpp.
import { connect } from '../client/dist/index.js'

const url = globalThis.editor
const values = Object.fromEntries(Array.from({ length: 50 }, (_, i) => [`channel${i}`, 0.5]))
const names = Object.keys(values)
let steps = 0
let arrived = NaN
let send

function advance() {
  steps++
  names.forEach((name, i) => (values[name] = Math.sin(steps / 50 + i)))
}

globalThis.bench = {
  /** From `performance.now` to the system's clock, found as that ticks. */
  clockOffset() {
    const before = Date.now()
    while (Date.now() === before);
    arrived = NaN
    return (before + 1 - performance.now()) / 1000
  },
  arrival: () => arrived / 1000,

  play() {
    const link = connect('bench', { url })
    link.tune({ gravity: { value: 9.81, min: 0, max: 30 } }, () => (arrived = performance.now()))
    setInterval(() => (advance(), link.frame(values, 1 / 60)), 1000 / 60)
  },
  openBare() {
    new WebSocket(url).onmessage = () => (arrived = performance.now())
  },

  prepare(how) {
    if (how === 'bare') {
      const socket = new WebSocket(url)
      socket.onopen = () => socket.send('{"type":"hello","protocol":1}')
      send = () => socket.send(JSON.stringify(values))
    } else {
      const link = connect('bench', { url })
      send = () => link.frame(values, 1 / 60)
    }
  },
  /** Each frame has new numbers and a message of its own. Making the numbers is timed apart, and taken off. */
  async secondsPerFrame(frames = 200) {
    const time = async (work) => {
      const began = performance.now()
      for (let i = 0; i < frames; i++) await (advance(), work())
      return (performance.now() - began) / 1000 / frames
    }
    const idle = await time(() => {})
    return Math.max((await time(send)) - idle, 0)
  },
}
