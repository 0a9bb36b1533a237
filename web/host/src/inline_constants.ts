// Finds the literals in a file's logic that a person might tune: local variables, fields, arguments and factors.
import type * as ast from '@babel/types'
import { bare, forAll, forChildren, isFunction, nameOf, numberOf } from './syntax.js'

/** How a literal is used. An `operand` has no name of its own, as in `speed * 0.5`. */
export type Form = 'named' | 'argument' | 'operand'

export interface InlineLiteral {
  node: ast.Node
  value: number | boolean
  form: Form
  /** The enclosing classes and functions, outermost first. */
  scopes: string[]
  /** The names around it in its own statement, outermost first, as in `puck`, `restitution`. */
  names: string[]
  /** True if it is hardly worth a slider, such as a 0 in a comparison. It still counts when others are numbered. */
  isTrivial: boolean
  key: string
}

type Context = Pick<InlineLiteral, 'form' | 'scopes' | 'names'> & { isPlumbing?: boolean }

const axes = ['x', 'y', 'z', 'w']
/** A longer list is data, such as a tile map. */
const longestList = 6
const plumbingCalls =
  /^(console|toFixed|toString|toPrecision|parseInt|slice|splice|substr(ing)?|pad(Start|End)|char(Code)?At|at|repeat|indexOf|addEventListener|removeEventListener|open|useState|useRef)$/
const vectorMakers = /^(set|[bB]2Vec\d|[vV]ec(tor)?\d?|createVector|Point)$/
const setUpFunctions = /^_?(constructor|init|create|setup|reset|restart|spawn|load|new)/i

