// For each line, which is a number of seconds: runs the example in a plain loop, and prints how long that took.
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { buildSync } from 'esbuild'

const [bundle] = buildSync({
  stdin: {
    contents: "export * from './game'; export * from './tuning'",
    resolveDir: fileURLToPath(new URL('../example/src', import.meta.url)),
  },
  bundle: true,
  write: false,
  format: 'esm',
}).outputFiles
const { create, tuning } = await import(`data:text/javascript,${encodeURIComponent(bundle.text)}`)

function collect(values, columns) {
  for (const name in values)
    if (typeof values[name] === 'object') collect(values[name], (columns[name] ??= {}))
    else (columns[name] ??= []).push(values[name])
}

for await (const seconds of createInterface(process.stdin)) {
  const began = performance.now()
  const game = create(tuning, 0, { event() {} })
  const columns = {}
  for (let step = 0; step < seconds * 120; step++) collect(game.step(1 / 120, {}), columns)
  console.log((performance.now() - began) / 1000)
}
