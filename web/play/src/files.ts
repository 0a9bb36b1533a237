// Reads the files that the editor put in the page.

export const hasFile = (name: string): boolean => document.getElementById(name) !== null

export function readFile(name: string): Promise<ArrayBuffer> {
  const text = atob(document.getElementById(name)?.textContent ?? '')
  const bytes = new Uint8Array(text.length)
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i)
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).arrayBuffer()
}

export const textOf = (bytes: ArrayBuffer): string => new TextDecoder().decode(bytes)

export const readJson = async <T>(name: string): Promise<T> => JSON.parse(textOf(await readFile(name))) as T
