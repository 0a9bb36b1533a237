// Parses TypeScript, JavaScript and the scripts of an HTML file, and has the helpers that read the tree.
import { parse, type ParserOptions, type ParserPlugin } from '@babel/parser'
import type * as ast from '@babel/types'
import { elementsOf, isJavaScript } from './html.js'

function parseScript(source: string, file: string, start: ParserOptions = {}): ast.File {
  // Babel accepts either standard decorators, which may follow `export`, or TypeScript's legacy ones, but not both.
  const decorators = /\bexport\s+(default\s+)?@/.test(source) ? 'decorators' : 'decorators-legacy'
  const plugins: ParserPlugin[] = [
    decorators,
    'decoratorAutoAccessors',
    'deprecatedImportAssert',
    'explicitResourceManagement',
  ]
  if (/\.[cm]?tsx?$/i.test(file)) plugins.push('typescript')
  if (!/\.[cm]?ts$/i.test(file)) plugins.push('jsx')
  const options: ParserOptions = { sourceType: 'unambiguous', attachComment: false, allowReturnOutsideFunction: true }
  return parse(source, { ...options, plugins, ...start })
}

export const isHtml = (file: string): boolean => /\.html?$/i.test(file)

/**
 * Parses each script of a file: the file itself, or each inline script of an HTML file that is not minified.
 * Offsets and lines count from
 * the start of the file. On bad syntax, throws Babel's `SyntaxError`, which has a `loc`.
 */
export function scriptsOf(source: string, file: string): ast.File[] {
  if (!isHtml(file)) return [parseScript(source, file)]
  return elementsOf(source).flatMap(({ content, attributes, tag }) => {
    if (tag !== 'script' || !content || !isJavaScript(attributes) || 'src' in attributes) return []
    const text = source.slice(content.startOffset, content.endOffset)
    const start = { startIndex: content.startOffset, startLine: content.startLine, startColumn: content.startCol - 1 }
    return isBundled(text) ? [] : parseScript(text, file, start)
  })
}

/** Whether a script is large, and has hundreds of statements with no space between them. Its names mean nothing. */
const isBundled = (text: string): boolean => text.length > 50_000 && (text.match(/[;}][a-z]/gi)?.length ?? 0) > 500

/** Calls `visit` with each child of `node` in order, and the name of the field that holds it. */
export function forChildren(node: ast.Node, visit: (child: ast.Node, field: string) => void): void {
  for (const [field, value] of Object.entries(node) as [string, unknown][])
    for (const child of Array.isArray(value) ? (value as unknown[]) : [value])
      if (typeof child === 'object' && child && 'type' in child) visit(child as ast.Node, field)
}

/** Calls `visit` with `node` and every node under it. */
export function forAll(node: ast.Node, visit: (node: ast.Node) => void): void {
  visit(node)
  forChildren(node, (child) => forAll(child, visit))
}

export const isFunction = (node: ast.Node): node is ast.Function =>
  /^(Arrow)?Function|^(Object|Class\w*)Method$/.test(node.type)

export function nameOf(key: ast.Node | null | undefined): string | undefined {
  if (key?.type === 'Identifier' || key?.type === 'JSXIdentifier') return key.name
  if (key?.type === 'PrivateName') return key.id.name
  return key?.type === 'StringLiteral' || key?.type === 'NumericLiteral' ? String(key.value) : undefined
}

export function isMember(node: ast.Node, object: string, property?: string): boolean {
  if (node.type !== 'MemberExpression' || node.object.type !== 'Identifier') return false
  return node.object.name === object && (!property || nameOf(node.property) === property)
}

/** Returns `node` without the casts and `Object.freeze` calls around it, which do not change its value. */
export function bare(node: ast.Node): ast.Node {
  switch (node.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSTypeAssertion':
    case 'TSNonNullExpression':
      return bare(node.expression)
    case 'CallExpression':
      return isMember(node.callee, 'Object', 'freeze') && node.arguments[0] ? bare(node.arguments[0]) : node
    default:
      return node
  }
}

const operations: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '**': (a, b) => a ** b,
}

function arithmeticOf(node: ast.Node): number {
  if (node.type === 'NumericLiteral') return node.value
  if (node.type === 'UnaryExpression' && /^[-+]$/.test(node.operator))
    return (node.operator === '-' ? -1 : 1) * arithmeticOf(node.argument)
  if (node.type !== 'BinaryExpression') return isMember(node, 'Math', 'PI') ? Math.PI : NaN
  const right = arithmeticOf(node.right) // The right side first, because a long sum is nested on the left.
  return Number.isNaN(right) ? NaN : (operations[node.operator]?.(arithmeticOf(node.left), right) ?? NaN)
}

/** Returns the value of a number, or of arithmetic on numbers such as `9.8 * 6`, which is rounded to be read. */
export function numberOf(node: ast.Node): number | undefined {
  const value = node.type === 'MemberExpression' ? NaN : arithmeticOf(node)
  const isWritten = (node.type === 'UnaryExpression' ? node.argument : node).type === 'NumericLiteral'
  return Number.isFinite(value) ? (isWritten ? value : Number(value.toPrecision(12))) : undefined
}

/** Returns `source` with each text inserted at its offset. Texts at one offset keep their order. */
export function withInsertions(source: string, insertions: [offset: number, text: string][]): string {
  const sorted = [...insertions].sort((a, b) => a[0] - b[0])
  const pieces = sorted.map(([at, text], i) => source.slice(sorted[i - 1]?.[0] ?? 0, at) + text)
  return pieces.join('') + source.slice(sorted.at(-1)?.[0] ?? 0)
}
