// Puts each way of loading or decoding something under `pending`.
import { define, defineGetter, isWorker, prototypeOf, realTimeout, wrap } from './native.js'
import { notes } from './notes.js'
import { enqueue, inTurn } from './pending.js'

const bodyReaders = ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text']

/** A stream's pieces have no fixed sizes, so its bytes are given in one piece. */
function streamOf(source: Response | Blob): ReadableStream {
  const pull = async (controller: ReadableStreamDefaultController): Promise<void> => {
    controller.enqueue(new Uint8Array(await source.arrayBuffer()))
    controller.close()
  }
  return new ReadableStream({ pull }, { highWaterMark: 0 })
}

/** Gathers all of a stream's input, and then packs or unpacks it as one piece of work. Call this before `holdPromises`. */
function holdCompression(): void {
  const read = Reflect.get(Response.prototype, 'arrayBuffer')
  const RealResponse = Response
  for (const name of ['CompressionStream', 'DecompressionStream'] as const)
    globalThis[name] = new Proxy(globalThis[name], {
      construct(type, [format]: [CompressionFormat]) {
        const real = new type(format)
        const pieces: BlobPart[] = []
        return new TransformStream<BlobPart, Uint8Array>({
          transform: (piece) => void pieces.push(piece),
          async flush(controller) {
            const output = new RealResponse(new RealResponse(new Blob(pieces)).body?.pipeThrough(real))
            controller.enqueue(new Uint8Array(await inTurn(`a ${name}`, read.call(output))))
          },
        })
      },
    })
  wrap(Blob.prototype, 'stream', (_original, blob) => streamOf(blob as Blob))
}

function holdPromises(): void {
  const owners: [object | undefined, string[]][] = [
    [globalThis, ['fetch', 'createImageBitmap']],
    [Response.prototype, bodyReaders],
    [Blob.prototype, bodyReaders],
    [WebAssembly, ['compile', 'instantiate']],
    [prototypeOf('HTMLImageElement'), ['decode']],
    [prototypeOf('FontFace'), ['load']],
    [prototypeOf('FontFaceSet'), ['load']],
    [prototypeOf('SubtleCrypto'), ['digest']],
    [prototypeOf('Worklet'), ['addModule']],
  ]
  for (const [owner, names] of owners)
    for (const name of names)
      wrap(owner, name, (original, _self, given) =>
        inTurn(
          name === 'fetch' ? `the download of ${String(given[0])}` : `\`${name}\``,
          original(...given) as Promise<unknown>,
        ),
      )
  const bodies = new WeakMap<Response, ReadableStream>()
  defineGetter<Response>(Response.prototype, 'body', (response, original) => {
    if (!bodies.has(response) && response.url) bodies.set(response, streamOf(response))
    return bodies.get(response) ?? original()
  })
  // A stream that the game fills may itself be waiting for its turn, so it is read out before it joins the queue.
  globalThis.Response = new Proxy(Response, {
    construct(type, [body, options]: [unknown, ResponseInit?]) {
      const response = new type(body instanceof ReadableStream ? null : (body as BodyInit), options)
      if (!(body instanceof ReadableStream)) return response
      for (const name of bodyReaders)
        define(response, name, async () => {
          const pieces: BlobPart[] = []
          for (let reader = body.getReader(), piece; !(piece = await reader.read()).done;)
            pieces.push(piece.value as BlobPart)
          return (new type(new Blob(pieces), options) as unknown as Record<string, () => unknown>)[name]?.()
        })
      return response
    },
  })
  for (const name of ['compile', 'instantiate'] as const)
    define(WebAssembly, `${name}Streaming`, async (response: Promise<Response>, imports?: WebAssembly.Imports) =>
      (WebAssembly[name] as (bytes: ArrayBuffer, imports?: WebAssembly.Imports) => unknown)(
        await (await response).arrayBuffer(),
        imports,
      ),
    )
  wrap(prototypeOf('BaseAudioContext'), 'decodeAudioData', (original, _self, [bytes, onDone, onError]) => {
    const decoded = inTurn('a sound to be decoded', original(bytes) as Promise<unknown>)
    if (onDone ?? onError) void decoded.then(onDone as never, (onError ?? (() => {})) as never)
    return decoded
  })
}

