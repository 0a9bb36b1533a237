import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { buildSync } from 'esbuild'
import { connect } from '../dist/node.js'

const client = fileURLToPath(new URL('..', import.meta.url))

async function until(holds) {
  for (let tries = 0; !holds(); tries++) await (tries < 3000 ? sleep(10) : assert.fail(`never: ${holds}`))
}

async function listen(port = 0) {
  const sockets = []
  const heard = []
  const server = createServer((socket) => {
    sockets.push(socket.on('error', () => {}))
    createInterface(socket).on('line', (line) => heard.push(JSON.parse(line)))
  })
  await once(server.listen(port, '127.0.0.1').unref(), 'listening')
  port = server.address().port
  return {
    port,
    url: `ws://127.0.0.1:${port}`,
    sockets,
    rows: () => heard.filter(Array.isArray),
    last: (type) => heard.findLast((message) => message.type === type),
    send: (order) => sockets.at(-1).write((typeof order === 'string' ? order : JSON.stringify(order)) + '\n'),
    close: () => (sockets.forEach((socket) => socket.destroy()), server.close()),
  }
}

test('it tunes a plain object in place, and flattens frames', async (t) => {
  const editor = await listen()
  t.after(editor.close)
  const constants = { jump: { speed: 6 } }
  const link = connect('plain', { url: editor.url })
  assert.equal(link.tune(constants), constants)
  const described = link.tune(Object.freeze({ grip: { value: 1, max: 2 } }))
  link.frame({ at: { x: 1, y: NaN }, state: 'air' }, 0.5)
  await until(() => editor.rows().length)
  assert.deepEqual(editor.last('channels').names, ['at.x', 'at.y', 'state'])
  assert.deepEqual(editor.rows(), [[0.5, 1, 'NaN', 'air']])
  editor.send({ type: 'set', values: { 'jump.speed': 7, grip: 1.5, '__proto__.bad': 1 } })
  await until(() => constants.jump.speed === 7)
  assert.equal(described.grip, 1.5)
  assert.equal({}.bad, undefined)
})

test('mounted twice, it has one connection, and the second mount has the tuned values', async (t) => {
  const editor = await listen()
  t.after(editor.close)
  const calls = []
  const mount = (name) => connect('twice', { url: editor.url, actions: { go: () => calls.push(name) } })
  const first = mount('first')
  const old = first.tune({ grip: 1 })
  await until(() => editor.last('declare'))
  editor.send({ type: 'set', values: { grip: 3 } })
  await until(() => old.grip === 3)
  first.close()
  assert.equal(mount('second').tune({ grip: 1 }).grip, 3)
  editor.send({ type: 'action', name: 'go' })
  await until(() => calls.length)
  assert.deepEqual(calls, ['second'])
  assert.equal(editor.sockets.length, 1)
})

test('it steps when told, and goes on when the editor goes and comes back', async (t) => {
  const editor = await listen()
  const link = connect('steps', { url: editor.url, step: (dt) => link.frame({ lift: link.input('lift', 0) }, dt) })
  link.profile('road', { spacing: 1, grade: [0, 1] })
  await until(() => link.connected && editor.sockets.length)
  editor.send({ type: 'pause', paused: true })
  editor.send({ type: 'input', name: 'lift', value: 1 })
  editor.send({ type: 'step', count: 2, dt: 0.25 })
  await until(() => editor.last('done'))
  assert.deepEqual(editor.rows().flat(), [0.25, 1, 0.5, 1])
  assert.ok(link.paused)
  editor.close()
  await until(() => !link.paused)
  assert.equal(link.input('lift', 0), 0)
  const again = await listen(editor.port)
  t.after(again.close)
  await until(() => again.last('profile') && again.last('declare'))
})

test('with no editor it keeps nothing, draws nothing and never throws', async (t) => {
  const editor = await listen()
  editor.close()
  t.mock.method(console, 'error', () => {})
  const link = connect('alone', { url: editor.url })
  const { channel } = globalThis.__shakedown.hubs.get(`${editor.url}alone`)
  await until(() => !channel.isWanted)
  link.frame(new Proxy({}, { ownKeys: () => assert.fail('it was read') }))
  link.draw(() => assert.fail('it drew'))
  assert.equal(console.error.mock.callCount(), 0)
  for (const call of ['tune', 'frame', 'event', 'profile', 'particles', 'wheels', 'scenery']) link[call](null)
  assert.equal(connect('nowhere', { url: 'not an address' }).connected, false)
})

test('frames that cannot leave are dropped, and counted', async (t) => {
  const editor = await listen()
  t.after(editor.close)
  const link = connect('flood', { url: editor.url })
  await until(() => link.connected)
  const frame = { word: 'x'.repeat(10000) }
  let sent = 0
  for (; sent < 4000; sent++) link.frame(frame, 1)
  await until(() => (link.frame(frame, 1), sent++, editor.last('dropped')))
  assert.ok(editor.last('dropped').frames > 1000)
  await until(() => editor.rows().length + editor.last('dropped').frames === sent)
})

test('it is under 5 kB gzipped, and nothing in production', () => {
  const bundled = (conditions) =>
    buildSync({
      stdin: { contents: "export * from 'shakedown-client'", resolveDir: client },
      bundle: true,
      minify: true,
      write: false,
      format: 'esm',
      conditions,
    }).outputFiles[0].text
  assert.ok(gzipSync(bundled([])).length < 5000)
  assert.match(bundled([]), /WebSocket/)
  assert.doesNotMatch(bundled(['production']), /WebSocket/)
})

test('its tarball installs alone, with types', (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'client-'))
  t.after(() => rmSync(folder, { recursive: true }))
  const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: 'utf8', stdio: 'pipe' })
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}')
  run('npm', 'pack', '--ignore-scripts', client)
  run('npm', 'install', '--offline', '--no-audit', './shakedown-client-0.1.0.tgz')
  assert.deepEqual(readdirSync(join(folder, 'node_modules')), ['.package-lock.json', 'shakedown-client'])
  writeFileSync(
    join(folder, 'game.ts'),
    `import { connect } from 'shakedown-client'
     const grip: number = connect('typed', { url: 'none' }).tune({ grip: { value: 2, max: 3 } }).grip
     console.log(grip)`,
  )
  run(join(client, '../node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', '--skipLibCheck', 'game.ts')
  assert.equal(run('node', 'game.js'), '2\n')
})
