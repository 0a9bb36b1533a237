export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high)

export function smoothStep(share: number): number {
  const t = clamp(share, 0, 1)
  return t * t * (3 - 2 * t)
}

function mixed(word: bigint): bigint {
  word = BigInt.asUintN(64, word)
  word = BigInt.asUintN(64, (word ^ (word >> 30n)) * 0xbf58476d1ce4e5b9n)
  word = BigInt.asUintN(64, (word ^ (word >> 27n)) * 0x94d049bb133111ebn)
  return word ^ (word >> 31n)
}

export type Between = (low: number, high: number) => number

/** SplitMix64, as the editor's hill has it, so that a seed gives the same race in both. */
export function randomStream(seed: number, stream: number): Between {
  let state = mixed(mixed(BigInt(seed)) + BigInt(stream))
  return (low, high) => low + (high - low) * (Number(mixed((state += 0x9e3779b97f4a7c15n)) >> 11n) / 2 ** 53)
}
