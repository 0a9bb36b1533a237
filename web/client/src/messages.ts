// Converts the values that a game passes in to protocol messages.
import { Columns } from './columns.js'
import type { Input, Inputs, Particles, Point, Points, Profile, Shapes, Style, Wheels } from './types.js'

export const listOf = (point: Point): number[] =>
  'x' in point ? [point.x, point.y, point.z ?? 0] : [point[0] ?? 0, point[1] ?? 0, point[2] ?? 0]
const flat = (points?: Points): number[] =>
  typeof points?.[0] === 'object' ? (points as Point[]).flatMap(listOf) : Array.from((points ?? []) as number[])
/** Rounds a coordinate to 0.1 mm, which halves the size of a drawing's message. */
const short = (value: number): number => Math.round(value * 1e4) / 1e4
const near = (point: Point): number[] => listOf(point).map(short)

export function drawing(type: 'draw' | 'scenery', draw: (shapes: Shapes) => void): object {
  const shapes: object[] = []
  const add = (shape: string, { colour, layer, name, turn }: Style = {}, more: object): void => {
    shapes.push({ shape, colour, layer, name, turn: turn && [turn.x, turn.y, turn.z, turn.w].map(short), ...more })
  }
  const round = (shape: string) => (at: Point, radius: number, height: number, style?: Style) =>
    add(shape, style, { at: near(at), size: near([2 * radius, height, 2 * radius]) })
  draw({
    box: (at, size, style) => add('box', style, { at: near(at), size: near(size) }),
    ball: (at, radius, style) => round('ball')(at, radius, 2 * radius, style),
    cylinder: round('cylinder'),
    cone: round('cone'),
    line: (points, style) => add('line', style, { points: flat(points).map(short), radius: style?.radius }),
    mesh: (points, indices, style) =>
      add('mesh', style, { points: flat(points).map(short), indices: indices && Array.from(indices) }),
    arrow: (channel, from, to) => add('arrow', {}, { channel, at: near(from), to: near(to) }),
    label: (text, at) => add('label', {}, { text, at: near(at) }),
    follow: (at, forward, length) => add('follow', {}, { at: near(at), forward: forward && near(forward), length }),
  })
  return { type, shapes }
}

export function event(name: string, values: object = {}): object {
  const fields: unknown[] = []
  const columns: Columns = new Columns((column, cell) => fields.push([columns.names[column], cell]))
  columns.read(values)
  return { type: 'event', name, fields }
}

export const profile = (
  name: string,
  { spacing, startAcceleration, leastCrease, points, width, rider, ...lists }: Profile,
): object => ({
  type: 'profile',
  name,
  spacing,
  width,
  rider,
  least_crease: leastCrease,
  points: flat(points).map(short),
  start_acceleration: startAcceleration && Array.from({ length: 2001 }, (_, i) => startAcceleration(i / 1000 - 1)),
  channels: Object.entries(lists)
    .filter(([, list]) => Array.isArray(list) || ArrayBuffer.isView(list))
    .map(([name, list]) => ({ name, values: Array.from(list as number[]) })),
})

export const particles = (given: Particles): object => ({
  type: 'particles',
  positions: flat(given.positions),
  velocities: flat(given.velocities),
  inverse_masses: Array.from(given.inverseMasses),
  constraints: given.constraints.map(({ a, b, length, compliance, minimum }) => ({
    a,
    b,
    length,
    compliance,
    minimum,
  })),
  pushes: given.pushes?.map(({ particle, acceleration, force }) => ({
    particle,
    acceleration: acceleration && listOf(acceleration),
    force: force && listOf(force),
  })),
  passes: given.passes,
  dt: given.dt,
})

export const contacts = (wheels: Wheels): unknown[] => wheels.map((at) => (at ? { at: listOf(at) } : null))

export const inputs = (given: Inputs = []): { name: string; optional?: boolean }[] =>
  Object.entries(given as Record<string, string | Input>).map(([name, input]) =>
    typeof input === 'string' ? { name: input, min: -1 } : { ...input, name, lowering_keys: input.loweringKeys },
  )
