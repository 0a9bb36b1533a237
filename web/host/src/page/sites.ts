// Serves a game: straight from its folder, or through the server at its address.
import { readFileSync, realpathSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { download, notFound, replyWith, type Reply, type Request } from './http.js'
import type { Instrumenter } from './instrument.js'
import { foldersUpFrom, isLibrary, isWithin, mayServe } from './paths.js'
import type { Outline } from './types.js'

/** The page's origin is the same on every machine. The browser's proxy answers for it, so it is never looked up. */
export const ownOrigin = 'http://game.localhost'

export interface Site {
  /** The page's address. */
  url: URL
  answer(request: Request): Promise<Reply>
  /** The file and line that a place in a served script comes from, if that is a file on disk. */
  locate(url: URL, line: number, column: number): { file: string; line: number } | undefined
  /** Why a script could not be compiled, if one could not. */
  failure?: { message: string; file?: string; line?: number }
}

/** Stands in for Vite's client. Styles work, but nothing is replaced while the game runs. */
export const viteClient = `const ignore = () => {}
export const createHotContext = () => new Proxy({ data: {} }, { get: (own, key) => own[key] ?? ignore })
export const injectQuery = (url, query) => /^[./]/.test(url) ? url + (url.includes('?') ? '&' : '?') + query : url
export const updateStyle = (id, css) => document.head.append(Object.assign(document.createElement('style'), { textContent: css }))
export const removeStyle = ignore
export class ErrorOverlay {}
import '/@vite/env'`

export const urlPathOf = (root: string, file: string): string =>
  `/${relative(root, file).split('/').map(encodeURIComponent).join('/')}`

export function folderSite(outline: Outline, instrumenter: Instrumenter): Site {
  const page = outline.file ?? ''
  const needed = [...outline.folders, ...outline.borrowed]
  const root = foldersUpFrom(dirname(page)).find((folder) => needed.every((path) => isWithin(folder, path))) ?? '/'
  const fileAt = ({ pathname }: URL): string | undefined => {
    const path = decodeURIComponent(pathname).replace(/\/$/, '/index.html')
    const bases = [root, ...outline.folders, join(dirname(page), 'public')]
    const file = bases.map((base) => join(base, path)).find((each) => mayServe(outline, each))
    return file && realpathSync(file)
  }
  return {
    url: new URL(urlPathOf(root, page) + outline.query, ownOrigin),
    answer({ url }) {
      const file = fileAt(url)
      if (!file) return Promise.resolve(notFound())
      const reply = replyWith(file, instrumenter.texts.get(file)?.served ?? readFileSync(file))
      // The editor starts a new host when a file of the outline changes. Any other file is read for each run.
      if (!outline.files.includes(file) && !file.includes('/node_modules/')) reply.headers['cache-control'] = 'no-store'
      return Promise.resolve(reply)
    },
    locate(url, line) {
      const file = fileAt(url)
      return file ? { file, line } : undefined
    },
  }
}

export function addressSite(outline: Outline, instrumenter: Instrumenter): Site {
  const files = new Map<string, string>()
  const page = new URL(outline.address ?? '')
  const rewritten = (text: string, url: URL, type: string): string | undefined => {
    const [file, known] = [...instrumenter.texts].find(([, { original }]) => original === text) ?? []
    if (file) files.set(url.href, file)
    if (known || isLibrary(url.pathname.slice(1), text)) return known?.served
    try {
      return instrumenter.rewrite(text, type.includes('html') ? 'page.html' : 'script.js')
    } catch {
      return undefined // The browser reports bad syntax.
    }
  }
  return {
    url: page,
    async answer(request) {
      if (request.url.pathname.endsWith('/@vite/client')) return replyWith('.js', viteClient)
      const reply = await download(request)
      const type = reply.headers['content-type'] ?? ''
      const text = /html|javascript/.test(type) ? rewritten(reply.body.toString(), request.url, type) : undefined
      if (text === undefined) return reply
      return {
        ...reply,
        headers: { ...reply.headers, 'content-type': type.replace(/(;.*)?$/, '; charset=utf-8') },
        body: Buffer.from(text),
      }
    },
    locate(url, line) {
      const file = files.get(url.href)
      return file ? { file, line } : undefined
    },
  }
}
