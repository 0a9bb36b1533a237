// One browser tab, in which the page is loaded again for each run, with the runtime ahead of its scripts.
import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { Complaint } from '../complaint.js'
import { Chromium } from './chromium.js'
import type { Network } from './network.js'
import type { PageControls, RunPlan, SiteOptions } from './types.js'

const runtime = readFileSync(new URL('runtime.js', import.meta.url), 'utf8')
const ignore = (): void => {}

const startOf = (plan: RunPlan): string => `__sdStart(JSON.parse(${JSON.stringify(JSON.stringify(plan))}))`

/** The page has not answered, so one of its scripts is still running. */
export class Hang extends Error {}

function flagsFor({ isSeen, size }: SiteOptions, proxyPort: number): string[] {
  return [
    // Every request goes to our proxy, even one for this machine.
    `--proxy-server=127.0.0.1:${proxyPort}`,
    '--proxy-bypass-list=<-loopback>',
    '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
    '--webrtc-ip-handling-policy=disable_non_proxied_udp',
    '--autoplay-policy=no-user-gesture-required',
    '--disable-features=BackForwardCache,RenderDocument,Translate,HttpsUpgrades,LocalNetworkAccessChecks,OptimizationHints,MediaRouter',
    '--disable-ipc-flooding-protection',
    '--disable-renderer-backgrounding',
    '--disable-backgrounding-occluded-windows',
    '--allow-pre-commit-input',
    '--disable-hang-monitor',
    '--disable-extensions',
    '--no-default-browser-check',
    '--password-store=basic',
    `--window-size=${size.join()}`,
    // `--test-type` hides the bar that warns of our flags, which would cover part of the game.
    ...(isSeen ? ['--test-type', '--app=data:text/html,'] : ['--headless', '--mute-audio', 'about:blank']),
  ]
}

export class Tab {
  /** True once the user has closed the window. */
  isClosed = false
  readonly #browser: Chromium
  /** The sessions of the workers that have not started yet. */
  readonly #workers = new Set<string>()
  /** The address of each script of a debugged page, by its id. */
  readonly #scripts = new Map<string, string>()
  #session = ''
  #target = ''
  #planScript?: string
  #plan?: RunPlan
  #crash?: (error: Error) => void

  private constructor(
    private readonly options: SiteOptions,
    private readonly url: URL,
    proxyPort: number,
    profile: string,
  ) {
    const [browser = '', ...flags] = options.browser
    const program = (!options.isSeen && options.headlessShell) || browser
    this.#browser = new Chromium([program, ...flags, ...flagsFor(options, proxyPort)], profile)
  }

