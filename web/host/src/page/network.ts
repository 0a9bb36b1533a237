// Answers every request that the browser makes. What comes from another host is kept, so that a replay needs no network.
import { createHash, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { download, notFound, replyWith, type Reply, type Request } from './http.js'
import { isFile, isWithin } from './paths.js'
import type { Site } from './sites.js'
import type { SiteOptions } from './types.js'

const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32)

function readableBy(request: Request, reply: Reply): Reply {
  const headers = {
    'access-control-allow-origin': request.headers.origin ?? '*',
    'access-control-allow-credentials': 'true',
    'access-control-allow-methods': request.headers['access-control-request-method'] ?? '*',
    'access-control-allow-headers': request.headers['access-control-request-headers'] ?? '*',
  }
  return { ...reply, headers: { ...reply.headers, ...headers } }
}

export class Network {
  /**
   * What may reach another host: nothing; a GET that has never been answered, while the page first loads; or anything,
   * while the user plays.
   */
  policy: 'closed' | 'loading' | 'open' = 'closed'
  /** The addresses that the page asked for in vain, each with the reason. */
  readonly misses = new Map<string, string>()
  /** True if Vite has bundled its packages again, so that what it served before is out of date. */
  isStale = false
  readonly #served = new Map<string, Promise<Reply>>()
  readonly #folder: string

  constructor(
    private readonly site: Site,
    private readonly options: SiteOptions,
  ) {
    const { file, address } = options.outline
    this.#folder = join(options.cache, digestOf(file ?? address ?? ''))
  }

  /** Starts the proxy that the browser is given, on the loopback address. Returns its port. */
  async listen(): Promise<number> {
    const requestOf = async (incoming: IncomingMessage): Promise<Request> => ({
      method: incoming.method ?? 'GET',
      url: new URL(incoming.url ?? ''), // Only a request to a proxy has a whole address, so any other throws here.
      headers: incoming.headers as Record<string, string>,
      body: await buffer(incoming),
    })
    // With no listener for `connect`, Node refuses tunnels, so no WebSocket or TLS connection gets out.
    const server = createServer((incoming, outgoing) => {
      requestOf(incoming)
        .then((request) => this.answer(request))
        .then((reply) => (reply ? outgoing.writeHead(reply.status, reply.headers).end(reply.body) : outgoing.destroy()))
        .catch(() => outgoing.writeHead(404).end())
    })
    server.keepAliveTimeout = 0
    await once(server.listen(0, '127.0.0.1'), 'listening')
    return (server.address() as AddressInfo).port
  }

  forget(): void {
    this.#served.clear()
    this.isStale = false
  }

  /** Returns undefined if the request is to fail, as it would with no network. */
  async answer(request: Request): Promise<Reply | undefined> {
    const { url, method, headers } = request
    const isOwn = url.origin === this.site.url.origin
    const isRead = method === 'GET' || method === 'HEAD'
    if (!isOwn && !headers.referer && !headers.origin && url.protocol === 'http:') return undefined // The browser's own.
    const reply =
      this.#mapped(request) ?? (await (isOwn && isRead ? this.#own(request) : this.#foreign(request, isRead)))
    if (reply?.status === 404 && !url.pathname.endsWith('favicon.ico')) this.misses.set(url.href, 'it was not found')
    const lifetime =
      isRead && reply?.status === 200 && this.policy !== 'open' ? 'max-age=31536000, immutable' : 'no-store'
    return reply && { ...reply, headers: { 'cache-control': lifetime, ...reply.headers } }
  }

  #mapped(request: Request): Reply | undefined {
    const plain = (address: string): string => address.replace(/^https?:/, '')
    const wanted = plain(request.url.href)
    for (const [address, path] of Object.entries(this.options.files).sort((a, b) => b[0].length - a[0].length)) {
      const rest = wanted.slice(plain(address).length).replace(/\?.*/, '')
      if (!wanted.startsWith(plain(address)) || (isFile(path) && rest)) continue
      const file = rest ? join(path, decodeURIComponent(rest)) : path
      const isOpen = isFile(file) && isWithin(path, file) && !/(^|\/)\./.test(decodeURIComponent(rest))
      const reply = isOpen ? replyWith(file, readFileSync(file)) : notFound()
      if (isOpen && !/\.m?js$/.test(file)) reply.headers['cache-control'] = 'no-store'
      return readableBy(request, reply)
    }
    return undefined
  }

  async #own(request: Request): Promise<Reply> {
    const key = `${request.headers['sec-fetch-dest']} ${request.url.href}`
    const answer = this.#served.get(key) ?? this.site.answer({ ...request, method: 'GET' })
    this.#served.set(key, answer)
    const reply = await answer.catch(notFound)
    if (reply.status !== 200 || reply.headers['cache-control']) this.#served.delete(key)
    this.isStale ||= reply.status === 504
    return reply
  }

  async #foreign(request: Request, isRead: boolean): Promise<Reply | undefined> {
    const file = join(this.#folder, digestOf(`${request.method} ${request.url.href}`))
    const isLoading = this.policy === 'loading' && isRead && !this.misses.has(request.url.href)
    if (this.policy === 'open' || (isLoading && !isFile(file))) {
      try {
        const reply = await download(request)
        if (reply.status < 500) this.#keep(file, reply)
        return reply
      } catch (error) {
        this.misses.set(request.url.href, `it could not be downloaded: ${(error as Error).message}`)
      }
    }
    if (isFile(file)) {
      const kept = readFileSync(file)
      const start = kept.indexOf('\n') + 1
      return { ...(JSON.parse(kept.toString('utf8', 0, start)) as Reply), body: kept.subarray(start) }
    }
    // A score that is posted seems to have arrived, so that the game takes the same path as it does for a player.
    if (!isRead) return readableBy(request, replyWith('.json', '{}'))
    if (!this.misses.has(request.url.href))
      this.misses.set(request.url.href, 'an unseen run asks other hosts only for what the page needs to load')
    return undefined
  }

  /** Writes a line of JSON and then the body. Other hosts may read the file at any time, so it appears whole. */
  #keep(file: string, { status, headers, body }: Reply): void {
    const partial = `${file}.${randomUUID()}`
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
    writeFileSync(partial, Buffer.concat([Buffer.from(`${JSON.stringify({ status, headers })}\n`), body]))
    renameSync(partial, file)
  }
}
