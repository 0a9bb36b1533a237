export interface Socket {
  send(text: string): void
  /** Number of bytes that are queued but not yet sent. */
  backlog(): number
}
/** Opens a socket to `url`. Must call `closed` exactly once, even if the socket never opened. */
export type Dial = (url: string, opened: () => void, heard: (line: string) => void, closed: () => void) => Socket

const mostBacklog = 8e6

/**
 * A connection that reconnects automatically. Lines sent during the first attempt to connect are queued. After that,
 * lines sent while disconnected are dropped.
 */
export class Channel {
  isOpen = false
  isWanted = true
  #socket?: Socket
  #unsent = ''
  #delay = 250

  constructor(
    readonly dial: (opened: () => void, closed: () => void) => Socket,
    readonly greet: () => void,
    readonly lost: () => void,
  ) {
    queueMicrotask(() => this.#try())
  }

  /**
   * Queues `line`. Returns false if the line was dropped, because the link is down or the backlog is full. A line with
   * `mayDrop` is dropped at a smaller backlog.
   */
  send(line: string, mayDrop = false): boolean {
    const backlog = this.#unsent.length + (this.isOpen ? (this.#socket?.backlog() ?? 0) : 0)
    if (!this.isWanted || backlog > mostBacklog * (mayDrop ? 1 : 4)) return false
    if (!this.#unsent) queueMicrotask(() => this.#flush())
    this.#unsent += line + '\n'
    if (this.#unsent.length > 65536) this.#flush()
    return true
  }

  #flush(): void {
    if (!this.isOpen || !this.#unsent) return
    this.#socket?.send(this.#unsent)
    this.#unsent = ''
  }

  #try(): void {
    const opened = (): void => {
      this.isOpen = true
      this.#delay = 250
      if (this.isWanted) return this.#flush()
      this.isWanted = true
      this.greet()
    }
    const closed = (): void => {
      this.isOpen = this.isWanted = false
      this.#unsent = ''
      const timer: unknown = setTimeout(() => this.#try(), (this.#delay = Math.min(this.#delay * 1.5, 2000)))
      ;(timer as { unref?: () => void }).unref?.()
      this.lost()
    }
    try {
      this.#socket = this.dial(opened, closed)
    } catch {
      closed()
    }
  }
}