  static async open(options: SiteOptions, url: URL, network: Network, profile: string): Promise<Tab> {
    const tab = new Tab(options, url, await network.listen(), profile)
    const browser = tab.#browser
    // Our proxy cannot read what is encrypted, so those requests are taken inside the browser.
    browser.on('Fetch.requestPaused', ({ requestId, request }) => {
      const headers = Object.fromEntries(
        Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]),
      )
      const body = Buffer.concat(request.postDataEntries?.map(({ bytes }) => Buffer.from(bytes ?? '', 'base64')) ?? [])
      network
        .answer({ method: request.method, url: new URL(request.url), headers, body })
        .catch(() => undefined)
        .then((reply) =>
          reply
            ? browser.send('Fetch.fulfillRequest', {
                requestId,
                responseCode: reply.status,
                responseHeaders: Object.entries(reply.headers).map(([name, value]) => ({ name, value })),
                body: reply.body.toString('base64'),
              })
            : browser.send('Fetch.failRequest', { requestId, errorReason: 'InternetDisconnected' }),
        )
        .catch(ignore)
    })
    browser.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
      if (targetInfo.type === 'worker') tab.#prepareWorker(sessionId)
    })
    browser.on('Debugger.paused', (_, session = '') => {
      if (tab.#workers.delete(session)) tab.#startWorker(session).catch(ignore)
    })
    browser.on('Inspector.targetCrashed', () =>
      tab.#crash?.(new Complaint('the page crashed the browser, perhaps by using up its memory')),
    )
    browser.on('Target.detachedFromTarget', ({ sessionId }) => {
      if (sessionId !== tab.#session) return
      tab.isClosed = true
      tab.#crash?.(new Complaint('the page was closed'))
    })
    await tab.#attach()
    return tab
  }

  get hasEnded(): boolean {
    return this.isClosed || !!this.#browser.ending
  }

  /** Loads the page again. With `isDebugged`, `stackOfHang` works, but the page runs more slowly. */
  async load(plan: RunPlan, { clearsData = false, clearsCache = false, isDebugged = false } = {}): Promise<void> {
    const send: Chromium['send'] = (method, params) => this.#browser.send(method, params, this.#session)
    this.#plan = plan
    const source = startOf(plan)
    const [{ identifier }] = await Promise.all([
      send('Page.addScriptToEvaluateOnNewDocument', { source }),
      this.#planScript && send('Page.removeScriptToEvaluateOnNewDocument', { identifier: this.#planScript }),
      isDebugged && send('Debugger.enable', {}),
      clearsCache && send('Network.clearBrowserCache'),
      clearsData &&
        send('Storage.clearDataForOrigin', {
          origin: this.url.origin,
          storageTypes: 'cookies,indexeddb,cache_storage,file_systems',
        }),
    ])
    this.#planScript = identifier
    // Going to the same address again would only scroll, if the address has a fragment.
    if (this.url.hash) await send('Page.navigate', { url: 'about:blank' })
    const { errorText } = await send('Page.navigate', { url: this.url.href })
    if (errorText) throw new Complaint(`the page did not load (${errorText})`)
  }

  /** Calls a method of the runtime. Throws `Hang` if the page has not answered after `patience` seconds. */
  async call<Name extends 'advance' | 'summary' | 'retune' | 'stage'>(
    name: Name,
    argument: Parameters<PageControls[Name]>[0],
    patience: number,
  ): Promise<Awaited<ReturnType<PageControls[Name]>>> {
    const expression = `globalThis.__sdPage?.id === ${this.#plan?.id} ? __sdPage.${name}(${JSON.stringify(argument)}) : null`
    const evaluate = async (): Promise<unknown> => {
      for (const start = Date.now(); Date.now() - start < patience * 1000 && !this.hasEnded; await sleep(1)) {
        // Until the new document has replaced the old one, there is no answer, or an error.
        const answer = await this.#browser
          .send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true }, this.#session)
          .catch(ignore)
        if (answer?.exceptionDetails) throw new Error(answer.exceptionDetails.exception?.description)
        if (answer && answer.result.value !== null) return answer.result.value
      }
      throw this.#browser.ending ?? new Hang()
    }
    let timer: NodeJS.Timeout | undefined
    const failure = new Promise<never>((_, reject) => {
      this.#crash = reject
      timer = setTimeout(() => reject(new Hang()), patience * 1000)
    })
    return (await Promise.race([evaluate(), failure]).finally(() => clearTimeout(timer))) as Awaited<
      ReturnType<PageControls[Name]>
    >
  }

  /** Returns base64 of a JPEG of the game as it is now. */
  async photograph(patience: number): Promise<string> {
    const stage = await this.call('stage', undefined, patience)
    const clip = { ...stage, scale: Math.min(1, 720 / Math.max(stage.width, stage.height) / this.options.pixelRatio) }
    return (
      await this.#browser.send(
        'Page.captureScreenshot',
        { format: 'jpeg', quality: 82, clip, optimizeForSpeed: true },
        this.#session,
      )
    ).data
  }

  /** Returns where the page's script is now, in the form of an error's stack. The page must be debugged. */
  async stackOfHang(): Promise<string> {
    const stack = new Promise<string>((resolve) =>
      this.#browser.on('Debugger.paused', ({ callFrames }) =>
        resolve(
          callFrames
            .map(
              ({ location }) =>
                `${this.#scripts.get(location.scriptId)}:${location.lineNumber + 1}:${(location.columnNumber ?? 0) + 1}`,
            )
            .join('\n'),
        ),
      ),
    )
    this.#browser.send('Debugger.pause', undefined, this.#session).catch(ignore)
    return Promise.race([stack, sleep(3000, '')])
  }

  /** Replaces the tab with a new one, which frees all that the old one held, even if it hangs. */
  async renew(): Promise<void> {
    const old = this.#target
    await this.#attach((await this.#browser.send('Target.createTarget', { url: 'about:blank' })).targetId)
    await this.#browser.send('Target.closeTarget', { targetId: old })
  }

  async #attach(given?: string): Promise<void> {
    const browser = this.#browser
    if (!given) {
      await browser.send('Fetch.enable', { patterns: [{ urlPattern: 'https://*' }] })
      await browser.send('Browser.setDownloadBehavior', { behavior: 'deny' })
      browser.on('Debugger.scriptParsed', ({ scriptId, url }, session) => {
        if (session === this.#session) this.#scripts.set(scriptId, url)
      })
    }
    let target = given
    while (!target)
      target =
        (await browser.send('Target.getTargets', {})).targetInfos.find(({ type }) => type === 'page')?.targetId ??
        (await sleep(10, undefined))
    this.#target = target
    this.#planScript = undefined
    this.#session = (await browser.send('Target.attachToTarget', { targetId: target, flatten: true })).sessionId
    const send: Chromium['send'] = (method, params) => browser.send(method, params, this.#session)
    const [width, height] = this.options.size
    await Promise.all([
      send('Page.enable', {}),
      send('Inspector.enable'),
      send('Emulation.setDeviceMetricsOverride', {
        width,
        height,
        screenWidth: width,
        screenHeight: height,
        deviceScaleFactor: this.options.pixelRatio,
        mobile: false,
      }),
      send('Emulation.setTimezoneOverride', { timezoneId: 'UTC' }),
      send('Emulation.setScrollbarsHidden', { hidden: true }),
      send('Emulation.setFocusEmulationEnabled', { enabled: !this.options.isSeen }),
      send('Page.addScriptToEvaluateOnNewDocument', { source: runtime }),
      this.#watchWorkersOf(this.#session),
    ])
  }

  /** Each worker then waits before its first line, until it has been given the runtime. */
  #watchWorkersOf(session: string): Promise<unknown> {
    return this.#browser.send(
      'Target.setAutoAttach',
      { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter: [{ type: 'worker' }] },
      session,
    )
  }

  /** A worker that is waiting lacks most of its globals, so it is given the runtime at its first statement. */
  #prepareWorker(session: string): void {
    const send: Chromium['send'] = (method, params) => this.#browser.send(method, params, session)
    this.#workers.add(session)
    Promise.all([
      this.#watchWorkersOf(session),
      send('Debugger.enable', {}),
      send('Debugger.setInstrumentationBreakpoint', { instrumentation: 'beforeScriptExecution' }),
      send('Runtime.runIfWaitingForDebugger'),
    ]).catch(ignore)
  }

  async #startWorker(session: string): Promise<void> {
    const expression = `${runtime};${startOf({ ...(this.#plan as RunPlan), changes: [], channels: [], words: [] })}`
    await this.#browser.send('Runtime.evaluate', { expression }, session)
    await this.#browser.send('Debugger.disable', undefined, session)
  }
}
