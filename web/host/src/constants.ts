// Finds the constants of a TypeScript, JavaScript or HTML file, without running it.
import type * as ast from '@babel/types'
import { inlineLiteralsOf, stateOf, type InlineLiteral } from './inline_constants.js'
import { relevanceOf, stateRelevance } from './relevance.js'
import { bare, isMember, nameOf, numberOf, scriptsOf } from './syntax.js'

/** A constant found in source code. `begin` and `end` are offsets in UTF-16 code units. */
export interface Constant {
  key: string
  kind: 'number' | 'switch' | 'text' | 'list' | 'map' | 'computed'
  /** A literal's value, or a computed constant's source. */
  text: string
  line: number
  begin: number
  end: number
  comment: string
  children: Constant[]
  /** True for arithmetic, and for a literal in the file's logic. Such a constant can be tuned, but is not exported. */
  isInline: boolean
  relevance: number
  isOverridden?: boolean
}

const arithmetic = /^(Binary|Unary|Logical|Conditional|Member)Expression$|^Identifier$|^TemplateLiteral$/
const isShouted = (name: string): boolean => /^_*[A-Z][A-Z0-9_]*$/.test(name)

function literalOf(node: ast.Node, written: string): [Constant['kind'], string] | undefined {
  if (node.type === 'NumericLiteral' && Number.isFinite(node.value)) return ['number', String(node.value)]
  if (node.type === 'BooleanLiteral') return ['switch', String(node.value)]
  if (node.type === 'StringLiteral') return ['text', node.value]
  if (node.type === 'TemplateLiteral' && node.expressions.length === 0)
    return ['text', node.quasis[0]?.value.cooked ?? '']
  if (node.type !== 'UnaryExpression' || node.argument.type !== 'NumericLiteral' || !/^[-+] *[\d.]/.test(written))
    return undefined
  return ['number', String(node.operator === '-' ? -node.argument.value : node.argument.value)]
}

export const withDescendants = (constant: Constant): Constant[] => [
  constant,
  ...constant.children.flatMap(withDescendants),
]

/** Keeps the last constant of each name, as JavaScript does. */
const lastOfEach = (constants: Constant[]): Constant[] => [...new Map(constants.map((it) => [it.key, it])).values()]

/** Returns the names in a chain such as `CAR.engine['power']`, or undefined if `node` is not such a chain. */
function pathOf(node: ast.Node): string[] | undefined {
  if (node.type === 'Identifier') return [node.name]
  if (node.type !== 'MemberExpression' || (node.computed && node.property.type === 'Identifier')) return undefined
  const [lead, name] = [pathOf(bare(node.object)), nameOf(node.property)]
  return lead && name !== undefined ? [...lead, name] : undefined
}

/** Marks `constant` as computed, because the code in `cause` replaces its literal before the game reads it. */
function markOverridden(constant: Constant | undefined, cause: string): void {
  if (constant?.kind === 'map') for (const child of constant.children) markOverridden(child, cause)
  else if (constant)
    Object.assign(constant, { kind: 'computed', text: cause.slice(0, 200), children: [], isOverridden: true })
}

/** Returns `begin:end` if the constant is a literal, even one that has no effect. */
const literalSpanOf = ({ kind, isOverridden, begin, end }: Constant): string[] =>
  isOverridden || !['computed', 'map', 'list'].includes(kind) ? [`${begin}:${end}`] : []

/** Exports with which a game module describes itself. They are not tunables. */
const descriptions = ['units', 'events', 'inputs', 'mayBeEmpty']

function exportedBy(statement: ast.Statement): string[] {
  const declaration = statement.type === 'ExportNamedDeclaration' ? statement.declaration : undefined
  const declared = declaration?.type === 'VariableDeclaration' ? declaration.declarations : [declaration]
  return declared.flatMap((each) => (each && 'id' in each && each.id?.type === 'Identifier' ? [each.id.name] : []))
}

class Finder {
  /** The file's comments, by the line on which each comment ends. */
  private readonly comments = new Map<number, ast.Comment>()

