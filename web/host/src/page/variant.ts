// A variant repeats a run with the same channels and input, but at another pace.
import type { Change, RunPlan } from './types.js'

export interface Variant {
  rate: number
  steps: number
  /** By how many seconds the presses, and the releases, come late. */
  pressDelay?: number
  releaseDelay?: number
  stretch?: number
  /** When one long frame comes, and how long it lasts, in seconds. */
  stall?: [time: number, seconds: number]
  isPhotographed?: boolean
}

const isAmount = (name: string): boolean => /^(mouse\.[xy]|look\.|wheel|touch\d\.[xy]|pad\.axis)/.test(name)

export function planFor(variant: Variant, plan: RunPlan): RunPlan {
  const { rate, pressDelay = 0, releaseDelay = 0, stretch, stall, isPhotographed } = variant
  const latest = new Map<string, number>()
  const changes = plan.changes.map(([step, name, value]): Change => {
    const time = step / plan.rate + (value === 0 && !isAmount(name) ? releaseDelay : pressDelay)
    const earliest = isAmount(name) ? 0 : (latest.get(name) ?? -1) + 1 // A tap must last a frame.
    latest.set(name, Math.max(Math.round(time * rate), earliest))
    return [latest.get(name) ?? 0, name, value]
  })
  return {
    ...plan,
    rate,
    changes,
    stretch,
    skipsWarmUp: !isPhotographed && rate < 60,
    isPhotographed,
    stall: stall && { frame: Math.round(stall[0] * rate) + 1, milliseconds: 1000 * stall[1] },
  }
}
