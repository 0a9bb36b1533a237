// Rewrites a game's own scripts as they are served, so that their constants can be changed and their variables read.
// No line moves. The runtime has the functions that the inserted code calls.
import { readFileSync } from 'node:fs'
import type * as ast from '@babel/types'
import { constantsOf, settableConstants, valueOf } from '../constants.js'
import { elementsOf } from '../html.js'
import { forAll, forChildren, isFunction, isHtml, nameOf, scriptsOf, withInsertions } from '../syntax.js'

type Insertion = [offset: number, text: string]

function namesBoundBy(node: ast.Node | null): string[] {
  if (node?.type === 'Identifier') return [node.name]
  if (node?.type === 'ArrayPattern') return node.elements.flatMap(namesBoundBy)
  if (node?.type === 'ObjectPattern') return node.properties.flatMap(namesBoundBy)
  if (node?.type === 'ObjectProperty') return namesBoundBy(node.value)
  return node?.type === 'AssignmentPattern' ? namesBoundBy(node.left) : []
}

/** Returns the variables that the statements declare, other than functions. */
const variablesOf = (body: ast.Statement[]): string[] =>
  body
    .map((statement) => (statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement))
    .flatMap((statement) =>
      statement?.type === 'VariableDeclaration' && !statement.declare ? statement.declarations : [],
    )
    .flatMap(({ id, init }) => (init && isFunction(init) ? [] : namesBoundBy(id)))

/** Whether a function under `body` names one of `variables`, which then outlive the call that made them. */
function isCaptured(body: ast.Node, variables: string[], isInner = false): boolean {
  if (body.type === 'Identifier') return isInner && variables.includes(body.name)
  let found = false
  forChildren(body, (child) => (found ||= isCaptured(child, variables, isInner || isFunction(body))))
  return found
}

/** Whether a method stores an object or a first value on `this`, as constructors and Phaser's `create` do. */
const setsUpThis = (method: ast.ClassMethod): boolean =>
  !method.static && (method.kind === 'constructor' || /^(init|create|setup|start)/i.test(nameOf(method.key) ?? ''))

const assignsToThis = (statement: ast.Statement): boolean =>
  statement.type === 'ExpressionStatement' &&
  statement.expression.type === 'AssignmentExpression' &&
  statement.expression.left.type === 'MemberExpression' &&
  statement.expression.left.object.type === 'ThisExpression'

const instanceNameOf = (className: string): string => className.replace(/^[A-Z]/, (initial) => initial.toLowerCase())

const readingFields =
  /^((Binary|Logical)Expression\.|Unary\w+\.argument|(Call|New)Expression\.arguments|ConditionalExpression\.|AssignmentExpression\.right|VariableDeclarator\.init|ArrayExpression\.|ReturnStatement\.|IfStatement\.test|TemplateLiteral\.|JSXExpressionContainer\.)/

/**
 * Returns, by the offset of its value, the places that read each variable. A variable is left out unless every use of
 * its name is such a read, so one that is shadowed, exported or assigned is left out.
 */
function readsByValueOffset(programs: ast.Program[], sharesGlobals: boolean): Map<number, ast.Node[]> {
  const uses = new Map<string, { values: number[]; reads: ast.Node[]; isOpaque: boolean }>()
  const visit = (node: ast.Node, isVisibleOutside: boolean, parent?: ast.Node): void =>
    forChildren(node, (child, field) => {
      const isNamePart = /^(property|key)$/.test(field) && !('computed' in node && node.computed)
      const isOutermost = /^(Program|VariableDeclaration|ExportNamedDeclaration)$/.test(node.type)
      if (child.type !== 'Identifier')
        return visit(child, isOutermost && (isVisibleOutside || child.type === 'ExportNamedDeclaration'), node)
      if (isNamePart) return
      const use = uses.get(child.name) ?? { values: [], reads: [], isOpaque: false }
      uses.set(child.name, use)
      const isFieldValue = node.type === 'ObjectProperty' && !node.shorthand && parent?.type === 'ObjectExpression'
      if (node.type === 'VariableDeclarator' && field === 'id' && !isVisibleOutside)
        use.values.push(node.init?.start ?? -1)
      else if (isFieldValue || readingFields.test(`${node.type}.${field}`)) use.reads.push(child)
      else use.isOpaque = true
    })
  for (const program of programs) visit(program, sharesGlobals && program.sourceType === 'script')
  return new Map(
    [...uses.values()].flatMap(({ values, reads, isOpaque }) =>
      isOpaque || values.length !== 1 ? [] : [[values[0] ?? -1, reads]],
    ),
  )
}