  private readonly body: ast.Statement[]
  private readonly programs: ast.Program[]
  private readonly state: Set<string>
  /** The lines that have each word, up to a few. */
  private readonly linesByWord = new Map<string, string[]>()
  private readonly lines: string[]

  constructor(
    private readonly source: string,
    scripts: ast.File[],
  ) {
    for (const comment of scripts.flatMap(({ comments }) => comments ?? []))
      this.comments.set(comment.loc?.end.line ?? 0, comment)
    this.programs = scripts.map(({ program }) => program)
    this.body = this.programs.flatMap(({ body }) => body)
    this.state = stateOf(this.programs)
    this.lines = source.split('\n')
    for (const line of this.lines)
      for (const word of line.match(/[A-Za-z_$][\w$]+/g) ?? []) {
        const lines = this.linesByWord.get(word) ?? []
        if (lines.length < 10) this.linesByWord.set(word, [...lines, line])
      }
  }

  all(): Constant[] {
    const exported = this.body.flatMap(exportedBy)
    const isModule = exported.includes('create') || exported.includes('profiles')
    const isDescription = (name: string): boolean => isModule && exported.includes(name) && descriptions.includes(name)
    const written = this.body.flatMap((statement) => this.declaredBy(statement, true))
    const spans = new Set(written.flatMap(withDescendants).flatMap(literalSpanOf))
    const outer = lastOfEach(written).filter(({ key }) => !isDescription(key))
    for (const statement of this.body) this.markAssigned(statement, outer)
    const inner: Constant[] = []
    for (const statement of this.body) this.collectInner(statement, inner)
    const counts = new Map<string, number>()
    for (const { key } of [...outer, ...inner]) counts.set(key, (counts.get(key) ?? 0) + 1)
    const declared = [...outer, ...inner.filter(({ key }) => counts.get(key) === 1)].sort((a, b) => a.begin - b.begin)

    const keys = new Set<string>()
    const rank = (constant: Constant, names: string[]): void => {
      keys.add(names.join('.'))
      for (const span of literalSpanOf(constant)) spans.add(span)
      constant.relevance = this.relevanceOf(constant, names, 'named')
      for (const child of constant.children) rank(child, [...names, child.key])
    }
    for (const constant of declared) rank(constant, [constant.key])
    return [...declared, ...inlineLiteralsOf(this.programs, this.state, spans, keys).map((it) => this.inline(it))]
  }

  private inline({ key, node, value, form, names }: InlineLiteral): Constant {
    const kind = typeof value === 'number' ? 'number' : 'switch'
    const constant: Constant = { ...this.located(key, node, node), kind, text: String(value), isInline: true }
    if (form !== 'named') constant.comment = '' // A comment there is about the whole statement.
    return { ...constant, relevance: this.relevanceOf(constant, names, form) }
  }

  private relevanceOf(
    { kind, line, isInline, children }: Constant,
    names: string[],
    form: InlineLiteral['form'],
  ): number {
    if (!isInline && this.state.has(names.slice(-2).join('.')) && !isShouted(names[0] ?? '')) return stateRelevance
    if (kind === 'text' || children[0]?.kind === 'text' || children.length > 6) return -30
    const uses = form === 'named' ? (this.linesByWord.get(names.at(-1) ?? '') ?? []) : []
    return relevanceOf(names, form, [this.lines[line - 1] ?? '', ...uses])
  }

  /** Marks the constants that a top-level statement overwrites, as in `CAR.grip = 2` or `Object.assign(CAR, more)`. */
  private markAssigned(statement: ast.Statement, constants: Constant[]): void {
    if (statement.type !== 'ExpressionStatement') return
    const { expression } = statement
    const find = (path?: string[]): Constant | undefined =>
      path?.reduce<Constant | undefined>(
        (parent, key, depth) => (depth === 0 ? constants : parent?.children)?.find((child) => child.key === key),
        undefined,
      )
    // Only `=` overrides a literal. After `*=` or `??=`, the literal still affects the value.
    if (expression.type === 'AssignmentExpression' && expression.operator === '=') {
      const readsItself = this.textOf(expression.right).includes(this.textOf(expression.left))
      if (!readsItself) markOverridden(find(pathOf(expression.left)), this.textOf(expression))
    }
    if (expression.type !== 'CallExpression' || !isMember(expression.callee, 'Object', 'assign')) return
    const [target, ...sources] = expression.arguments
    for (const child of find(target && pathOf(target))?.children ?? [])
      if (sources.some((source) => this.keysOf(source)?.includes(child.key) ?? true))
        markOverridden(child, this.textOf(expression))
  }

