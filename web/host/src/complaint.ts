/** A problem that the host found in a game, as opposed to an exception that the game threw. */
export class Complaint extends Error {
  constructor(
    message: string,
    readonly file?: string,
    readonly line?: number,
  ) {
    super(message)
  }
}
