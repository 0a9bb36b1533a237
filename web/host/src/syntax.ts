import { parse, type ParserPlugin } from '@babel/parser'
import type * as ast from '@babel/types'

/** Parses TypeScript or JavaScript. On bad syntax, throws Babel's `SyntaxError`, which has a `loc`. */
export function syntaxOf(source: string, file: string): ast.File {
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
  return parse(source, { sourceType: 'unambiguous', plugins, attachComment: false, allowReturnOutsideFunction: true })
}
