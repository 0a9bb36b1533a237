// Finds the numbers in a game's state, by following the game's own field names from its variables, and sees which change.
import type { Channel, Sighting } from '../page/types.js'
import { getterOf, hooks } from './hooks.js'
import { Recorder } from './world/recorder.js'

type Fields = Record<string, unknown>

const deepest = 5
/** Of each of four sorts, so that a level's data cannot crowd out the player: vectors or not, and in a list or not. */
const mostChannels = 1200
const mostObjects = 5000
const mostItems = 24
/** Fields that lead to an engine's workings, or that repeat the input. */
const dullKeys =
  /^(_|parent$|geometry|materials?$|matrix|quaternion|scale$|renderer|stats$|gui$|clock$|keys?(States?|Down|Map|Pressed)?$|inputs?$|cursors?$|mouse|pointer|[ijkn]$|(tmp|temp|scratch)|vector\d|v\d?$)/i
/** Objects with an x and a y that are not places. */
const vectorNames = /(vel|speed|dir|force|accel|normal|offset|size|rot|axis|delta|gravity|impulse|up$|forward)[^.]*$/i
/** Fields by which engines hold a game's objects. They are followed even if the game's own code does not name them. */
const engineWords = ['body', 'bodies', 'current', 'game', 'world', 'children', 'entities', 'data', 'score']
/** A path through one of these is the engine's name for a body, and not the game's. */
const engineLists = /\.(bodies|entries|parts|composites|body[AB])\b/
/** Other names for the two fields of a position. */
const flatPositions = [
  ['xPos', 'yPos'],
  ['posX', 'posY'],
  ['xpos', 'ypos'],
]
const velocityKeys = ['velocity', 'vel', 'linvel()', 'getLinearVelocity()']
const positionKeys = ['position', 'pos', 'translation()', 'getPosition()']

/** Returns what `key` leads to, or undefined if reading it throws. */
function follow(value: unknown, key: string): unknown {
  const object = value as Fields | null | undefined
  if (!key.endsWith(')')) return object?.[key]
  const method = object?.[key.slice(0, -2)]
  // Rapier's memory is corrupted by a call on a body that has been removed.
  return typeof method === 'function' && follow(object, key === 'isValid()' ? 'isValid' : 'isValid()') !== false
    ? method.call(object)
    : undefined
}

/** Returns a function that reads the channel now. It gives undefined if the value does not exist at present. */
export function readerOf({ scope, keys: [variable = '', ...keys] }: Channel): () => unknown {
  const callsMethod = keys.some((key) => key.endsWith(')'))
  return () => {
    try {
      let value = getterOf(scope, variable)?.()
      for (const key of keys) value = callsMethod ? follow(value, key) : (value as Fields | undefined)?.[key]
      return value
    } catch {
      return undefined // Its declaration has not run yet.
    }
  }
}

const isVector = (value: unknown): value is Fields =>
  typeof (value as Fields | undefined)?.x === 'number' && typeof (value as Fields).y === 'number'
/** Phaser's 2D objects have a `z` too. */
const axesOf = (vector: Fields): string[] =>
  typeof vector.z === 'number' && !('depth' in vector) ? ['x', 'y', 'z'] : ['x', 'y']

interface Place {
  scope: number
  keys: string[]
  name: string
  thing?: string
}

interface Tracked extends Sighting {
  read: () => unknown
  last?: unknown
  /** In how many frames it grew as a clock does, and in how many it was read. */
  rises: number
  count: number
}

export class Surveyor {
  /** Where the game's variables hold an engine's bodies, by the name to give each. */
  readonly bodies = new Map<string, Channel>()
  readonly #tracked = new Map<string, Tracked>()
  /** The name under which each object was first found. */
  readonly #names = new WeakMap<object, string>()
  readonly #counts: number[] = []
  readonly #homes = new Map<string, number>()
  readonly #words: Set<string>
  readonly #ownGlobals = new Set(Object.keys(globalThis))