/** Returns the names in `a.b[i].c` or `a.b().c`, with `this` among them. */
function chainOf(whole: ast.Node): string[] {
  const node = bare(whole)
  if (node.type === 'ThisExpression') return ['this']
  if (node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression')
    return [
      ...chainOf(node.object),
      ...(node.computed && node.property.type !== 'StringLiteral' ? [] : chainOf(node.property)),
    ]
  const name = node.type === 'NumericLiteral' ? undefined : nameOf(node)
  return name ? [name] : []
}

const visibleNames = (node: ast.Node, most: number): string[] =>
  chainOf(node)
    .filter((name) => name !== 'this')
    .slice(-most)

/** Returns the variables and fields that the code changes as it runs, each as `name` or as `owner.name`. */
export function stateOf(programs: ast.Program[]): Set<string> {
  const state = new Set<string>()
  const assigned = new Set<string>()
  const visit = (node: ast.Node): void => {
    if (node.type !== 'AssignmentExpression' && node.type !== 'UpdateExpression') return
    const name = chainOf(node.type === 'UpdateExpression' ? node.argument : node.left)
      .slice(-2)
      .join('.')
    if (/\.[A-Z][A-Z0-9_]{2,}$/.test(name)) return // As in `config.JUMP`, which a debug setter may change.
    const isLiteral = node.type === 'AssignmentExpression' && node.operator === '=' && valueOf(node.right) !== undefined
    if (!isLiteral || assigned.has(name)) state.add(name)
    assigned.add(name)
  }
  for (const program of programs) forAll(program, visit)
  // A variable that is declared with a value, and is then given another.
  for (const program of programs)
    forAll(program, (node) => {
      const name = node.type === 'VariableDeclarator' && node.init ? nameOf(node.id) : undefined
      if (name && assigned.has(name)) state.add(name)
      if (!name || node.type !== 'VariableDeclarator' || node.init?.type !== 'ObjectExpression') return
      for (const entry of node.init.properties)
        if (entry.type === 'ObjectProperty' && assigned.has(`${name}.${nameOf(entry.key)}`))
          state.add(`${name}.${nameOf(entry.key)}`)
    })
  return state
}

function valueOf(whole: ast.Node): number | boolean | undefined {
  const node = bare(whole)
  return node.type === 'BooleanLiteral' ? node.value : numberOf(node)
}

class Walker {
  readonly found: InlineLiteral[] = []

  constructor(
    private readonly state: Set<string>,
    private readonly declared: Set<string>,
  ) {}

  walk(whole: ast.Node | null | undefined, context: Context): void {
    if (!whole) return
    const node = bare(whole)
    if (this.declared.has(`${node.start}:${node.end}`)) return
    const value = valueOf(node)
    const { scopes, names } = context
    const named = (name: string | undefined): Context => ({
      scopes,
      names: name ? [...names, name] : names,
      form: 'named',
    })
    const operand: Context = { scopes, names, form: 'operand' }
    if (value !== undefined) return this.add(node, value, context)
    if (isFunction(node) || node.type === 'ClassDeclaration' || node.type === 'ClassExpression') {
      const name = nameOf('id' in node && node.id ? node.id : 'key' in node ? node.key : undefined) ?? names.at(-1)
      const inner: Context = { scopes: name ? [...scopes, name] : scopes, names: [], form: 'operand' }
      for (const part of [...(isFunction(node) ? node.params : []), node.body]) this.walk(part, inner)
      return
    }
    switch (node.type) {
      case 'VariableDeclaration':
        for (const { id, init } of node.declarations) {
          this.walk(id, operand)
          if (node.kind === 'const' || !init || !this.isStateOf([nameOf(id) ?? ''], init))
            this.walk(init, named(nameOf(id)))
        }
        return
      case 'AssignmentPattern':
        this.walk(node.left, operand)
        return this.walk(node.right, { scopes, names: visibleNames(node.left, 1), form: 'named' })
      case 'ClassProperty':
      case 'ClassPrivateProperty':
      case 'ObjectProperty': {
        const owner = node.type === 'ObjectProperty' ? (names.at(-1) ?? '') : 'this'
        const name = 'computed' in node && node.computed ? undefined : nameOf(node.key)
        if (node.value && !this.isStateOf([owner, name ?? ''], node.value)) this.walk(node.value, named(name))
        return
      }
      case 'JSXOpeningElement':
        for (const attribute of node.attributes) this.walk(attribute, { ...operand, names: visibleNames(node.name, 1) })
        return
      case 'JSXAttribute':
        return this.walk(node.value, named(nameOf(node.name)))
      case 'JSXExpressionContainer':
        return this.walk(node.expression, context)
      case 'ArrayExpression':
        if (node.elements.length <= longestList)
          node.elements.forEach((item, i) => this.walk(item, { ...context, names: [...names, String(i)] }))
        return
      case 'AssignmentExpression':
        return this.walkAssignment(node, scopes)
      case 'CallExpression':
      case 'OptionalCallExpression':
      case 'NewExpression':
        return this.walkCall(node, context)
      case 'BinaryExpression':
        return this.walkOperation(node, operand)
      case 'MemberExpression':
      case 'OptionalMemberExpression':
        return this.walk(node.object, operand)
      case 'ForStatement':
        return this.walk(node.body, operand)
      case 'SwitchCase':
        return node.consequent.forEach((statement) => this.walk(statement, operand))
      default:
        if (!node.type.startsWith('TS') || node.type.startsWith('TSModule') || node.type === 'TSParameterProperty')
          forChildren(node, (child) => this.walk(child, operand))
    }
  }

  private isStateOf(names: string[], value: ast.Node): boolean {
    return valueOf(value) !== undefined && this.state.has(names.join('.'))
  }

  private walkAssignment(node: ast.AssignmentExpression, scopes: string[]): void {
    const names = visibleNames(node.left, 2)
    if (node.operator !== '=') return this.walk(node.right, { scopes, names, form: 'operand' })
    const isInPlay = scopes.length > 0 && !setUpFunctions.test(scopes.at(-1) ?? '')
    const isChained = node.right.type === 'AssignmentExpression' // As in `a = b = 0`, which resets both.
    if (isChained || (isInPlay && typeof valueOf(node.right) === 'boolean')) return
    // A starting value is state, but a value that is given during play, as in `vy = -10`, is a constant.
    const isState = this.isStateOf(chainOf(node.left).slice(-2), node.right)
    if (!isState || isInPlay) this.walk(node.right, { scopes, names, form: isState ? 'operand' : 'named' })
  }

  private walkCall(node: ast.CallExpression | ast.OptionalCallExpression | ast.NewExpression, context: Context): void {
    const { scopes, names } = context
    this.walk(node.callee, { ...context, form: 'operand' })
    const chain = visibleNames(node.callee, 3)
    const callee = chain.at(-1) ?? 'call'
    const isPlumbing = plumbingCalls.test(callee) || chain[0] === 'console'
    const isMath = chain[0] === 'Math'
    const isVector = vectorMakers.test(callee) && node.arguments.length > 1 && node.arguments.length <= axes.length
    const owners = names.length > 0 ? names : chain.slice(0, -1)
    node.arguments.forEach((argument, i) => {
      const inner = bare(argument)
      if (isFunction(inner)) this.walk(inner, { scopes, names: names.slice(-1), form: 'operand' })
      else if (isPlumbing) return
      else if (isMath) this.walk(inner, { scopes, names, form: 'operand', isPlumbing: true })
      else if (isVector) this.walk(inner, { scopes, names: [...owners, axes[i] ?? ''], form: 'named' })
      else if (inner.type === 'ObjectExpression')
        this.walk(inner, { ...context, names: names.length > 0 ? names : chain.slice(-1) })
      else
        this.walk(inner, {
          scopes,
          names: [...owners, callee, ...(node.arguments.length > 1 ? [String(i)] : [])],
          form: 'argument',
        })
    })
  }

  private walkOperation(node: ast.BinaryExpression, context: Context): void {
    const isArithmetic = /^([-+*/]|[<>]=?)$/.test(node.operator)
    for (const [side, other] of [
      [node.left, node.right],
      [node.right, node.left],
    ] as const) {
      const beside = visibleNames(other, 2)
      if (valueOf(side) === undefined) this.walk(side, context)
      else if (isArithmetic && beside.at(-1) !== 'length')
        this.walk(side, {
          ...context,
          names: context.names.length > 0 ? context.names : beside,
          isPlumbing: !/^[-+]$/.test(node.operator),
        })
    }
  }

  private add(node: ast.Node, value: number | boolean, { form, scopes, names, isPlumbing }: Context): void {
    const isColour = node.type === 'NumericLiteral' && /^0[xbo]/i.test(String(node.extra?.raw))
    if (isColour || (typeof value === 'boolean' && form !== 'named')) return
    const isTrivial = form === 'operand' && (value === 0 || (!!isPlumbing && [1, -1, 2, 1000].includes(Number(value))))
    this.found.push({ node, value, form, scopes, names, isTrivial, key: '' })
  }
}

const asWord = (name: string): string => name.replace(/[^\p{L}\p{N}_]+/gu, '_')

/** Returns the keys that a literal may have, shortest first. None starts with an index, nor is an axis alone. */
function keysFor({ scopes, names, form }: InlineLiteral): string[] {
  const owners = scopes.filter((name) => name !== 'constructor').map(asWord)
  const tailsOf = (path: string[]): string[] => {
    const tails = path.map((_, i) => path.slice(-1 - i).join('.')).filter((key) => !/^(\d|[xyzw]$)/.test(key))
    return tails.length > 0 ? tails : [['number', ...path].join('.')]
  }
  // An index says little without the object that it belongs to, so `puck.circle.2` is preferred to `circle.2`.
  const hasOwner = (key: string): boolean => !/^\w+\.\d/.test(key) || key.split('.').length >= names.length
  if (form !== 'operand') return tailsOf([...owners, ...names.map(asWord)]).filter(hasOwner)
  // An operand is named after its function and its target, so that an edit in another function does not renumber it.
  const target = owners.length > 0 && names.length === 1 ? names[0] : tailsOf(names.map(asWord))[0]
  return [[...owners.slice(-1), target].join('.')]
}

/** Gives each literal the shortest key that no other could have. Literals that no key tells apart are numbered. */
function assignKeys(literals: InlineLiteral[], taken: Set<string>): void {
  for (const form of ['named', 'argument', 'operand']) {
    const rivals = literals
      .filter((literal) => literal.form === form)
      .map((literal) => ({ literal, keys: keysFor(literal) }))
    const uses = new Map<string, number>()
    for (const key of rivals.flatMap(({ keys }) => keys)) uses.set(key, (uses.get(key) ?? 0) + 1)
    const numbers = new Map<string, number>()
    for (const { literal, keys } of rivals) {
      literal.key = (form !== 'operand' && keys.find((key) => uses.get(key) === 1 && !taken.has(key))) || ''
      const fewest = uses.get(keys.at(-1) ?? '')
      const stem = keys.find((key) => uses.get(key) === fewest) ?? ''
      while (!literal.key || taken.has(literal.key)) {
        numbers.set(stem, (numbers.get(stem) ?? 0) + 1)
        literal.key = `${stem}_${numbers.get(stem)}`
      }
      taken.add(literal.key)
    }
  }
}

/**
 * Returns the inline literals of a file's scripts. `declared` holds `begin:end` for the literals that are constants
 * already, and `taken` their keys.
 */
export function inlineLiteralsOf(
  programs: ast.Program[],
  state: Set<string>,
  declared: Set<string>,
  taken: Set<string>,
): InlineLiteral[] {
  const walker = new Walker(state, declared)
  for (const program of programs) walker.walk(program, { scopes: [], names: [], form: 'operand' })
  assignKeys(walker.found, taken)
  return walker.found.filter(({ isTrivial }) => !isTrivial)
}
