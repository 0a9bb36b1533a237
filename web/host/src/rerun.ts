// Evaluates a bundle again while keeping its functions and classes. New ones would lose their optimised code, and a short
// run then takes over twice as long: see docs/design/performance.md.
import { Script, type ScriptOptions } from 'node:vm'
import { parse } from '@babel/parser'
import type { Node, Statement, VariableDeclaration, VariableDeclarator } from '@babel/types'

export interface Bindings {
  literals: unknown[]
  tuning: object
  require: (name: string) => unknown
  exported: (module: object) => void
}

/** Runs the module's top level. Nothing that an earlier run did is left. */
export type Evaluator = (bindings: Bindings) => Promise<void>

interface Scope {
  steps: (() => Promise<void> | undefined)[]
  /** Empties every variable. */
  reset(bindings: Bindings): void
}

type Edit = [at: number, removed: number, added: string]

/** Parsing more would cost more than it saves. */
const mostCharacters = 1_500_000
/** With these, code of one run can outlive it, or reach variables by a name that cannot be seen. */
const outlivesRuns = /\b(FinalizationRegistry|WebAssembly|eval)\b/

/** Whether `holds` for a node that runs as `node` itself does, and not in a function of its own. */
function hasInline(node: unknown, holds: (node: Node) => boolean): boolean {
  if (typeof node !== 'object' || !node || /Function|Method/.test((node as Node).type ?? '')) return false
  return holds(node as Node) || Object.entries(node).some(([key, child]) => key !== 'loc' && hasInline(child, holds))
}

const awaits = (node: Node): boolean =>
  node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await)
const declaresVar = (node: Node): boolean => node.type === 'VariableDeclaration' && node.kind === 'var'

function namesIn(node: Node | null): string[] {
  if (node?.type === 'Identifier') return [node.name]
  if (node?.type === 'ArrayPattern') return node.elements.flatMap(namesIn)
  if (node?.type === 'ObjectPattern') return node.properties.flatMap(namesIn)
  if (node?.type === 'ObjectProperty') return namesIn(node.value)
  if (node?.type === 'AssignmentPattern') return namesIn(node.left)
  return node?.type === 'RestElement' ? namesIn(node.argument) : []
}

/** Making it runs none of the game's code, and reads none of its values. */
function isTimeless({ init }: VariableDeclarator, timeless: Set<string>): boolean {
  if (init?.type === 'ArrowFunctionExpression' || init?.type === 'FunctionExpression') return true
  if (init?.type !== 'ClassExpression') return false
  const isWellKnown = (key: Node): boolean => key.type === 'MemberExpression' && namesIn(key.object)[0] === 'Symbol'
  return (
    (!init.superClass || (init.superClass.type === 'Identifier' && timeless.has(init.superClass.name))) &&
    init.body.body.every(
      (member) =>
        member.type !== 'StaticBlock' &&
        member.type !== 'TSIndexSignature' &&
        !('static' in member && member.static && !member.type.endsWith('Method')) &&
        !('computed' in member && member.computed && !isWellKnown(member.key)),
    )
  )
}

/** Each statement becomes a step that can run again, in one scope that lasts. No line moves. */
class Rewriter {
  readonly #edits: Edit[] = []
  readonly #variables = new Set<string>()
  readonly #functions = new Set<string>()
  readonly #timeless = new Set(['Error', 'Array', 'Map', 'Set', 'EventTarget'])
  #keptCount = 0

  /** False if it cannot be rewritten. */
  add(statement: Statement): boolean {
    const [start, end] = [statement.start ?? 0, statement.end ?? 0]
    const opening = `__steps.push(${hasInline(statement, awaits) ? 'async' : ''}()=>{`
    if (statement.type === 'FunctionDeclaration') {
      for (const name of namesIn(statement.id ?? null)) this.#functions.add(name)
    } else if (statement.type === 'VariableDeclaration' && statement.kind === 'var') {
      this.#edits.push([start, 'var'.length, `${opening}(`])
      this.#addVariables(statement)
      this.#edits.push([statement.declarations.at(-1)?.end ?? end, 0, ')'], [end, 0, '});'])
    } else {
      this.#edits.push([start, 0, opening], [end, 0, '});'])
      return !statement.type.endsWith('Declaration') && !hasInline(statement, declaresVar)
    }
    return true
  }

