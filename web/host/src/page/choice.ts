// Chooses a run's channels from what a survey saw change, and works out which moving thing is the player.
import type { Channel, Sighting } from './types.js'

export interface Choice {
  /** The moving things, most likely to matter first. */
  things: string[]
  player?: string
  channels: Channel[]
}

const mostThings = 16
const mostOthers = 60
const playerWords = /player|hero|avatar|character|chassis|vehicle|\bcar\b|ship|bird/i
const followerWords = /camera|light|shadow|mesh|helper|target|trail|particle|cursor/i

/** Returns the first frame in which a position differs between two runs. */
function firstDifference(played: Sighting, idle: Sighting | undefined): number {
  const frame = played.trace?.findIndex((value, i) => value !== null && (idle?.trace?.[i] ?? value) !== value) ?? -1
  return frame < 0 ? Infinity : frame
}

/**
 * `played` comes from a run with the player's input, and `idle` from one with only the clicks. The player is the thing
 * that first moves differently in the two. `named` overrides that.
 */
export function choose(played: Sighting[], idle: Sighting[], named?: string): Choice {
  const idleByName = new Map(idle.map((sighting) => [sighting.channel.name, sighting]))
  const changes = ({ channel, hasChanged }: Sighting): boolean =>
    hasChanged || !!idleByName.get(channel.name)?.hasChanged
  const answers = new Map<string, number>()
  for (const sighting of played) {
    const { thing, isPosition, name } = sighting.channel
    if (thing && isPosition && changes(sighting))
      answers.set(thing, Math.min(answers.get(thing) ?? Infinity, firstDifference(sighting, idleByName.get(name))))
  }
  const likelihood = (thing: string): number =>
    (playerWords.test(thing) ? 4 : 0) -
    (followerWords.test(thing) ? 6 : 0) -
    thing.split('.').length / 2 -
    (/\.\d/.test(thing) ? 1 : 0)
  const things = [...answers.keys()].sort((a, b) => likelihood(b) - likelihood(a))
  // What follows the player, such as a camera, can move a frame or two sooner in the order of sampling.
  const answering = things.filter((thing) => answers.get(thing) !== Infinity)
  const leaders = answering.some((thing) => !followerWords.test(thing))
    ? answering.filter((thing) => !followerWords.test(thing))
    : answering
  const earliest = Math.min(...leaders.map((thing) => answers.get(thing) ?? Infinity))
  const player = named ?? leaders.find((thing) => (answers.get(thing) ?? Infinity) <= earliest + 2)
  const kept = [...new Set([...things.filter((thing) => thing === player), ...things])].slice(0, mostThings)

  const isWorthKeeping = (sighting: Sighting): boolean => changes(sighting) && !sighting.isClock
  const channelsOf = (thing: string): Sighting[] =>
    played.filter((it) => it.channel.thing === thing && (it.channel.mustBeFinite || isWorthKeeping(it)))
  const others = played.filter((it) => !answers.has(it.channel.thing ?? '') && isWorthKeeping(it)).slice(0, mostOthers)
  const [first = [], ...rest] = kept.map(channelsOf)
  return { things: kept, player, channels: [...first, ...others, ...rest.flat()].map(({ channel }) => channel) }
}
