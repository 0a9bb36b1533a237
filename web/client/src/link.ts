import type { Dial } from './channel.js'
import { Hub, type Given, type Mount } from './hub.js'
import * as messages from './messages.js'
import { bind } from './tunables.js'
import type { Link, Live, Options, Value } from './types.js'

/** The hubs are kept on the global object, so that the game finds its connection again after a hot reload. */
const shared = globalThis as { __shakedown?: Given & { hubs?: Map<string, Hub> } }
/** The original values of each object given to `tune`, from before the editor changed any of them. */
const firstValues = new WeakMap<object, Map<string, Value>>()

export function linkThrough(dial: Dial, name: string, options: Options): Link {
  const given = (shared.__shakedown ??= {})
  const url = given.url ?? options.url ?? 'ws://127.0.0.1:7420'
  const hubs = (given.hubs ??= new Map<string, Hub>())
  const hub = hubs.get(url + name) ?? new Hub(name, url, dial, given)
  hubs.set(url + name, hub)
  const mount: Mount = { ...options, tunables: [] }

  const retune = (): void => {
    hub.mounts.add(mount)
    hub.declare()
    for (const tunable of mount.tunables) {
      const value = hub.values.get(tunable.about.key)
      if (value !== undefined) tunable.set(value)
    }
  }
  const use = (work: () => void): void =>
    hub.guard(() => {
      if (!hub.mounts.has(mount)) retune()
      work()
    })
  const send = (make: () => object): void => use(() => hub.isHeard && hub.send(make(), true))
  const stand = (key: string, make: () => object): void =>
    use(() => {
      if (hub.standing.has(key) || hub.standing.size < 200) hub.standing.set(key, make)
      if (hub.channel.isWanted) hub.send(make())
    })

  retune()
  if (hub.paused) queueMicrotask(() => hub.guard(() => options.pause?.(true)))
  return {
    tune<T extends object>(constants: T, onChange?: (key: string) => void): Live<T> {
      let live = constants as Live<T>
      use(() => {
        const [tree, tunables] = bind(constants)
        const first = firstValues.get(constants) ?? new Map(tunables.map(({ about }) => [about.key, about.value]))
        firstValues.set(constants, first)
        live = tree
        mount.tunables = mount.tunables.filter(({ about }) => !first.has(about.key))
        let isReady = false
        for (const tunable of tunables) {
          const { key } = tunable.about
          let last = String(tunable.about.value)
          const set = (value: Value): void => {
            tunable.set(value)
            if (last !== (last = String(value)) && isReady) onChange?.(key)
          }
          mount.tunables.push({ about: { ...tunable.about, value: first.get(key) ?? tunable.about.value }, set })
        }
        retune()
        isReady = true
      })
      return live
    },
    frame: (values, dt) => use(() => hub.frame(values, dt)),
    event: (kind, fields) => use(() => hub.channel.isWanted && hub.send(messages.event(kind, fields))),
    profile: (title, profile) => stand(`profile ${title}`, () => messages.profile(title, profile)),
    draw: (draw) => send(() => messages.drawing('draw', draw)),
    scenery: (draw) => stand('scenery', () => messages.drawing('scenery', draw)),
    particles: (particles) => send(() => messages.particles(particles)),
    wheels: (wheels) => send(() => ({ type: 'wheels', contacts: messages.contacts(wheels) })),
    world: (world) => use(() => hub.isHeard && hub.send({ type: 'world', ...world })),
    input: (input, own = 0) => hub.input(input, Number(own)),
    restarted: (seed = hub.seed) => use(() => hub.restarted(seed)),
    close() {
      hub.mounts.delete(mount)
      hub.declare()
    },
    get connected() {
      return hub.channel.isOpen
    },
    get paused() {
      return hub.paused
    },
    get seed() {
      return hub.seed
    },
  }
}
