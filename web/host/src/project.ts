// Provides features of Vite that a game may rely on, because the host runs the game without Vite.
import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parse } from 'dotenv'
import { expand } from 'dotenv-expand'

/** Returns the nearest folder above `module` that has a package.json, or else the module's own folder. */
export function projectOf(module: string): string {
  for (let folder = dirname(module); folder !== dirname(folder); folder = dirname(folder))
    if (existsSync(join(folder, 'package.json'))) return folder
  return dirname(module)
}

/** Returns the value of `import.meta.env`. Adds the .env files that were read to `files`. */
export function environmentOf(project: string, files: Set<string>): object {
  const environment: Record<string, unknown> = {
    MODE: 'development',
    DEV: true,
    PROD: false,
    SSR: false,
    BASE_URL: '/',
  }
  const parsed: Record<string, string> = {}
  for (const name of ['.env', '.env.local', '.env.development', '.env.development.local']) {
    const file = join(project, name)
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) continue // Python's environments are often in `.env/`.
    files.add(file)
    Object.assign(parsed, parse(readFileSync(file)))
  }
  expand({ parsed, processEnv: { ...process.env } as Record<string, string> })
  for (const [key, value] of Object.entries({ ...parsed, ...process.env }))
    if (key.startsWith('VITE_')) environment[key] = value
  return environment
}

const isRemote = (address: string): boolean => /^(https?|data|blob):/.test(address)

/** Makes `fetch` serve the project's files. Files are read synchronously, so their timing is the same in every run. */
export function serveFiles(project: string, served: Set<string>): void {
  const network = globalThis.fetch
  // Node's `Request` accepts only absolute URLs, but three.js's loaders create a `Request` for each relative path.
  globalThis.Request = new Proxy(Request, {
    construct: (type, [wanted, options]: [unknown, RequestInit?]) =>
      typeof wanted === 'string' && !isRemote(wanted) ? { url: wanted } : new type(wanted as Request, options),
  })
  globalThis.fetch = (wanted, options) => {
    const address = wanted instanceof URL || typeof wanted === 'string' ? String(wanted) : wanted.url
    if (isRemote(address)) return network(wanted, options)
    const path = decodeURIComponent(address.replace(/[?#].*/, ''))
    const file = (
      address.startsWith('file:')
        ? [fileURLToPath(address)]
        : [join(project, 'public', path), join(project, path), resolve(path)]
    ).find(existsSync)
    if (file) served.add(file)
    const bytes = file ? readFileSync(file) : undefined
    const body =
      <T>(read: (bytes: Buffer) => T) =>
      (): Promise<T> =>
        bytes ? Promise.resolve(bytes).then(read) : Promise.reject(new Error(`there is no file ${address} to fetch`))
    const response = {
      ok: !!bytes,
      status: bytes ? 200 : 404,
      url: address,
      headers: new Map(),
      arrayBuffer: body((it) => new Uint8Array(it).buffer),
      text: body((it) => new TextDecoder().decode(it)),
      json: body((it): unknown => JSON.parse(new TextDecoder().decode(it))),
    }
    return Promise.resolve(response as unknown as Response)
  }
}