/** These tell the game by events, so each is not even started until its turn. */
function holdRequests(): void {
  const startInTurn = (original: (...given: unknown[]) => unknown, target: EventTarget, given: unknown[]): void =>
    enqueue('a request', async () => {
      await new Promise((resolve) => {
        target.addEventListener('loadend', resolve)
        original(...given)
      }).catch(() => {}) // It was aborted before its turn.
    })
  const blocking = new WeakSet<object>()
  wrap<XMLHttpRequest>(XMLHttpRequest.prototype, 'open', (original, request, given) => {
    blocking[given.length > 2 && !given[2] ? 'add' : 'delete'](request)
    return original(...given)
  })
  wrap<XMLHttpRequest>(XMLHttpRequest.prototype, 'send', (original, request, given) =>
    blocking.has(request) ? original(...given) : startInTurn(original, request, given),
  )
  for (const name of ['readAsArrayBuffer', 'readAsDataURL', 'readAsText', 'readAsBinaryString'])
    wrap(FileReader.prototype, name, startInTurn)
}

/** The elements whose loads the game has not been told of yet, each with a function that takes the browser's event. */
const loading = new WeakMap<EventTarget, (type: string) => void>()
const mediaEvents = ['loadedmetadata', 'loadeddata', 'canplay', 'canplaythrough']

/** Keeps back an element's events of loading, and sends them again in its turn. */
function holdElement(element: HTMLElement, what: string): void {
  const isMedia = element instanceof HTMLMediaElement
  const intercept = (event: Event): void => {
    if (!event.isTrusted || !loading.has(element)) return
    event.stopImmediatePropagation()
    if (/^(load|error|canplaythrough)$/.test(event.type)) loading.get(element)?.(event.type)
  }
  for (const type of ['load', 'error', ...(isMedia ? mediaEvents : [])]) element.addEventListener(type, intercept, true)
  loading.get(element)?.('') // It has been given another address.
  let take: (type: string) => void = () => {}
  const ended = new Promise<string>((resolve) => (take = resolve))
  loading.set(element, take)
  enqueue(what, async () => {
    // The browser need not load a sound before it is played, nor a picture that is out of sight.
    const isLazy = isMedia ? element.preload === 'none' : element.getAttribute('loading') === 'lazy'
    const type = isLazy
      ? ''
      : await (isMedia
          ? Promise.race([ended, new Promise<string>((resolve) => realTimeout(() => resolve(''), 2000))])
          : ended)
    if (loading.get(element) !== take) return
    loading.delete(element)
    return () =>
      (type === 'canplaythrough' ? mediaEvents : type ? [type] : []).forEach((each) =>
        element.dispatchEvent(new Event(each)),
      )
  })
}

function holdElements(): void {
  for (const prototype of [HTMLImageElement.prototype, HTMLMediaElement.prototype]) {
    const source = Object.getOwnPropertyDescriptor(prototype, 'src')
    Object.defineProperty(prototype, 'src', {
      ...source,
      set(this: HTMLElement, address: unknown) {
        if (address) holdElement(this, `the download of ${String(address as string).slice(0, 100)}`)
        else loading.get(this)?.('')
        source?.set?.call(this, address)
      },
    })
  }
  globalThis.Audio = new Proxy(Audio, {
    construct: (type, [src]: [string?]) => Object.assign(new type(), src && { src }),
  })
  wrap<HTMLMediaElement>(HTMLMediaElement.prototype, 'load', (original, media) => {
    if (!loading.has(media) && (media.src || media.firstElementChild)) holdElement(media, 'a sound')
    return original()
  })
  // A picture that is in the browser's cache would otherwise be complete at once, and only in later runs.
  defineGetter<HTMLElement>(
    HTMLImageElement.prototype,
    'complete',
    (image, original) => !loading.has(image) && original(),
  )
  const isFetched = (node: Node): node is HTMLElement =>
    node instanceof HTMLScriptElement && !!node.src && /^(|module|text\/javascript)$/.test(node.type) && !node.noModule
  const started = new WeakSet<Node>()
  for (const [prototype, name] of [
    [Node.prototype, 'appendChild'],
    [Node.prototype, 'insertBefore'],
    [Element.prototype, 'append'],
  ] as const)
    wrap<Node>(prototype, name, (original, parent, given) => {
      const node = given[0] as Node
      if (isFetched(node) && parent.isConnected && !node.isConnected && !started.has(node)) {
        started.add(node)
        ;(node as HTMLScriptElement).async = false
        holdElement(node, 'a script')
      }
      return original(...given)
    })
}

export function holdLoads(): void {
  holdCompression()
  holdPromises()
  holdRequests()
  if (!isWorker) holdElements()
  wrap(prototypeOf('IDBFactory'), 'open', (original, _self, given) => {
    notes.usesDatabase = true
    notes.uncontrolled.add('IndexedDB')
    return original(...given)
  })
}
