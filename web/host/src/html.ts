import { parse, type DefaultTreeAdapterTypes, type Token } from 'parse5'

export interface Element {
  tag: string
  attributes: Record<string, string>
  /** Where each attribute is written. */
  locations: Record<string, Token.Location>
  line: number
  /** Where its text is, if it starts with some. */
  content?: Token.Location
}

/** Returns the elements of an HTML file, in order. */
export function elementsOf(html: string): Element[] {
  const under = (parent: DefaultTreeAdapterTypes.ParentNode): Element[] =>
    parent.childNodes.flatMap((node) => {
      if (!('tagName' in node)) return []
      const first = node.childNodes[0]
      const element: Element = {
        tag: node.tagName,
        attributes: Object.fromEntries(node.attrs.map(({ name, value }) => [name, value])),
        locations: node.sourceCodeLocation?.attrs ?? {},
        line: node.sourceCodeLocation?.startLine ?? 1,
        content: (first?.nodeName === '#text' && first.sourceCodeLocation) || undefined,
      }
      return [element, ...under(node)]
    })
  return under(parse(html, { sourceCodeLocationInfo: true }))
}

/** Whether a browser runs a script element that has these attributes. */
export const isJavaScript = (attributes: Element['attributes']): boolean =>
  /^(|module|(text|application)\/(x-)?(java|ecma)script)$/i.test(attributes.type?.trim() ?? '') &&
  !('nomodule' in attributes)
