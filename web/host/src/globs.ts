// Replaces calls of Vite's `import.meta.glob` with plain imports.
import { dirname, relative } from 'node:path'
import type * as ast from '@babel/types'
import { globSync } from 'tinyglobby'
import { scriptsOf } from './syntax.js'

interface GlobOptions {
  eager?: boolean
  import?: string
  query?: string | Record<string, unknown>
  as?: string
  exhaustive?: boolean
}

function* globCallsIn(node: unknown): Generator<ast.CallExpression> {
  if (typeof node !== 'object' || node === null) return
  const call = node as ast.Node
  if (call.type === 'CallExpression' && call.callee.type === 'MemberExpression') {
    const { object, property } = call.callee
    if (object.type === 'MetaProperty' && property.type === 'Identifier' && property.name === 'glob') {
      yield call
      return
    }
  }
  for (const child of Object.values(node)) yield* globCallsIn(child)
}

function literalValueOf(node: ast.Node | null): unknown {
  if (node?.type === 'StringLiteral' || node?.type === 'BooleanLiteral') return node.value
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]?.value.cooked
  if (node?.type === 'ArrayExpression') return node.elements.map(literalValueOf)
  if (node?.type === 'ObjectExpression') return Object.fromEntries(node.properties.map(entryOf))
  throw new Error('the arguments of import.meta.glob must be literals')
}

function entryOf(property: ast.ObjectExpression['properties'][number]): [unknown, unknown] {
  if (property.type !== 'ObjectProperty') throw new Error('the options of import.meta.glob must be literals')
  const { key, value } = property
  return [key.type === 'Identifier' ? key.name : literalValueOf(key), literalValueOf(value)]
}

/**
 * Returns each matching file as [key, path]. As in Vite, the key is relative to the importing file if all patterns are
 * relative, or else to the project's root.
 */
function filesMatching(patterns: string[], file: string, project: string, options: GlobOptions): [string, string][] {
  const folder = dirname(file)
  const isRelative = patterns.every((pattern) => /^(!|\.)/.test(pattern))
  const fromFolder = (pattern: string): string =>
    pattern.replace(/^(!?)\//, (_, not: string) => `${not}${relative(folder, project) || '.'}/`)
  return globSync(patterns.map(fromFolder), {
    cwd: folder,
    absolute: true,
    expandDirectories: false,
    dot: options.exhaustive,
    ignore: options.exhaustive ? [] : ['**/node_modules/**'],
  })
    .filter((found) => found !== file)
    .sort()
    .map((found) => [
      isRelative ? relative(folder, found).replace(/^(?!\.\.\/)/, './') : `/${relative(project, found)}`,
      found,
    ])
}

/** Returns `source` with each `import.meta.glob` call replaced by an object of imports. Keeps line numbers. */
export function withGlobsExpanded(source: string, file: string, project: string): string {
  if (!/import\.meta\s*\.glob/.test(source)) return source
  const imports: string[] = []
  let expanded = ''
  let copied = 0
  for (const call of [...globCallsIn(scriptsOf(source, file)[0]?.program)].sort(
    (a, b) => (a.start ?? 0) - (b.start ?? 0),
  )) {
    const [patterns, options = {}] = call.arguments.map(literalValueOf) as [string | string[], GlobOptions?]
    const query = options.as ?? options.query ?? ''
    const suffix = (typeof query === 'string' ? query : Object.keys(query).join('&')).replace(/^\??(?=.)/, '?')
    const name = options.import ?? (options.as ? 'default' : '*')
    const member = name === '*' ? '' : `[${JSON.stringify(name)}]`
    const entries = filesMatching([patterns].flat(), file, project, options).map(([key, found]) => {
      const path = JSON.stringify(found + suffix)
      if (!options.eager) return `${JSON.stringify(key)}: () => import(${path}).then((module) => module${member})`
      imports.push(`import * as __glob${imports.length} from ${path};`)
      return `${JSON.stringify(key)}: __glob${imports.length - 1}${member}`
    })
    const lineBreaks = source.slice(call.start ?? 0, call.end ?? 0).replace(/[^\n]/g, '')
    expanded += `${source.slice(copied, call.start ?? 0)}Object.assign({${entries.join(', ')}${lineBreaks}})`
    copied = call.end ?? 0
  }
  return imports.join('') + expanded + source.slice(copied)
}
