import { parse, type ParserPlugin } from '@babel/parser'
import type * as ast from '@babel/types'

/** Throws Babel's `SyntaxError`, which has a `loc`. */
export function syntaxOf(source: string, file: string): ast.File {
  // Babel takes either today's decorators, which may follow `export`, or TypeScript's older ones.
  const decorators = /\bexport\s+(default\s+)?@/.test(source) ? 'decorators' : 'decorators-legacy'
  const plugins: ParserPlugin[] = [
    decorators,
    'decoratorAutoAccessors',
    'deprecatedImportAssert',
    'explicitResourceManagement',
  ]
  if (/\.[cm]?tsx?$/i.test(file)) plugins.push('typescript')
  if (!/\.[cm]?ts$/i.test(file)) plugins.push('jsx')
  return parse(source, { sourceType: 'unambiguous', plugins, attachComment: false, allowReturnOutsideFunction: true })
}
