// Opens a page from the disk in Chromium, with no network and on a clock of our own, and prints what each step gave.
// Usage: node visit.js PAGE STEPS [OPTIONS], where both are JSON. A step is a name in `actions`, and its arguments.
import { execSync } from 'node:child_process'
import { existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import puppeteer from 'puppeteer-core'

const [file, steps, options = '{}'] = process.argv.slice(2)
const { width = 1280, height = 720, isPhone = false, hertz = 60 } = JSON.parse(options)

/** Runs in the page. Only the last frame of an advance is drawn, as software WebGL is slow. */
function takeOverTheClock(hertz) {
  let [frames, requests, isDrawn] = [0, new Map(), true]
  let count = 0
  performance.now = () => (1000 * frames) / hertz
  globalThis.requestAnimationFrame = (callback) => (requests.set(++count, callback), count)
  globalThis.cancelAnimationFrame = (id) => requests.delete(id)
  for (const name of ['clear', 'drawArrays', 'drawElements', 'drawElementsInstanced']) {
    const draw = WebGL2RenderingContext.prototype[name]
    WebGL2RenderingContext.prototype[name] = function (...given) {
      if (isDrawn) draw.apply(this, given)
    }
  }
  globalThis.__THREE_DEVTOOLS__ = new EventTarget()
  globalThis.__THREE_DEVTOOLS__.addEventListener(
    'observe',
    ({ detail }) => detail.isScene && (globalThis.scene = detail),
  )
  globalThis.advance = (seconds, draws = true) => {
    for (let left = Math.round(seconds * hertz); left > 0; left--) {
      const due = requests
      ;[frames, requests, isDrawn] = [frames + 1, new Map(), draws && left === 1]
      due.forEach((callback) => callback(performance.now()))
    }
    if (document.body.dataset.state === 'over') dispatchEvent(new Event('resize'))
  }
}

/** Runs in the page. Drives along the route by the keys, as a careful player would, until the game ends. */
async function driveTheRoute(mostSeconds) {
  const packed = Uint8Array.from(atob(document.getElementById('about').textContent), (c) => c.charCodeAt(0))
  const { route } = await new Response(
    new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate')),
  ).json()
  const hold = (code, isDown) => dispatchEvent(new KeyboardEvent(isDown ? 'keydown' : 'keyup', { code }))
  const pointAt = (index) => route[Math.min(Math.round(index), route.length - 1)]
  for (let time = 0, reached = 0; time < mostSeconds && document.body.dataset.state === 'playing'; time += 0.05) {
    const [fx, , fz, , , , , , , , , , x, , z] = globalThis.scene.getObjectByName('car').matrix.elements
    const speed = parseFloat(document.querySelector('.readouts b').textContent) / 3.6
    const away = (index) => Math.hypot(pointAt(index)[0] - x, pointAt(index)[2] - z)
    while (away(reached + 1) < away(reached)) reached++
    const angleTo = (index) => {
      const [dx, dz] = [pointAt(index)[0] - x, pointAt(index)[2] - z]
      return Math.atan2(fx * dz - fz * dx, fx * dx + fz * dz)
    }
    const turn = angleTo(reached + 2 + speed / 10)
    const wanted = Math.abs(angleTo(reached + 2 + speed / 2)) > 0.2 ? 11 : 30
    hold('KeyD', turn > 0.03)
    hold('KeyA', turn < -0.03)
    hold('KeyW', speed < wanted)
    hold('KeyB', speed > wanted + 2)
    globalThis.advance(0.05, false)
  }
}

const browser = await puppeteer.launch({
  executablePath: execSync('command -v chromium-headless-shell').toString().trim(),
  headless: 'shell',
  pipe: true,
  args: ['--no-sandbox', '--enable-unsafe-swiftshader'],
})
const page = await browser.newPage()
const report = { errors: [], requests: [], results: [] }
page.on('pageerror', (error) => report.errors.push(error.message))
page.on('console', (message) => message.type() === 'error' && report.errors.push(message.text()))
page.on('request', (request) => /^(data|blob):/.test(request.url()) || report.requests.push(request.url()))

const buttonWith = (text) => page.$(`button::-p-text(${JSON.stringify(text)})`)
const actions = {
  down: (key) => page.keyboard.down(key),
  up: (key) => page.keyboard.up(key),
  press: (key) => page.keyboard.press(key),
  click: async (text) => {
    const { x, y, width, height } = await (await buttonWith(text)).boundingBox()
    await page.mouse.click(x + width / 2, y + height / 2)
  },
  async touch(text) {
    const { x, y } = await (await buttonWith(text)).clickablePoint()
    await page.touchscreen.touchStart(x, y)
  },
  lift: () => page.touchscreen.touchEnd(),
  /** The place is in shares of the page's size. */
  async drag(x, y) {
    await page.mouse.move(x * width, y * height)
    await page.mouse.down()
  },
  drop: () => page.mouse.up(),
  advance: (seconds) => page.evaluate((seconds) => globalThis.advance(seconds), seconds),
  driveTheRoute: (mostSeconds) => page.evaluate(driveTheRoute, mostSeconds),
  text: (selector) => page.$eval(selector, (found) => found.innerText),
  evaluate: (code) => page.evaluate(code),
  shot: (path) => page.screenshot({ path }).then(() => {}),
  async save(path) {
    const downloadPath = mkdtempSync(join(dirname(path), 'download'))
    await (await page.createCDPSession()).send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath })
    await actions.click('Save this play')
    for (let tries = 0; tries < 400 && !existsSync(join(downloadPath, 'play.yaml')); tries++) await setTimeout(50)
    renameSync(join(downloadPath, 'play.yaml'), path)
    rmSync(downloadPath, { recursive: true })
  },
}

try {
  await page.setViewport({ width, height, isMobile: isPhone, hasTouch: isPhone })
  await page.setOfflineMode(true)
  await page.evaluateOnNewDocument(takeOverTheClock, hertz)
  const opened = performance.now()
  await page.goto(pathToFileURL(file).href)
  await page.waitForFunction(() => document.querySelector('.card, output:not(:empty)'), {
    polling: 10,
    timeout: 90_000,
  })
  report.startSeconds = (performance.now() - opened) / 1000
  for (const [name, ...given] of JSON.parse(steps)) {
    const result = await actions[name](...given)
    if (['text', 'evaluate'].includes(name)) report.results.push(result)
  }
} finally {
  console.log(JSON.stringify(report))
  await browser.close()
}
