// Decides which files are a game's own, which are libraries, and which a page may read.
import { existsSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import type { Outline } from './types.js'

export const isScript = (file: string): boolean => /\.[cm]?[jt]sx?$/i.test(file)

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile()
  } catch {
    return false // The path may be any text of the game's, such as one that is too long.
  }
}

export const isWithin = (folder: string, path: string): boolean => !/^\.\.(\/|$)/.test(relative(folder, path))

/** Returns `folder` and each folder above it, innermost first. */
export const foldersUpFrom = (folder: string): string[] =>
  folder === dirname(folder) ? [folder] : [folder, ...foldersUpFrom(dirname(folder))]

/** Returns the game's repository, or else its package, or else its own folder. */
export function boundaryOf(folder: string): string {
  const above = foldersUpFrom(folder).filter((each) => !isWithin(each, homedir()))
  const having = (name: string): string | undefined => above.find((each) => existsSync(join(each, name)))
  return having('.git') ?? having('package.json') ?? folder
}

/** `path` is relative to the page's folder. */
export function isLibrary(path: string, text: string): boolean {
  const isAuthored = /(^|\/)src\//.test(path)
  const lines = text.split('\n').length
  return (
    /(^|\/)(node_modules|bower_components|vendors?|third.?party|jsm)\/|[.-]min\.\w+$/i.test(path) ||
    (!isAuthored && /(^|\/)(libs?|dist|build)\//i.test(path)) ||
    // Some authors put a licence on each of their own files, which are smaller than a library is.
    (text.length > 50_000 ? /^\s*\/\*!|@license|@preserve/ : /^\s*\/\*!/).test(text.slice(0, 300)) ||
    text.length > 200_000 ||
    (text.length > 5000 && text.length / lines > 400)
  )
}

const codeAndAssets =
  /\.([cm]?[jt]sx?|css|wasm|json|xml|tm[xj]|ts[xj]|atlas|fnt|glsl|vert|frag|wgsl|png|jpe?g|gif|svg|webp|avif|ico|ktx2?|basis|hdr|exr|gl(b|tf)|obj|mtl|fbx|stl|ply|bin|mp[34]|ogg|wav|flac|m4a|webm|woff2?|[ot]tf)$/i

/** Whether the page may read the file at `path`. A link is judged by where it leads. */
export function mayServe({ folders, borrowed }: Outline, path: string): boolean {
  if (!isFile(path)) return false
  const real = realpathSync(path)
  const isOpenIn = (folder: string, file = real): boolean =>
    isWithin(folder, file) && !/(^|\/)\.(?!pnpm\/)/.test(relative(folder, file))
  const packages = foldersUpFrom(folders[0] ?? '/')
    .map((folder) => join(folder, 'node_modules'))
    .filter(existsSync)
  return (
    folders.some((folder) => isOpenIn(folder)) ||
    (codeAndAssets.test(real) &&
      (borrowed.some((folder) => isOpenIn(folder)) ||
        packages.some((folder) => isOpenIn(folder, path) || isOpenIn(realpathSync(folder)))))
  )
}
