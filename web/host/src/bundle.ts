// Bundles a game module into one script that can be evaluated many times, with different tuning values each time.
import { readFileSync, existsSync } from 'node:fs'
import { isBuiltin, SourceMap, type SourceMapping, type SourceMapPayload } from 'node:module'
import { dirname, extname, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build, stop, type BuildFailure, type Loader, type Plugin } from 'esbuild'
import { Complaint } from './complaint.js'
import { constantsOf, settableConstants, valueOf } from './constants.js'
import { withGlobsExpanded } from './globs.js'
import { environmentOf, projectOf } from './project.js'
import { evaluatorOf, type Evaluator } from './rerun.js'
import { withInsertions } from './syntax.js'

export const scriptName = 'shakedown-game'

export interface Sources {
  module: string
  tuning: string[]
  exports: string[]
}

export interface Bundle {
  evaluate: Evaluator
  /** The index in `literals` of each constant's value, and the value in its file, by file and then by dotted path. */
  slots: Map<string, Map<string, { index: number; written: unknown }>>
  placeOf(line: number, column: number): { file: string; line: number } | undefined
}

const assets =
  /\.(png|jpe?g|gif|svg|webp|avif|ico|ktx2?|basis|hdr|exr|glb|gltf|obj|fbx|stl|ply|splat|bin|f32|wasm|mp3|ogg|wav|flac|m4a|mp4|webm|woff2?|[ot]tf)$/i
const texts = /\.(glsl|vert|frag|vs|fs|wgsl|txt|csv|md|html)$/i
const styles = /\.(css|s[ac]ss|less)$/i
const stemOf = (file: string): string => file.replace(/\.[cm]?[jt]s$/, '')

/** Rewrites each constant's literal so that a value in its slot of `__literals` overrides it. Keeps line numbers. */
function openLiterals(source: string, file: string, slotOf: (path: string, written: unknown) => number): string {
  return withInsertions(
    source,
    settableConstants(constantsOf(source, file)).flatMap(([path, constant]): [number, string][] => [
      [
        constant.begin,
        `(__literals[${slotOf(path, valueOf(constant))}]${constant.kind === 'list' ? '?.slice()' : ''}?? `,
      ],
      [constant.end, ')'],
    ]),
  )
}

