/** Returns an sfc32 generator of random numbers in [0, 1). */
export function randomFrom(seed: number, stream: number): () => number {
  const state = new Int32Array([0x9e3779b9 ^ stream, seed / 2 ** 32, seed % 2 ** 32, 1])
  const next = (): number => {
    const b = state[1] as number
    const c = state[2] as number
    const sum = ((state[0] as number) + b + (state[3] as number)++) | 0
    state[0] = b ^ (b >>> 9)
    state[1] = c + (c << 3)
    state[2] = ((c << 21) | (c >>> 11)) + sum
    return (sum >>> 0) / 2 ** 32
  }
  for (let i = 0; i < 16; i++) next()
  return next
}
