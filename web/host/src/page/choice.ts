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
const followerWords = /camera|light|shadow|mesh|helper|target|trail|particle|cursor|screen/i

/** Whether a name is under an item of a list, and so is one of many alike. */
const isItem = (name: string): boolean => /\.\d/.test(name)

/** Returns the first frame in which a position differs between two runs. */
function firstDifference(played: Sighting, idle: Sighting | undefined): number {
  const frame = played.trace?.findIndex((value, i) => value !== null && (idle?.trace?.[i] ?? value) !== value) ?? -1
  return frame < 0 ? Infinity : frame
}

/**
 * `played` comes from a run with the player's input, and `idle` from one with only the clicks. The player is the thing
 * that first moves differently in the two. `chosen` overrides that. The `wanted` channels are kept even if they do not change.
 */
export function choose(played: Sighting[], idle: Sighting[], chosen?: string, wanted: string[] = []): Choice {
  const idleByName = new Map(idle.map((sighting) => [sighting.channel.name, sighting]))
  const changes = ({ channel, hasChanged }: Sighting): boolean =>
    hasChanged || !!idleByName.get(channel.name)?.hasChanged
  const answers = new Map<string, number>()
  for (const sighting of played) {
    const { thing, isPosition, name } = sighting.channel
    if (thing && isPosition && changes(sighting))
      answers.set(thing, Math.min(answers.get(thing) ?? Infinity, firstDifference(sighting, idleByName.get(name))))
  }
  // An object that has a position is more likely to be a body than a bare vector is.
  const objects = new Set(played.flatMap(({ channel }) => (channel.name.includes('.position.') ? channel.thing : [])))
  const likelihood = (thing: string): number =>
    (playerWords.test(thing) ? 4 : 0) +
    (objects.has(thing) ? 0.4 : 0) -
    (followerWords.test(thing) ? 6 : 0) -
    (isItem(thing) ? 1 : 0) -
    thing.split('.').length / 2
  const things = [...answers.keys()].sort((a, b) => likelihood(b) - likelihood(a))
  // A camera, or scenery that scrolls, answers the controls as soon as the player does, so those come last.
  const answering = things.filter((thing) => answers.get(thing) !== Infinity)
  const bodies = answering.filter((thing) => !followerWords.test(thing))
  const leaders = [bodies.filter((thing) => !isItem(thing)), bodies, answering].find(({ length }) => length > 0) ?? []
  const earliest = Math.min(...leaders.map((thing) => answers.get(thing) ?? Infinity))
  const player = chosen ?? leaders.find((thing) => (answers.get(thing) ?? Infinity) <= earliest + 2)
  const named = things.filter((thing) => !isItem(thing))
  const kept = [...new Set([...things.filter((thing) => thing === player), ...named, ...things])].slice(0, mostThings)

  const isWorthKeeping = (sighting: Sighting): boolean => changes(sighting) && !sighting.isClock
  const channelsOf = (thing: string): Sighting[] =>
    played.filter((it) => it.channel.thing === thing && (it.channel.mustBeFinite || isWorthKeeping(it)))
  const others = played.filter((it) => !answers.has(it.channel.thing ?? '') && isWorthKeeping(it))
  const sightings = [
    ...kept.filter((thing) => thing === player || named.includes(thing)).flatMap(channelsOf),
    ...others.filter(({ channel }) => !isItem(channel.name)).slice(0, mostOthers),
    ...kept.flatMap(channelsOf),
    ...others.slice(0, mostOthers / 4),
    ...played.filter(({ channel }) => wanted.includes(channel.name)),
  ]
  // A projection onto the screen is often infinite, with no harm.
  const channels = [...new Set(sightings)].map(({ channel }) =>
    followerWords.test(channel.name) ? { ...channel, mustBeFinite: false } : channel,
  )
  return { things: kept, player, channels }
}

/** Returns the channels for a live run so far. What looks like the player is among them before it has moved. */
export function chooseLive(sightings: Sighting[], wanted: string[]): Channel[] {
  const isPlayers = ({ channel: { thing = '', mustBeFinite } }: Sighting): boolean =>
    !!mustBeFinite && playerWords.test(thing) && !followerWords.test(thing) && thing.split('.').length <= 2
  const seen = sightings.map((sighting) => (isPlayers(sighting) ? { ...sighting, hasChanged: true } : sighting))
  return choose(seen, [], undefined, wanted).channels
}
