import type { Tuning } from './constants'
import { clamp, randomStream, smoothStep } from './maths'

export const SPACING = 2 // m between samples.
const CREST_REACH = 1.6 // In crest widths.
const HAIRPIN_HEADING = 1.36 // rad across the fall line.

/** Linear between samples, and level past the ends. */
export function along(samples: Float64Array, distance: number): number {
  const place = distance > 0 ? Math.min(distance / SPACING, samples.length - 1) : 0
  const below = Math.min(Math.floor(place), samples.length - 2)
  const from = samples[below] as number
  return from + ((samples[below + 1] as number) - from) * (place - below)
}

function baseGrade(knots: readonly number[], grades: readonly number[], distance: number): number {
  const after = knots.findIndex((knot) => knot > distance)
  if (after <= 0) return grades.at(after) ?? 0
  const [from = 0, to = 0, first = 0, second = 0] = [knots[after - 1], knots[after], grades[after - 1], grades[after]]
  return first + (second - first) * ((distance - from) / (to - from))
}

function headingAt(crests: number[], radius: number, distance: number): number {
  const half = HAIRPIN_HEADING * radius
  let side = 1
  let fromHairpin = Infinity
  for (const centre of crests) {
    const through = (distance - (centre - 14 - half)) / half
    side *= -clamp(through, -1, 1)
    fromHairpin = Math.min(fromHairpin, (Math.abs(through) - 1) * half)
  }
  const bends = 0.85 + 0.36 * Math.sin(distance / 58) + 0.14 * Math.sin(distance / 33 + 1)
  return side * (HAIRPIN_HEADING + (bends - HAIRPIN_HEADING) * smoothStep((fromHairpin - 70) / 170))
}

export class Road {
  readonly length: number
  readonly halfWidth: number
  readonly fence: number
  readonly grades: Float64Array
  readonly curvatures: Float64Array
  readonly headings: Float64Array
  readonly xs: Float64Array
  readonly heights: Float64Array
  readonly zs: Float64Array

  constructor(road: Tuning['road'], seed: number) {
    const between = randomStream(seed, 0)
    const jitter = (by: number): number => (seed === 0 ? 0 : between(-by, by))
    const offset = road.crest_offset + jitter(60)
    const [steepest, gentlest] = [Math.min(...road.base_grades), Math.max(...road.base_grades)]
    const bases = road.base_grades.map((grade) => clamp(grade + jitter(0.004), steepest, gentlest))
    const crests = [0, 1, 2].map((i) => road.length * (0.24 + 0.24 * i) + offset)
    const gradeAt = (distance: number): number => {
      let grade = baseGrade(road.base_distances, bases, distance)
      for (const centre of crests) {
        const d = Math.abs(distance - centre) / road.crest_width
        const taper = road.taper_crests ? smoothStep((CREST_REACH - d) / (CREST_REACH - 1)) : 1
        if (d < CREST_REACH) grade += road.crest_height * (1 - d * d) * Math.cos(2.1 * d) * taper
      }
      return Math.min(grade, road.grade_ceiling)
    }
    const samples = (at: (i: number) => number): Float64Array =>
      new Float64Array(Math.ceil(road.length / SPACING) + 1).map((_, i) => at(i))
    const summed = (step: (i: number) => number, sum = 0): Float64Array =>
      samples((i) => (i ? (sum += SPACING * step(i - 1)) : 0))
    const heading = (i: number): number => headingAt(crests, road.hairpin_radius, (i + 0.5) * SPACING)

    this.length = road.length
    this.halfWidth = road.width / 2
    this.fence = road.width / 2 + road.verge
    this.grades = samples((i) => gradeAt(i * SPACING))
    const ahead = samples(heading)
    const behind = samples((i) => ahead[i - 1] ?? heading(-1))
    this.curvatures = samples((i) => ((ahead[i] ?? 0) - (behind[i] ?? 0)) / SPACING)
    this.headings = samples((i) => ((ahead[i] ?? 0) + (behind[i] ?? 0)) / 2)
    this.xs = summed((i) => Math.cos(ahead[i] ?? 0))
    this.zs = summed((i) => Math.sin(ahead[i] ?? 0))
    this.heights = summed((i) => along(this.grades, (i + 0.5) * SPACING))
  }

  /** `offset` is to the right of the centre. The road runs straight on past its ends. */
  place(distance: number, offset = 0, height = 0): { x: number; y: number; z: number } {
    const heading = along(this.headings, distance)
    const beyond = distance - clamp(distance, 0, this.length)
    const [cos, sin] = [Math.cos(heading), Math.sin(heading)]
    return {
      x: along(this.xs, distance) - offset * sin + beyond * cos,
      y: along(this.heights, distance) + height,
      z: along(this.zs, distance) + offset * cos + beyond * sin,
    }
  }
}