  /** A function from `keep` to a `Scope`. */
  scriptOf(code: string): string {
    let done = 0
    const pieces = this.#edits.map(([at, removed, added]) => {
      const piece = code.slice(done, at) + added
      done = at + removed
      return piece
    })
    const variables = [...this.#variables].map((name) => `${name}=void 0;`).join('')
    const functions = [...this.#functions].join()
    return (
      `(__keep) => { var ${['__shakedown', '__literals', 'require', '__steps=[]', '__kept=[]', ...this.#variables].join()};\n` +
      `${pieces.join('')}${code.slice(done)}\nvar __functions = [${functions}].map(__keep)\n` +
      `return { steps: __steps, reset(__given) { ${variables} [${functions}] = __functions;` +
      `({ literals: __literals, require } = __shakedown = __given) } } }`
    )
  }

  #addVariables({ declarations }: VariableDeclaration): void {
    for (const declarator of declarations) {
      const { id } = declarator
      const keeps = id.type === 'Identifier' && isTimeless(declarator, this.#timeless)
      for (const name of namesIn(id)) {
        this.#variables.add(name)
        this.#timeless[keeps ? 'add' : 'delete'](name)
      }
      // The inner assignment gives it its `name`.
      if (keeps)
        this.#edits.push(
          [id.start ?? 0, 0, `${id.name}=__kept[${this.#keptCount++}]??=__keep(`],
          [declarator.end ?? 0, 0, ')'],
        )
    }
  }
}

/** Gives a function that puts `target`'s own properties back as they are now, and says whether it could. */
function restorerOf(target: object): () => boolean {
  const parent = Reflect.getPrototypeOf(target)
  const own = new Map(Reflect.ownKeys(target).map((key) => [key, Reflect.getOwnPropertyDescriptor(target, key) ?? {}]))
  const restore = ([key, before]: [string | symbol, PropertyDescriptor]): boolean => {
    const now = Reflect.getOwnPropertyDescriptor(target, key)
    const fields = ['value', 'get', 'set', 'writable', 'enumerable', 'configurable'] as const
    return fields.every((field) => now?.[field] === before[field]) || Reflect.defineProperty(target, key, before)
  }
  return () =>
    Reflect.isExtensible(target) &&
    Reflect.setPrototypeOf(target, parent) &&
    Reflect.ownKeys(target).every((key) => own.has(key) || Reflect.deleteProperty(target, key)) &&
    [...own].every(restore)
}

function rewritten(code: string): string | undefined {
  if (code.length > mostCharacters || outlivesRuns.test(code)) return undefined
  try {
    const rewriter = new Rewriter()
    const { body } = parse(code, { sourceType: 'module', attachComment: false }).program
    return body.every((statement) => rewriter.add(statement)) ? rewriter.scriptOf(code) : undefined
  } catch {
    return undefined // Node may know syntax that the parser does not.
  }
}

/** `code` is a bundle with no imports or exports. */
export function evaluatorOf(code: string, options: ScriptOptions): Evaluator {
  const compile = (source: string): Script => new Script(`'use strict';${source}`, { ...options, lineOffset: -1 })
  const source = rewritten(code)
  if (!source) {
    const opening = 'async (__shakedown, __literals = __shakedown.literals, require = __shakedown.require) => {'
    return compile(`${opening}\n${code}\n}`).runInThisContext() as Evaluator
  }

  const script = compile(source)
  let scope: Scope | undefined
  let restorers: (() => boolean)[] = []
  const keep = (made: { prototype?: object }): object => {
    restorers.push(restorerOf(made), ...(made.prototype ? [restorerOf(made.prototype)] : []))
    return made
  }
  return async (bindings) => {
    if (!scope || !restorers.every((restore) => restore())) {
      restorers = []
      scope = (script.runInThisContext() as (keeper: typeof keep) => Scope)(keep)
    }
    scope.reset(bindings)
    for (const step of scope.steps) {
      const pending = step()
      if (pending) await pending
    }
  }
}