export class Instrumenter {
  /** The names of the fields that the game's own code uses. */
  readonly words = new Set<string>()
  /** Each file's text as it is on disk, and as it is served. */
  readonly texts = new Map<string, { original: string; served: string }>()
  readonly #slots = new Map<string, { slot: number; value: unknown }>()
  #scopeCount = 0

  constructor(files: string[]) {
    for (const file of files) {
      const original = readFileSync(file, 'utf8')
      this.texts.set(file, { original, served: this.rewrite(original.replace(/^\uFEFF/, ''), file, files.length) })
    }
  }

  /** Returns by slot the values among `literals`, which are by file and path, that differ from the files'. */
  constantsFor(literals: Record<string, Record<string, unknown>>, includesUnchanged = false): Record<number, unknown> {
    const constants: Record<number, unknown> = {}
    for (const [file, values] of Object.entries(literals))
      for (const [path, value] of Object.entries(values)) {
        const known = this.#slots.get(`${file}\n${path}`)
        if (known && (includesUnchanged || JSON.stringify(value) !== JSON.stringify(known.value)))
          constants[known.slot] = value
      }
    return constants
  }

  /** With no `fileCount`, the text is not a file on disk, and so only its variables are opened. */
  rewrite(source: string, file: string, fileCount?: number): string {
    const scripts = scriptsOf(source, file)
    const programs = scripts.map(({ program }) => program)
    const insertions = programs.flatMap((program) => this.#exposeVariables(program))
    if (fileCount) {
      const reads = readsByValueOffset(programs, fileCount > 2)
      for (const [path, constant] of settableConstants(constantsOf(source, file, scripts))) {
        const slot = this.#slots.size
        this.#slots.set(`${file}\n${path}`, { slot, value: valueOf(constant) })
        const readers = constant.kind === 'list' ? undefined : reads.get(constant.begin)
        insertions.push([constant.begin, ` __sdConstant(${slot},`], [constant.end, readers ? ',true)' : ')'])
        for (const { start, end } of readers ?? [])
          insertions.push([start ?? 0, ` __sdConstant(${slot},`], [end ?? 0, ')'])
      }
    }
    // Scripts marked `async` run in whichever order they arrive, so make them wait their turn.
    let text = source
    for (const { tag, locations } of isHtml(file) ? elementsOf(source) : [])
      if (tag === 'script' && locations.async)
        text = `${text.slice(0, locations.async.startOffset)}defer${text.slice(locations.async.startOffset + 'async'.length)}`
    return withInsertions(text, insertions)
  }

  #exposeVariables(program: ast.Program): Insertion[] {
    const insertions: Insertion[] = []
    const expose = (block: ast.Program | ast.BlockStatement, getters: string[]): void => {
      const start = block.body[0]?.start
      if (getters.length > 0 && typeof start === 'number')
        insertions.push([start, `;__sdScope(${this.#scopeCount++},()=>({${getters.join()}}));`])
    }
    const getterOf = (name: string): string => `${name}:()=>${name}`
    const owners = new Map<ast.Node, string>()
    expose(program, variablesOf(program.body).map(getterOf))
    forAll(program, (node) => {
      const field =
        'property' in node
          ? node.property
          : node.type === 'ObjectProperty' || node.type === 'ClassProperty'
            ? node.key
            : undefined
      this.words.add(nameOf(field) ?? '')
      if (node.type === 'CallExpression' && node.callee.type === 'Import')
        insertions.push([node.start ?? 0, '__sdImport('], [node.end ?? 0, ')'])
      if (node.type === 'ClassDeclaration' && node.id)
        for (const member of node.body.body)
          if (member.type === 'ClassMethod' && setsUpThis(member)) owners.set(member, instanceNameOf(node.id.name))
      // A function with a capital that sets fields of `this` is a constructor from before there were classes.
      if (
        node.type === 'FunctionDeclaration' &&
        /^[A-Z]/.test(node.id?.name ?? '') &&
        node.body.body.some(assignsToThis)
      )
        owners.set(node, instanceNameOf(node.id?.name ?? ''))
      if (!isFunction(node) || node.body.type !== 'BlockStatement') return
      const variables = variablesOf(node.body.body)
      const owner = owners.get(node)
      expose(node.body, [
        ...(isCaptured(node.body, variables) ? variables.map(getterOf) : []),
        ...(owner && !variables.includes(owner) ? [`${owner}:()=>this`] : []),
      ])
    })
    return insertions
  }
}
