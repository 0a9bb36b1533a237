// Finds the folder that a development server serves, so that a page that is named by its address has its constants too.
import { readFileSync, readdirSync, readlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { Complaint } from '../complaint.js'
import { elementsOf } from '../html.js'
import { clientMark, outlineOfFile } from './file_outline.js'
import { download, isLoopback } from './http.js'
import { foldersUpFrom, isFile } from './paths.js'
import type { Outline } from './types.js'

/** Returns the folders that the program on a port was started in or with. Linux lists them under /proc. */
function foldersOfServerOn(port: number): string[] {
  const hex = port.toString(16).toUpperCase().padStart(4, '0')
  const sockets = ['tcp', 'tcp6']
    .flatMap((table) => (isFile(`/proc/net/${table}`) ? readFileSync(`/proc/net/${table}`, 'utf8').split('\n') : []))
    .map((line) => line.trim().split(/\s+/))
    .filter(([, local, , state]) => local?.endsWith(`:${hex}`) && state === '0A')
    .map((fields) => `socket:[${fields[9]}]`)
  return readdirSync('/proc').flatMap((id) => {
    try {
      if (!readdirSync(`/proc/${id}/fd`).some((number) => sockets.includes(readlinkSync(`/proc/${id}/fd/${number}`))))
        return []
      const folder = readlinkSync(`/proc/${id}/cwd`)
      return [
        folder,
        ...readFileSync(`/proc/${id}/cmdline`, 'utf8')
          .split('\0')
          .map((word) => resolve(folder, word)),
      ]
    } catch {
      return [] // It is not a process, or it is another user's.
    }
  })
}

async function textAt(url: URL): Promise<string> {
  const reply = await download({ method: 'GET', url, headers: { accept: '*/*' } })
  return reply.status === 200 ? reply.body.toString() : ''
}

/** Whether any script that the page loads is the client, or imports it. */
async function importsClient(url: URL, text: string, seen: Set<string>): Promise<boolean> {
  if (clientMark.test(text)) return true
  const names = [...text.matchAll(/(?:\bfrom|\bimport|\bsrc\s*=)\s*\(?\s*["']([^"'\s]+)["']/g)].map(
    ([, name]) => name ?? '',
  )
  for (const next of names.filter((name) => URL.canParse(name, url.href)).map((name) => new URL(name, url))) {
    if (next.origin !== url.origin || seen.has(next.href) || seen.size > 2000) continue
    seen.add(next.href)
    if (await importsClient(next, await textAt(next), seen)) return true
  }
  return false
}

export async function outlineOfAddress(address: string, root: string, near: string[]): Promise<Outline> {
  const url = new URL(address)
  const reply = await download({ method: 'GET', url, headers: { accept: 'text/html' } }).catch((error: Error) => {
    throw new Complaint(
      `the page ${address} did not load (${error.message}); start its server first, or fix the address`,
    )
  })
  if (reply.headers.location && new URL(reply.headers.location, url).href !== address)
    return outlineOfAddress(new URL(reply.headers.location, url).href, root, near)
  if (reply.status !== 200)
    throw new Complaint(`the page ${address} was answered with status ${reply.status}; fix the address`)
  const html = reply.body.toString()
  const isVite = html.includes('/@vite/client')
  const path = decodeURIComponent(url.pathname).replace(/\/$/, '/index.html')
  const folders = [
    root,
    ...(isLoopback(url) ? foldersOfServerOn(Number(url.port || 80)) : []),
    ...near.flatMap((folder) => foldersUpFrom(folder).slice(0, 3)),
  ]
  const entry = elementsOf(html).find(
    ({ tag, attributes: { src } }) => tag === 'script' && src && !/\/@|html-proxy|\/\//.test(src),
  )?.attributes.src

  // A folder is the right one if it has the very text that is served. Vite gives a file's own text for `?raw`.
  const proof = entry ? new URL(entry.replace(/\?.*/, ''), url) : new URL(path, url)
  const served = await textAt(isVite ? new URL(`${proof.href}?import&raw`) : proof)
  for (const folder of folders.filter((each) => each && isFile(join(each, path)))) {
    const file = join(folder, decodeURIComponent(proof.pathname))
    const text = isFile(file) ? readFileSync(file, 'utf8') : undefined
    if (text === undefined || !(isVite ? served.includes(JSON.stringify(text)) : served === text)) continue
    const outline = outlineOfFile(join(folder, path), url.search + url.hash, folder)
    // We run a Vite project's Vite ourselves, because the constants must be opened before it compiles them.
    return isVite
      ? { ...outline, needsBundler: true }
      : { ...outline, address, needsBundler: false, obstacle: undefined }
  }
  const usesClient = await importsClient(url, html, new Set())
  return { address, query: '', folders: [], borrowed: [], sources: [], files: [], usesClient, needsBundler: false }
}
