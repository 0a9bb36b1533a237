// A sledge run, generated in sections. Its fault: some sections climb, and a sledge that stops on one is there for good.
import type { Profile } from 'shakedown-client'

const GRAVITY = 9.81 // [m/s²]
const FRICTION = 0.03 // Of waxed runners on snow
const SECTIONS = 12
const SECTION_LENGTH = 60 // [m]
const MEAN_GRADE = -0.11 // Negative is downhill
const VARIETY = 0.11 // How far a section's grade may be from the mean
const BLEND = 0.5 // Over which one grade becomes the next [m]

const startAcceleration = (grade: number): number => (GRAVITY * (-grade - FRICTION)) / Math.hypot(1, grade)

function generate(): number[] {
  const sections = Array.from({ length: SECTIONS }, () => MEAN_GRADE + VARIETY * (2 * Math.random() - 1))
  return sections.flatMap((grade, section) => {
    const before = sections[section - 1] ?? grade
    return Array.from({ length: SECTION_LENGTH }, (_, metre) => before + (grade - before) * Math.min(1, metre / BLEND))
  })
}

export const profiles = (): Record<string, Profile> => ({ run: { spacing: 1, grade: generate(), startAcceleration } })