  /** Returns the keys that `...spread` adds to an object, or undefined if they cannot be found from this file. */
  private keysOf(spread: ast.Node, depth = 0): string[] | undefined {
    const node = bare(spread)
    if (node.type === 'Identifier' && depth < 20) {
      const value = this.body
        .map((statement) => (statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement))
        .flatMap((declared) =>
          declared?.type === 'VariableDeclaration' && declared.kind === 'const' ? declared.declarations : [],
        )
        .find(({ id }) => id.type === 'Identifier' && id.name === node.name)?.init
      return value ? this.keysOf(value, depth + 1) : undefined
    }
    if (node.type !== 'ObjectExpression') return undefined
    const keys = node.properties.map((entry) => this.keysGivenBy(entry, depth))
    return keys.every((some) => some !== undefined) ? keys.flat() : undefined
  }

  private keysGivenBy(entry: ast.ObjectExpression['properties'][number], depth = 0): string[] | undefined {
    if (entry.type === 'SpreadElement') return this.keysOf(entry.argument, depth)
    const name = entry.computed && entry.key.type === 'Identifier' ? undefined : nameOf(entry.key)
    return name === undefined ? [] : [name]
  }

  private textOf(node: ast.Node): string {
    return this.source.slice(node.start ?? 0, node.end ?? 0)
  }

  private collectInner(node: unknown, found: Constant[]): void {
    if (typeof node !== 'object' || node === null) return
    const { type, body } = node as { type?: string; body: ast.Statement[] }
    if (type === 'BlockStatement' || type === 'TSModuleBlock')
      for (const statement of body) found.push(...this.declaredBy(statement, false))
    if (type !== undefined || Array.isArray(node))
      for (const child of Object.values(node)) this.collectInner(child, found)
  }

  /**
   * Returns the constants that `node` declares. A variable counts only if it is a top-level `const` or its name is in
   * capitals, because other variables usually hold state.
   */
  private declaredBy(node: ast.Node, atTop: boolean): Constant[] {
    switch (node.type) {
      case 'ExportNamedDeclaration':
        return node.declaration ? this.declaredBy(node.declaration, atTop) : []
      case 'ExportDefaultDeclaration':
        return node.declaration.type === 'ClassDeclaration'
          ? this.declaredBy(node.declaration, atTop)
          : this.entriesOf(bare(node.declaration))
      case 'ExpressionStatement':
        return node.expression.type === 'AssignmentExpression' && isMember(node.expression.left, 'module', 'exports')
          ? this.entriesOf(bare(node.expression.right)).filter(({ kind }) => kind !== 'computed')
          : []
      case 'VariableDeclaration':
        return node.declarations.flatMap(({ id, init }) =>
          id.type === 'Identifier' && init && ((atTop && node.kind === 'const') || isShouted(id.name))
            ? this.constant(id.name, init, id)
            : [],
        )
      case 'ClassDeclaration':
        return atTop && node.id ? this.group(node.id.name, 'map', node, this.fieldsOf(node.body)) : []
      default:
        return []
    }
  }

  private fieldsOf(body: ast.ClassBody): Constant[] {
    return body.body.flatMap((field) => {
      if (field.type !== 'ClassProperty' && field.type !== 'ClassPrivateProperty') return []
      const name = 'computed' in field && field.computed ? undefined : nameOf(field.key)
      return name && field.value && (field.readonly || isShouted(name)) ? this.constant(name, field.value, field) : []
    })
  }

  private entriesOf(node: ast.Node): Constant[] {
    const found = new Map<string, Constant>()
    for (const entry of node.type === 'ObjectExpression' ? node.properties : []) {
      const keys = this.keysGivenBy(entry)
      for (const key of keys ?? found.keys()) markOverridden(found.get(key), this.textOf(entry))
      if (entry.type !== 'ObjectProperty' || entry.computed || keys?.[0] === undefined) continue
      for (const constant of this.constant(keys[0], entry.value, entry)) found.set(constant.key, constant)
    }
    return [...found.values()]
  }

