// Serves a game that needs a bundler, through Vite: the game's own copy if it has a Vite configuration, or else ours.
import { once } from 'node:events'
import { realpathSync } from 'node:fs'
import { createServer } from 'node:http'
import { createRequire, SourceMap, type SourceMapping, type SourceMapPayload } from 'node:module'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type * as Vite from 'vite'
import { Complaint } from '../complaint.js'
import { download, notFound, replyWith } from './http.js'
import type { Instrumenter } from './instrument.js'
import { foldersUpFrom, isFile, isWithin, mayServe } from './paths.js'
import { ownOrigin, urlPathOf, viteClient, type Site } from './sites.js'
import type { Outline } from './types.js'

async function viteFor({ viteConfig }: Outline): Promise<typeof Vite> {
  const folder = foldersUpFrom(dirname(viteConfig ?? '/'))
    .map((each) => join(each, 'node_modules/vite'))
    .find((each) => viteConfig && isFile(join(each, 'package.json')))
  if (!folder) return import('vite')
  const loaded = (await import(pathToFileURL(join(folder, 'dist/node/index.js')).href)) as typeof Vite & {
    default?: typeof Vite
  }
  return 'createServer' in loaded ? loaded : (loaded as { default: typeof Vite }).default
}

function pluginFor({ texts }: Instrumenter, page: string): Vite.Plugin {
  const html = (given: string): string => texts.get(page)?.served ?? given
  return {
    name: 'shakedown',
    enforce: 'pre',
    load: (id) =>
      /[?&](raw|url|(shared)?worker|html-proxy)(&|$)/.test(id) ? undefined : texts.get(id.replace(/\?.*/, ''))?.served,
    // Vite 2 and 3 read `enforce` and `transform`, and later versions `order` and `handler`.
    transformIndexHtml: { enforce: 'pre', transform: html, order: 'pre', handler: html } as Vite.IndexHtmlTransform,
  }
}

function hasReact(page: string): boolean {
  try {
    return !!createRequire(page).resolve('react/jsx-runtime')
  } catch {
    return false
  }
}

/** `scratch` is a folder for what Vite writes, so that nothing is written into the game. */
export async function viteSite(outline: Outline, instrumenter: Instrumenter, scratch: string): Promise<Site> {
  const page = outline.file ?? ''
  const listener = createServer()
  const ignore = (): void => {}
  let failure: Site['failure']
  const noteError = (
    message: string,
    options?: { error?: { message: string; id?: string; loc?: { line: number } } | null },
  ): void => {
    const { error } = options ?? {}
    failure ??= {
      message: (error?.message ?? message).split('\n').slice(0, 2).join(' '),
      file: error?.id?.replace(/\?.*/, ''),
      line: error?.loc?.line,
    }
  }
  if (outline.viteConfig) process.chdir(dirname(outline.viteConfig))
  const ownSettings: Vite.InlineConfig = {
    root: outline.folders.at(-1),
    ...(hasReact(page) && { esbuild: { jsx: 'automatic' } }),
    optimizeDeps: { entries: [page], esbuildOptions: { target: 'esnext' } },
  }
  const server = await (
    await viteFor(outline)
  )
    .createServer({
      ...(outline.viteConfig ? {} : ownSettings),
      configFile: outline.viteConfig ?? false,
      cacheDir: join(scratch, 'node_modules/.vite'),
      base: '/',
      appType: 'mpa',
      plugins: [pluginFor(instrumenter, page)],
      customLogger: {
        info: ignore,
        warn: ignore,
        warnOnce: ignore,
        clearScreen: ignore,
        error: noteError,
        hasErrorLogged: () => false,
        hasWarned: false,
      },
      // Vite 2 takes 'html' here, and later versions any true value. `mayServe` decides what can be read.
      server: {
        middlewareMode: 'html' as unknown as true,
        hmr: { server: listener },
        watch: { ignored: () => true },
        fs: { strict: false },
        open: false,
        allowedHosts: true,
      },
    })
    .catch((error: Error) => {
      throw new Complaint(`Vite could not start: ${error.message.split('\n')[0]}`, outline.viteConfig)
    })
  const socket = join(scratch, 'vite')
  await once(listener.on('request', server.middlewares).listen(socket), 'listening')

  const { root, publicDir } = server.config
  const allowed: Outline = { ...outline, folders: [...outline.folders, root, ...(publicDir ? [publicDir] : [])] }
  const filesAt = ({ pathname }: URL): string[] => {
    const path = decodeURIComponent(pathname).replace(/^\/@(fs|id)\/+/, '/')
    return [join(publicDir || root, path), join(root, path), path].filter(isFile)
  }
  const scripts = new Map<string, string>()
  return {
    url: new URL(urlPathOf(root, page) + outline.query, ownOrigin),
    get failure() {
      return failure
    },
    async answer(request) {
      const { url } = request
      if (url.pathname === '/@vite/client') return replyWith('.js', viteClient)
      const [file] = filesAt(url)
      const isVites = (path: string): boolean => isWithin(scratch, path) || path.endsWith('/vite/dist/client/env.mjs')
      if (url.pathname.startsWith('/__') || (file && !isVites(file) && !mayServe(allowed, file))) return notFound()
      const own =
        file && publicDir && isWithin(publicDir, file) ? instrumenter.texts.get(realpathSync(file)) : undefined
      if (own) return replyWith(url.pathname, own.served)
      const reply = await download(request, socket)
      if (file && instrumenter.texts.has(realpathSync(file))) scripts.set(url.href, reply.body.toString())
      else if (
        file &&
        !isVites(file) &&
        !outline.files.includes(file) &&
        !file.includes('/node_modules/') &&
        !reply.headers['content-type']?.includes('javascript')
      )
        reply.headers['cache-control'] = 'no-store'
      return reply
    },
    locate(url, line, column) {
      const [file] = filesAt(url)
      const map = /sourceMappingURL=data:.*base64,(.*)\s*$/.exec(scripts.get(url.href) ?? '')?.[1]
      const entry: Partial<SourceMapping> = map
        ? new SourceMap(JSON.parse(Buffer.from(map, 'base64').toString()) as SourceMapPayload).findEntry(
            line - 1,
            column - 1,
          )
        : {}
      return file ? { file: realpathSync(file), line: (entry.originalLine ?? line - 1) + 1 } : undefined
    },
  }
}
