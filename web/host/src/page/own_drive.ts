// Makes a short drive for a game that has none: it gets past a start screen, waits, and tries each control that the
// game answers to. Steps are of 1/60 s here.
import type { Change } from './types.js'

type Hold = [name: string, from: number, until: number]

/** What has been learnt of a game's controls. */
export interface Learnt {
  opening: Hold[]
  /** In the order in which to try them. The controls of one group are held together. */
  groups: string[][]
}

/** Runs the game with that input, and returns a number for its state after each frame. */
export type Trial = (changes: Change[], frames: number) => Promise<number[]>

export const learningRate = 60
const directions = [
  ['ArrowRight', 'KeyD'],
  ['ArrowUp', 'KeyW'],
  ['ArrowLeft', 'KeyA'],
  ['ArrowDown', 'KeyS'],
]
/** P, R and M are left out, as they usually pause, restart and mute. `pointer` is a sweep of the mouse. */
const candidates = [
  ...directions.flat(),
  'Space',
  'ShiftLeft',
  ...[...'ZXCJKLIEQFVBNHGUOTY'].map((letter) => `Key${letter}`),
  'ControlLeft',
  'pointer',
  'mouse.left',
]
/** A menu often leads to a second screen. */
const usualOpening: Hold[] = [
  ['start', 18, 24],
  ['start', 36, 42],
  ['Enter', 48, 54],
]
const firstTry = 78
const stepsPerTry = 8

/** Returns the candidates that the game's source names outright. */
function keysNamedIn(source: string): string[] {
  const isQuoted = (text: string): boolean => new RegExp(`['"]${text}['"]`, 'i').test(source)
  const hasWasd = [...'wasd'].every(isQuoted)
  return candidates.filter(
    (key) =>
      /^[A-Z]/.test(key) &&
      (new RegExp(`\\b${key}\\b`).test(source) ||
        (key === 'ShiftLeft' && isQuoted('shift')) ||
        (hasWasd && /^Key[WASD]/.test(key)) ||
        (/^(Arrow|Space)/.test(key) && source.includes('createCursorKeys'))),
  )
}

/** `scale` turns our steps into the run's. */
function changesOf(holds: Hold[], width: number, scale = 1): Change[] {
  let look = 0
  const changesFor = ([name, from, until]: Hold): Change[] => {
    const [first, last] = [Math.round(from * scale), Math.max(Math.round(until * scale), Math.round(from * scale) + 1)]
    if (name !== 'pointer')
      return [
        [first, name, 1],
        [last, name, 0],
      ]
    return Array.from({ length: last - first }, (_, i): Change[] => [
      [first + i, 'mouse.x', Math.round(width * (0.5 + 0.3 * Math.sin((2 * Math.PI * (i + 1)) / (last - first + 1))))],
      [first + i, 'look.x', (look += Math.round(6 / scale))],
    ]).flat()
  }
  return holds.flatMap(changesFor).sort((a, b) => a[0] - b[0])
}

export async function learnControls(source: string, width: number, trial: Trial): Promise<Learnt> {
  const frames = firstTry + stepsPerTry * candidates.length + 1
  let opening = usualOpening
  let idle = await trial(changesOf(opening, width), frames)
  /** Tries the keys in turn. Once one has changed the game, nothing can be told of those after it. */
  const firstAnswerAmong = async (keys: string[]): Promise<number> => {
    const tries = keys.map((key, i): Hold => [key, firstTry + i * stepsPerTry, firstTry + (i + 1) * stepsPerTry - 2])
    const tried = await trial(changesOf([...opening, ...tries], width), firstTry + stepsPerTry * keys.length + 1)
    const frame = tried.findIndex((digest, i) => digest !== (idle[i] ?? digest))
    return frame <= firstTry ? -1 : Math.floor((frame - 1 - firstTry) / stepsPerTry)
  }
  const named = keysNamedIn(source)
  const steering = named.filter((key) => directions.flat().includes(key))
  if (steering.length > 0 && named.includes('Space') && (await firstAnswerAmong(steering)) < 0) {
    opening = [...opening, ['Space', 60, 66]] // It is waiting for that key.
    idle = await trial(changesOf(opening, width), frames)
  }
  const keys = new Set(named)
  let left = candidates.filter((key) => !keys.has(key))
  // Each answer costs a load of the page.
  for (let rounds = named.length > 0 ? 3 : 8; rounds > 0 && left.length > 0; rounds--) {
    const answer = await firstAnswerAmong(left)
    if (answer >= 0) keys.add(left[answer] ?? '')
    left = answer < 0 ? [] : left.slice(answer + 1)
  }
  const [right = [], ...others] = directions
  const usual = [right, ['Space'], ...others]
  const groups = [...usual, ...candidates.filter((key) => !usual.flat().includes(key)).map((key) => [key])]
    .map((group) => group.filter((key) => keys.has(key)))
    .filter((group) => group.length > 0)
  const together = [...right, 'ArrowUp', 'KeyW', 'Space', 'ShiftLeft'].filter((key) => keys.has(key))
  const isNew = !groups.some((group) => together.every((key) => group.includes(key)))
  return { opening, groups: isNew && together.length > 0 ? [...groups, together] : groups }
}

/** Returns the drive for a run of `steps` steps at `rate`. It is the same at every rate. */
export function ownDrive({ opening, groups }: Learnt, width: number, steps: number, rate: number): Change[] {
  const grid = 10 // 1/6 s, which is a whole number of frames at 30, 60 and 144 Hz.
  const end = (steps / rate) * learningRate
  const start = 8 * grid + grid * Math.floor(Math.min(200, 0.28 * end) / grid)
  const slot = grid * Math.max(Math.floor(Math.min((end - start) / groups.length, 150) / grid), 3)
  const held = Math.min(slot - grid, 9 * grid)
  const tries = groups.flatMap((group, i) => group.map((key): Hold => [key, start + i * slot, start + i * slot + held]))
  return changesOf([...opening, ...tries], width, rate / learningRate).filter(([step]) => step < steps)
}
