import { request as plainRequest, type IncomingMessage } from 'node:http'
import { request as secureRequest } from 'node:https'
import { buffer } from 'node:stream/consumers'
import { lookup } from 'mrmime'

export interface Request {
  method: string
  url: URL
  /** By lower-case name. */
  headers: Record<string, string>
  body?: Buffer
}

export interface Reply {
  status: number
  headers: Record<string, string>
  body: Buffer
}

export const isLoopback = ({ hostname }: URL): boolean => /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(hostname)

/** Returns a reply with the content of a file called `name`. */
export const replyWith = (name: string, body: Buffer | string, status = 200): Reply => ({
  status,
  headers: {
    'content-type': (lookup(name) ?? 'application/octet-stream') + (typeof body === 'string' ? '; charset=utf-8' : ''),
  },
  body: Buffer.from(body),
})

export const notFound = (): Reply => replyWith('.txt', 'Not found', 404)

/** These headers describe one connection, or would let a server answer with less than the whole file. */
const unforwarded =
  /^(host|connection|proxy-.*|keep-alive|transfer-encoding|content-length|accept-encoding|if-.*|range|set-cookie|cache-control|etag|last-modified|content-security-policy)$/

const forwarded = (headers: IncomingMessage['headers']): Record<string, string> =>
  Object.fromEntries(
    Object.entries(headers).flatMap(([name, value]) => (unforwarded.test(name) ? [] : [[name, String(value)]])),
  )

/** Makes one request, and follows no redirect. `socketPath` names a Unix socket to use in place of the address's host. */
export function download({ method, url, headers, body }: Request, socketPath?: string): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const options = { method, headers: forwarded(headers), socketPath, timeout: 60_000, autoSelectFamily: true }
    const request = (url.protocol === 'https:' ? secureRequest : plainRequest)(url, options, (response) => {
      buffer(response).then(
        (bytes) => resolve({ status: response.statusCode ?? 502, headers: forwarded(response.headers), body: bytes }),
        reject,
      )
    })
    request.on('error', reject).on('timeout', () => request.destroy(new Error('it took over a minute')))
    request.end(body)
  })
}
