// node flood.js URL SECONDS: a game that sends 200 channels at 1 kHz.
import { connect } from '../client/dist/node.js'

const [url, seconds] = process.argv.slice(2)
const link = connect('flood', { url })
const names = Array.from({ length: 200 }, (_, i) => `channel${i}`)
const values = {}
const began = performance.now()
let sent = 0

const timer = setInterval(() => {
  for (; sent < Math.min(performance.now() - began, seconds * 1000); sent++) {
    names.forEach((name, i) => (values[name] = Math.sin(sent / 700 + i)))
    link.frame(values, 0.001)
  }
  if (sent === seconds * 1000) clearInterval(timer)
}, 10)