  constructor(
    words: string[],
    private readonly rate: number,
    private readonly keepsTraces: boolean,
  ) {
    this.#words = new Set([...words, ...engineWords])
  }

  sightings(): Sighting[] {
    return [...this.#tracked.values()].map(({ channel, hasChanged, rises, count, trace }) => ({
      channel,
      hasChanged,
      isClock: !channel.thing && rises > 0.97 * count - 3 && count > 10,
      trace,
    }))
  }

  /** Call after every frame. Returns a sum over the game's state, by which two runs are told apart. */
  sample(frame: number): number {
    let digest = 0
    if (frame % 30 === 0 || (frame & (frame - 1)) === 0) this.#search(frame)
    for (const tracked of this.#tracked.values()) {
      const value = tracked.read()
      if (tracked.trace)
        tracked.trace[frame] = typeof value === 'number' ? (Number.isFinite(value) ? value : Number.MAX_VALUE) : null
      if (typeof value !== 'number' && typeof value !== 'boolean') continue
      digest = digest * 1.001 + (Number.isFinite(Number(value)) ? Number(value) % 1e6 : 0.5)
      // A value that was never finite is a placeholder, and not a fault.
      if (tracked.last === undefined && !Number.isFinite(value)) tracked.channel.mustBeFinite = false
      tracked.hasChanged ||= tracked.last !== undefined && !Object.is(value, tracked.last) && value !== tracked.last
      tracked.rises += this.#isTick(Number(value) - Number(tracked.last), tracked.channel.name) ? 1 : 0
      tracked.count++
      tracked.last = value
    }
    return digest
  }

  /** Whether a change is one frame's time, in seconds or in milliseconds, or one more on a count of frames. */
  #isTick(change: number, name: string): boolean {
    const isTime = Math.abs(change * this.rate - 1) < 0.01 || Math.abs(change - 1000 / this.rate) < 1
    return isTime || (change === 1 && /frame|count|tick/i.test(name))
  }

  #search(frame: number): void {
    const queue: [unknown, Place][] = []
    const addVariable = (scope: number, variable: string): void => {
      if (!this.#homes.has(variable)) this.#homes.set(variable, scope)
      const name = this.#homes.get(variable) === scope ? variable : `${variable}_${hooks.order.indexOf(scope) + 2}`
      const place = { scope, keys: [variable], name }
      if (!dullKeys.test(variable)) queue.push([readerOf(place)(), place])
    }
    // A function that is called in every frame has only passing values.
    for (const number of hooks.order) {
      const scope = hooks.scopes[number]
      if (scope && scope.frame < frame)
        for (const variable of Object.keys(scope.getters())) addVariable(number, variable)
    }
    for (const name of Object.keys(globalThis))
      if (!this.#ownGlobals.has(name) && !this.#homes.has(name)) this.#homes.set(name, -1)
    for (const [name, home] of this.#homes) if (home < 0) addVariable(-1, name)
    const seen = new Set<object>()
    for (const [value, place] of queue) {
      if (typeof value === 'number' || typeof value === 'boolean') this.#addScalar(place)
      else if (
        typeof value === 'object' &&
        value &&
        seen.size < mostObjects &&
        !seen.has(value) &&
        !(value instanceof Node) &&
        value !== globalThis
      ) {
        if ((this.#names.get(value) ?? place.name) !== place.name) continue
        this.#names.set(value, place.name)
        seen.add(value)
        if (Recorder.leader?.has(value) && !engineLists.test(place.name))
          this.bodies.set(place.name, { ...place, name: place.name.replace(/\.body$/, '') })
        try {
          queue.push(...this.#open(value as Fields, place))
        } catch {
          // One of its getters has thrown.
        }
      }
    }
  }

  #addScalar(place: Place): void {
    // As in `playerX`, or a bare `y`.
    const [, owner, axis] = (place.keys.length === 1 && /^(?:(.*[a-z])_?([XYZ])|[xyz])$/.exec(place.name)) || []
    const isPlace = (axis !== undefined || /^[xyz]$/.test(place.name)) && !vectorNames.test(place.name)
    this.#add(isPlace ? { ...place, thing: owner ?? 'position', isPosition: true, mustBeFinite: true } : place)
  }

  #add(channel: Channel): void {
    const sort = (channel.mustBeFinite ? 2 : 0) + (/\.\d/.test(channel.name) ? 1 : 0)
    const count = this.#counts[sort] ?? 0
    if (this.#tracked.has(channel.name) || count >= mostChannels || channel.name.length > 100) return
    this.#counts[sort] = count + 1
    const trace = channel.isPosition && this.keepsTraces ? [] : undefined
    this.#tracked.set(channel.name, {
      channel,
      trace,
      read: readerOf(channel),
      hasChanged: false,
      isClock: false,
      rises: 0,
      count: 0,
    })
  }

  /** Adds the channels of the object's place, if it has one, and returns the other fields to look in. */
  #open(object: Fields, place: Place): [unknown, Place][] {
    const { scope, keys, name } = place
    const addVector = (path: string[], label: string, parts: string[][], isPosition: boolean): void => {
      for (const [axis = '', ...rest] of parts)
        this.#add({
          scope,
          keys: [...keys, ...path, ...(rest.length > 0 ? rest : [axis])],
          name: `${name}${label}.${axis}`,
          thing: name,
          isPosition,
          mustBeFinite: true,
        })
    }
    const addField = (candidates: string[], label: string): boolean => {
      const key = candidates.find((each) => isVector(follow(object, each)))
      const vector = key ? (follow(object, key) as Fields) : undefined
      if (!key || !vector) return false
      this.#names.set(vector, `${name}.${key}`)
      addVector(
        [key],
        `.${key.endsWith(')') ? label : key}`,
        axesOf(vector).map((axis) => [axis]),
        label === 'position',
      )
      return true
    }
    let isThing = true
    const flat = flatPositions.find((pair) => pair.every((key) => typeof object[key] === 'number'))
    if (flat)
      addVector(
        [],
        '',
        flat.map((key) => [key]),
        true,
      )
    else if (object.isObject3D && object.matrixAutoUpdate === false)
      addVector(
        ['matrix', 'elements'],
        '.position',
        [
          ['x', '12'],
          ['y', '13'],
          ['z', '14'],
        ],
        true,
      )
    else if (!addField(positionKeys, 'position')) {
      isThing = isVector(object) && !vectorNames.test(name) && !('w' in object && !('depth' in object) && 'z' in object)
      if (isThing)
        addVector(
          [],
          '',
          axesOf(object).map((axis) => [axis]),
          true,
        )
    }
    if (isThing) addField(velocityKeys, 'velocity')
    if (keys.length > deepest) return []

    const isList = Array.isArray(object) || (ArrayBuffer.isView(object) && (object.length as number) <= 4)
    if (isList && typeof object[0] !== 'object' && (object.length as number) > 4) return []
    const isWanted = (key: string): boolean =>
      (this.#words.has(key) || /^([xyz]|angle)$/.test(key)) &&
      !dullKeys.test(key) &&
      !(isThing && [...positionKeys, ...velocityKeys].includes(key))
    const fields = isList
      ? Array.from({ length: Math.min(object.length as number, mostItems) }, (_, i) => String(i))
      : ArrayBuffer.isView(object)
        ? []
        : Object.keys(object).filter(
            (key) => isWanted(key) && 'value' in (Object.getOwnPropertyDescriptor(object, key) ?? {}),
          )
    return fields.map((key) => [
      object[key],
      {
        scope,
        keys: [...keys, key],
        name: key === 'current' ? name : `${name}.${key}`,
        thing: isThing ? name : isList && keys.length === 1 ? undefined : place.thing,
      },
    ])
  }
}
