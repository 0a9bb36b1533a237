import { element } from '../elements.js'

/** The inputs of a play, which can be saved as a scene for the editor. */
export class SavedPlay {
  readonly #names: string[]
  readonly #rate: number
  /** For each input, the time and the value of each change, in turn. */
  readonly #tracks: number[][]
  frame = 0

  constructor(names: string[], rate: number) {
    this.#names = names
    this.#rate = rate
    this.#tracks = names.map(() => [0, 0])
  }

  add(values: number[]): void {
    const time = Number((++this.frame / this.#rate).toFixed(5))
    this.#tracks.forEach((track, i) => track.at(-1) !== values[i] && track.push(time, values[i] ?? 0))
  }

  /** `scene` has a word in capitals for the length, and then another for the inputs. */
  download(scene: string): void {
    const inputs = Object.fromEntries(this.#names.map((name, i) => [name, this.#tracks[i]]))
    const text = scene
      .replace(/^(.*?seconds"?: *)["']?SECONDS_PLAYED["']?/s, `$1${this.frame / this.#rate}`)
      .replace(
        /^(.*inputs"?: *)["']?INPUTS_PLAYED["']?/s,
        (_, before: string) => before + JSON.stringify(inputs).replaceAll(/[,:]/g, '$& '),
      )
    const link = element('a', '')
    link.href = URL.createObjectURL(new Blob([text], { type: 'text/yaml' }))
    link.download = 'play.yaml'
    link.click()
  }
}