  private group(key: string, kind: 'list' | 'map', node: ast.Node, children: Constant[]): Constant[] {
    return children.length === 0 ? [] : [{ ...this.located(key, node, node), kind, children: lastOfEach(children) }]
  }

  /** Returns the constant for `value`, or an empty list if `value` is not a constant, such as a function or `[]`. */
  private constant(key: string, value: ast.Node, named: ast.Node, inList = false): Constant[] {
    const node = bare(value)
    const found = this.located(key, node, named)
    if (node.type === 'ObjectExpression' && node.properties.length > 0) {
      const group = this.group(key, 'map', node, this.entriesOf(node))
      if (group.length > 0 || !inList) return group
    }
    if (node.type === 'ArrayExpression' && node.elements.every((item) => item && item.type !== 'SpreadElement')) {
      const items = node.elements.flatMap((item, i) => (item ? this.constant(String(i), item, item, true) : []))
      if (items.length > 0) return [{ ...found, kind: 'list', children: items }]
    }
    const written = this.source.slice(found.begin, found.end)
    const literal = literalOf(node, written)
    if (literal) return [{ ...found, kind: literal[0], text: literal[1] }]
    const number = inList ? undefined : numberOf(node)
    if (number !== undefined) return [{ ...found, kind: 'number', text: String(number), isInline: true }]
    const isCall = node.type === 'CallExpression' || node.type === 'NewExpression'
    const isComputed = arithmetic.test(node.type) || (isCall && (isShouted(key) || isMember(node.callee, 'Math')))
    return isComputed || inList ? [{ ...found, text: written.slice(0, 200) }] : []
  }

  private located(key: string, node: ast.Node, named: ast.Node): Constant {
    const line = named.loc?.start.line ?? 0
    const [begin, end] = [node.start ?? 0, node.end ?? 0]
    return {
      key,
      kind: 'computed',
      text: '',
      line,
      begin,
      end,
      comment: this.commentOn(line, node),
      children: [],
      isInline: false,
      relevance: 0,
    }
  }

  /** Returns the comment that follows `node` on its last line, or else the whole-line comments just above `line`. */
  private commentOn(line: number, node: ast.Node): string {
    const after = this.comments.get(node.loc?.end.line ?? 0)
    const found = after && (after.start ?? 0) >= (node.end ?? 0) ? [after] : []
    for (let above = found[0] ? undefined : this.comments.get(line - 1); above?.loc;) {
      const start = above.start ?? 0
      if (this.source.slice(start - above.loc.start.column, start).trim() !== '') break
      found.unshift(above)
      above = above.type === 'CommentLine' ? this.comments.get(above.loc.start.line - 1) : undefined
    }
    return found
      .map(({ value }) => value.replace(/^[\s*/]+/gm, ' '))
      .join(' ')
      .replace(/\s+/g, ' ')
      .trim()
  }
}

/** Returns the constants in `source`. On bad syntax, throws Babel's `SyntaxError`, which has a `loc`. */
export function constantsOf(source: string, file: string, scripts = scriptsOf(source, file)): Constant[] {
  return new Finder(source, scripts).all()
}

export const valueOf = ({ kind, text, children }: Constant): unknown =>
  kind === 'list' ? children.map(valueOf) : kind === 'text' || kind === 'computed' ? text : JSON.parse(text || 'null')

/** Returns each constant that has a value of its own, with its dotted path. A list comes before its items. */
export function settableConstants(constants: Constant[], lead = ''): [path: string, constant: Constant][] {
  return constants.flatMap((constant) => {
    const { kind, key, children } = constant
    const inner = settableConstants(children, `${lead}${key}.`)
    const hasValue =
      kind === 'list' ? children.every((item) => item.children.length === 0) : kind !== 'map' && kind !== 'computed'
    return hasValue ? [[lead + key, constant], ...inner] : inner
  })
}