function pluginFor(sources: Sources, slots: Bundle['slots'], files: Set<string>): Plugin {
  let slotCount = 0
  const project = projectOf(sources.module)
  const environment = JSON.stringify(environmentOf(project, files))
  const script = (contents: string): { contents: string; loader: Loader } => ({ contents, loader: 'js' })
  const loadCode = (file: string): { contents: string; loader: Loader } | undefined => {
    const isTuning = sources.tuning.includes(file)
    let contents = readFileSync(file, 'utf8').replace(/^\uFEFF?(#!.*)?/, '')
    if (!isTuning && !contents.includes('import.meta')) return undefined
    if (isTuning) {
      const own = new Map<string, { index: number; written: unknown }>()
      slots.set(file, own)
      contents = openLiterals(contents, file, (path, written) => {
        own.set(path, { index: slotCount, written })
        return slotCount++
      })
    }
    contents = withGlobsExpanded(contents, file, project)
    const place = JSON.stringify({ url: pathToFileURL(file).href, filename: file, dirname: dirname(file) })
    if (contents.includes('import.meta')) contents = `var __meta = { ...${place}, env: ${environment} };${contents}`
    return { contents, loader: extname(file).replace(/^\.[cm]?/, '') as Loader }
  }
  return {
    name: 'shakedown',
    setup(hooks) {
      hooks.onResolve({ filter: /./ }, async ({ path, resolveDir, kind }) => {
        if (isBuiltin(path)) return { path, namespace: 'builtin' }
        // Resolve an export's path here, because its file may not have been written yet.
        const target = sources.exports.find((file) => stemOf(file) === stemOf(resolve(resolveDir, path)))
        if (target && path.startsWith('.')) return { path: target }
        const [, plain = path, query] = /^(.*)\?(url|raw|inline|init|worker)\b.*$/.exec(path) ?? []
        const isServed = plain.startsWith('/') && !existsSync(plain)
        if (!query && !isServed) return undefined
        const served = [join(project, plain), join(project, 'public', plain)].find(existsSync) ?? join(project, plain)
        const found = await hooks.resolve(isServed ? `./${served}` : plain, {
          resolveDir: isServed ? '/' : resolveDir,
          kind,
        })
        if (found.errors.length > 0) return { errors: found.errors }
        return { path: found.path, namespace: !query ? 'file' : query === 'raw' || query === 'init' ? query : 'asset' }
      })
      hooks.onLoad({ filter: /./ }, ({ path, namespace }) => {
        if (namespace === 'builtin') return script(`module.exports = __shakedown.require(${JSON.stringify(path)})`)
        if (/\.json$/i.test(path) && [...sources.exports, ...sources.tuning].includes(path))
          return script('module.exports = __shakedown.tuning')
        if (sources.exports.includes(path) || (/\.ya?ml$/i.test(path) && sources.tuning.includes(path)))
          return script('export const tuning = __shakedown.tuning; export default tuning')
        if (!path.includes('/node_modules/')) files.add(path)
        if (namespace === 'raw' || (namespace === 'file' && texts.test(path)))
          return { contents: readFileSync(path), loader: 'text' }
        if (namespace === 'init')
          return script(`export default async (imports = {}) =>
            (await WebAssembly.instantiate(__shakedown.require('node:fs').readFileSync(${JSON.stringify(path)}), imports)).instance`)
        if (namespace === 'asset' || assets.test(path))
          return script(`export default ${JSON.stringify(pathToFileURL(path).href)}`)
        if (styles.test(path)) return script('export default {}')
        return /\.[cm]?[jt]sx?$/.test(path) ? loadCode(path) : undefined
      })
    },
  }
}

/** Bundles the game module. Adds each file that is read to `files`, even if bundling fails. */
export async function bundle(sources: Sources, files: Set<string>): Promise<Bundle> {
  const slots: Bundle['slots'] = new Map()
  const { outputFiles } = await build({
    stdin: {
      contents: `import * as game from ${JSON.stringify(sources.module)}; __shakedown.exported(game)`,
      resolveDir: '/',
    },
    absWorkingDir: '/',
    outfile: '/game.js',
    bundle: true,
    write: false,
    format: 'esm',
    platform: 'node',
    target: `node${process.versions.node}`,
    mainFields: ['module', 'main'],
    conditions: ['shakedown', 'module'],
    define: { 'import.meta': '__meta' },
    sourcemap: 'external',
    sourcesContent: false,
    logLevel: 'silent',
    plugins: [pluginFor(sources, slots, files)],
  })
    .catch((failure: BuildFailure) => {
      const { text = failure.message, location } = failure.errors[0] ?? {}
      const isOurs = !location || location.file === '<stdin>'
      throw new Complaint(text, isOurs ? sources.module : resolve('/', location.file), isOurs ? 0 : location.line)
    })
    .finally(() => void stop())
  const [map, code] = ['/game.js.map', '/game.js'].map((name) => outputFiles.find(({ path }) => path === name)?.text)
  let places: SourceMap | undefined
  return {
    evaluate: evaluatorOf(code ?? '', { filename: scriptName }),
    slots,
    placeOf(line, column) {
      places ??= new SourceMap(JSON.parse(map ?? '') as SourceMapPayload)
      const entry: Partial<SourceMapping> = places.findEntry(line - 1, column - 1)
      if (!entry.originalSource || entry.originalSource === '<stdin>') return undefined
      return { file: resolve('/', decodeURIComponent(entry.originalSource)), line: (entry.originalLine ?? 0) + 1 }
    },
  }
}
