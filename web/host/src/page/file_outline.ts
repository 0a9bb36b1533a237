// Follows a page's scripts and imports on disk, to find its own code, its assets and the packages that it lacks.
import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { dirname, join, relative, resolve } from 'node:path'
import type * as ast from '@babel/types'
import { globSync } from 'tinyglobby'
import { Complaint } from '../complaint.js'
import { elementsOf, isJavaScript } from '../html.js'
import { forAll, isHtml, scriptsOf } from '../syntax.js'
import { boundaryOf, foldersUpFrom, isFile, isLibrary, isScript, isWithin } from './paths.js'
import type { Outline } from './types.js'

/** Matches the client's package name, and the global that every copy of the client reads. */
export const clientMark = /shakedown-client|__shakedown\b/

const endings = ['', '.ts', '.tsx', '.js', '.jsx', '.mjs', '/index.ts', '/index.tsx', '/index.js', '/index.jsx']
const isAddress = (name: string): boolean => /^([a-z][a-z+]*:|\/\/)/i.test(name)
const withoutQuery = (name: string): string => name.replace(/(?<=.)[?#].*/, '')

const moduleAt = (path: string): string | undefined =>
  [...endings.map((ending) => path + ending), path.replace(/\.js$/, '.ts'), path.replace(/\.jsx?$/, '.tsx')].find(
    isFile,
  )

/** Returns what `node` imports, if it is an import that is left once types are removed. */
function importOf(node: ast.Node): ast.Node | null | undefined {
  if (node.type === 'ImportDeclaration') return node.importKind === 'type' ? undefined : node.source
  if (node.type === 'ExportNamedDeclaration' || node.type === 'ExportAllDeclaration')
    return node.exportKind === 'type' ? undefined : node.source
  return node.type === 'CallExpression' && node.callee.type === 'Import' ? node.arguments[0] : undefined
}

function installCommandFor(name: string, folder: string): string {
  const manifests = foldersUpFrom(folder).map((each) => join(each, 'package.json'))
  const listing = manifests.find((file) => isFile(file) && readFileSync(file, 'utf8').includes(`"${name}"`))
  if (!listing) return `\`npm install ${name}\` in ${dirname(manifests.find(isFile) ?? join(folder, '-'))}`
  const locks = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun' }
  const manager = Object.entries(locks).find(([lock]) => isFile(join(dirname(listing), lock)))?.[1] ?? 'npm'
  return `\`${manager} install\` in ${dirname(listing)}`
}

class Scanner {
  readonly outline: Outline
  readonly #folder: string
  readonly #boundary: string
  /** The folders that a path such as `/src/main.ts` may start from. */
  readonly #roots: string[]
  readonly #files = new Set<string>()
  readonly #borrowed = new Set<string>()
  #importMap: Record<string, string> = {}

  constructor(file: string, query: string, root: string) {
    this.#folder = dirname(file)
    this.#boundary = boundaryOf(this.#folder)
    const project = foldersUpFrom(this.#folder).find((each) => isFile(join(each, 'package.json'))) ?? this.#folder
    const [viteConfig] = globSync('vite.config.{js,mjs,cjs,ts,mts}', { cwd: project, absolute: true })
    const bases = [this.#folder, root || project]
    this.#roots = [...bases, ...bases.map((base) => join(base, 'public'))]
    const folders = [this.#folder, ...(root ? [root] : [])]
    this.outline = {
      file,
      query,
      folders,
      viteConfig,
      borrowed: [],
      sources: [],
      files: [],
      usesClient: false,
      needsBundler: !!viteConfig,
    }
    if (viteConfig) this.#files.add(viteConfig)
    this.#visit(file)
    this.outline.files = [...this.#files]
    this.outline.borrowed = [...this.#borrowed]
  }

  /** With `isGuess`, only a text in the game's code names the file, so it may be data with a script's extension. */
  #visit(path: string, isGuess = false): void {
    const file = realpathSync(path)
    if (this.#files.has(file)) return
    this.#files.add(file)
    const isPage = file === this.outline.file
    if (!isScript(file) && !isPage) return
    const text = readFileSync(file, 'utf8')
    this.outline.usesClient ||= clientMark.test(text)
    if (!isPage && isLibrary(relative(this.#folder, file), text)) return
    let scripts: ast.File[] = []
    try {
      scripts = scriptsOf(text, file)
    } catch {
      if (isGuess) return // Otherwise the editor reports the bad syntax, when it reads the file's constants.
    }
    // A page with everything packed into it may be too large to edit, but has nothing to edit either.
    if (scripts.length > 0 || text.length < 1e6) this.outline.sources.push(file)
    const isCompiled = !isGuess && /\.([cm]?ts|[jt]sx)$/i.test(file)
    this.outline.needsBundler ||= isCompiled || /import\.meta\.(env|glob)/.test(text)
    if (isHtml(file)) this.#readElements(text, file)
    for (const { program } of scripts) {
      const imports = new Set<ast.Node>()
      forAll(program, (node) => {
        const source = importOf(node)
        if (source?.type === 'StringLiteral') {
          imports.add(source)
          this.#import(source.value, file, source.loc?.start.line ?? 0)
        } else if (node.type === 'StringLiteral' && !imports.has(node)) this.#mention(node.value, file)
        else if (node.type === 'TemplateElement') this.#mention(node.value.raw, file)
      })
    }
  }

  #readElements(html: string, file: string): void {
    for (const { tag, attributes, content, line } of elementsOf(html)) {
      if (tag === 'script' && attributes.type === 'importmap' && content) {
        try {
          const map = JSON.parse(html.slice(content.startOffset, content.endOffset)) as {
            imports?: Record<string, string>
          }
          this.#importMap = map.imports ?? {}
        } catch {
          this.outline.obstacle ??= { message: 'this import map is not valid JSON', file, line }
        }
      }
      const name = tag === 'link' ? attributes.href : attributes.src
      if (!name || isAddress(name) || (tag === 'script' && !isJavaScript(attributes))) continue
      const found = this.#candidatesFor(name, file).find(isFile)
      if (found && (tag === 'script' || attributes.rel === 'stylesheet')) this.#borrow(found)
      else if (found) this.#mention(name, file)
      else if (tag === 'script' && /(^|\/)node_modules\//.test(name))
        this.#lack(name.replace(/.*node_modules\//, ''), file, line)
    }
  }

  #candidatesFor(name: string, from: string): string[] {
    const path = withoutQuery(name).replaceAll('%20', ' ')
    return path.startsWith('/') ? this.#roots.map((root) => join(root, path)) : [resolve(dirname(from), path)]
  }

  #import(name: string, from: string, line: number): void {
    const mapped = Object.keys(this.#importMap).find(
      (key) => key === name || (key.endsWith('/') && name.startsWith(key)),
    )
    const target = mapped === undefined ? name : this.#importMap[mapped] + name.slice(mapped.length)
    if (target.startsWith('file://') && isFile(new URL(target).pathname))
      this.outline.usesClient ||= /shakedown|\/client\//i.test(target)
    if (isAddress(target) && !target.startsWith('node:')) return
    if (mapped !== undefined || /^\.{0,2}\//.test(target)) {
      const candidates = this.#candidatesFor(target, mapped === undefined ? from : (this.outline.file ?? from))
      const found = candidates.map(moduleAt).find(Boolean)
      // A browser can import only JavaScript, and only by its full name.
      this.outline.needsBundler ||=
        !!found && (!candidates.includes(found) || !isScript(found) || /\?(worker|raw|url)/.test(name))
      if (found) this.#borrow(found)
      else if (target.includes('node_modules/')) this.#lack(target.replace(/.*node_modules\//, ''), from, line)
      return
    }
    this.outline.needsBundler = true
    const [packageName = name] = /^(@[^/]+\/)?[^/]+/.exec(withoutQuery(name)) ?? []
    const installed = foldersUpFrom(dirname(from))
      .map((folder) => join(folder, 'node_modules', packageName))
      .find(existsSync)
    // A package of the same workspace is a link, and Vite serves it from where that leads.
    if (installed && !realpathSync(installed).includes('/node_modules/')) this.#borrowed.add(realpathSync(installed))
    if (installed || isBuiltin(name)) return
    // It may be one of the aliases in Vite's configuration, which is code, and so is not run here.
    const aliased = withoutQuery(name).replace(/^[@~#$]\/?/, '')
    const found = this.#roots
      .flatMap((root) => [join(root, 'src', aliased), join(root, aliased)])
      .map(moduleAt)
      .find(Boolean)
    if (this.outline.viteConfig && found) this.#borrow(found)
    else if (
      !this.outline.viteConfig ||
      !readFileSync(this.outline.viteConfig, 'utf8').includes('alias') ||
      !existsSync(join(dirname(this.outline.viteConfig), 'node_modules'))
    )
      this.#lack(packageName, from, line)
  }

  #lack(path: string, file: string, line: number): void {
    const [name = path] = /^(@[^/]+\/)?[^/]+/.exec(path) ?? []
    const message = `the package '${name}' is not installed; run ${installCommandFor(name, dirname(file))}`
    this.outline.obstacle ??= { message, file, line }
  }

  /** Notes a text in the game's code that may be the path of an asset, of a worker, or of a folder of them. */
  #mention(text: string, from: string): void {
    if (text.length > 200 || !/^[^\s<>]*[./][^\n<>]*$/.test(text) || isAddress(text)) return
    const page = this.outline.file ?? from
    const paths =
      text.startsWith('./') && text.includes('*')
        ? globSync(text, { cwd: dirname(from), absolute: true, ignore: '**/node_modules/**' }).sort()
        : [
            ...this.#candidatesFor(text, from),
            ...this.#candidatesFor(text, page),
            ...this.#candidatesFor(`/${text}`, page).slice(2),
          ]
    for (const path of paths) {
      const share = this.#shareOf(path)
      const isOwn = isWithin(this.#folder, path)
      // A text could name anything, so outside the game's folder it can only bring in a folder of the same project.
      const mayBorrow =
        isWithin(this.#boundary, share) && existsSync(share) && !isFile(share) && !isWithin(share, this.#folder)
      if (/(^|\/)\./.test(relative(this.#boundary, path)) || !(isOwn || mayBorrow)) continue
      if (!isOwn) this.#borrowed.add(realpathSync(share))
      if (isFile(path)) this.#visit(path, true)
    }
  }

  /** Returns the first file or folder on the way to `path` that is not above the page. */
  #shareOf(path: string): string {
    return resolve(this.#folder, /^(\.\.\/)*[^/]*/.exec(relative(this.#folder, path))?.[0] ?? '')
  }

  #borrow(file: string): void {
    if (!isWithin(this.#folder, file)) this.#borrowed.add(realpathSync(this.#shareOf(file)))
    this.#visit(file)
  }
}

export function outlineOfFile(file: string, query: string, root: string): Outline {
  if (!isFile(file)) throw new Complaint(`there is no file ${file}`)
  return new Scanner(realpathSync(file), query, root).outline
}
