// The adapter for Phaser's Arcade physics. It has no filters: two things meet if the game has asked to collide them.
import { wrap } from '../native.js'
import { dynamic, kinematic, pushed, setState, slippery, teleported } from './adapter.js'
import type { About, Adapter, AddContact, Description, Shape, State, Vector } from './adapter.js'
import { Recorder } from './recorder.js'

type Sides = Record<'none' | 'up' | 'down' | 'left' | 'right', boolean>
interface Rectangle extends Vector {
  width: number
  height: number
}
interface ArcadeBody extends Rectangle {
  physicsType: number
  enable: boolean
  isCircle: boolean
  immovable: boolean
  moves?: boolean
  mass: number
  collideWorldBounds: boolean
  customBoundsRectangle?: Rectangle
  customSeparateX: boolean
  customSeparateY: boolean
  collisionCategory?: number
  collisionMask?: number
  checkCollision: Sides
  blocked: Sides
  velocity?: Vector
  acceleration?: Vector
  gravity?: Vector
  prevFrame?: Vector
  gameObject?: { name?: string; texture?: { key: string } }
}
interface Tile extends Record<'collideUp' | 'collideDown' | 'collideLeft' | 'collideRight', boolean> {
  pixelX: number
  pixelY: number
  width: number
  height: number
}
interface Layer extends Vector {
  isTilemap: true
  scaleX: number
  scaleY: number
  layer?: { name: string; data: (Tile | null)[][] }
  getTileAtWorldXY(x: number, y: number): Tile | null
}
type Listed<Item> = { entries: Item[] | (() => unknown) } & Iterable<Item>
interface World {
  gravity: Vector
  bounds: Rectangle
  checkCollision: Sides
  bodies: Listed<ArcadeBody>
  staticBodies: Listed<ArcadeBody>
  stepsLastFrame: number
  fixedStep?: boolean
  fps: number
  intersects(a: ArcadeBody, b: ArcadeBody): boolean
}
/** The world stands for its own bounds. */
type Body = ArcadeBody | Layer | World
interface Filter {
  group: number
  mask: number
  /** True while it has only been tested for overlap. */
  isSensor: boolean
}

const remedies = {
  tunnelling: 'In Phaser, raise `fps` or `tileBias` in the Arcade settings, or call `setMaxVelocity`.',
  snag: 'In Phaser, use a tilemap layer or one long body for the floor, or `setCircle`.',
  flicker: 'In Phaser, a `bounce` above 0 makes a standing body hop.',
  frame_rate: 'In Phaser, leave `fixedStep` on, and move things by their velocity.',
}
const boundsBit = 1 << 30
const still = { x: 0, y: 0 }

const itemsOf = <Item>(set: Listed<Item>): Item[] => (Array.isArray(set.entries) ? set.entries : [...set])
const isArcade = (body: Body): body is ArcadeBody => 'physicsType' in body && 'blocked' in body
const isLayer = (body: Body): body is Layer => 'isTilemap' in body
const middleOf = ({ x, y, width, height }: Rectangle): Vector => ({ x: x + width / 2, y: y + height / 2 })
const boxOf = (box: Rectangle): Shape => ({
  shape: 'box',
  at: [middleOf(box).x, middleOf(box).y],
  size: [box.width, box.height],
})
const sidesOf = (tile: Tile | null | undefined): number =>
  tile ? Number(tile.collideUp) + Number(tile.collideDown) + Number(tile.collideLeft) + Number(tile.collideRight) : 0

/** Returns the bodies of a game object, a group, a tilemap layer, or a list of those. */
function bodiesIn(operand: unknown): Body[] {
  const { body, isBody, isTilemap, getChildren } = Object(operand) as {
    body?: ArcadeBody
    isBody?: boolean
    isTilemap?: boolean
    getChildren?: () => unknown[]
  }
  if (Array.isArray(operand)) return operand.flatMap(bodiesIn)
  if (isBody || isTilemap) return [operand as Body]
  return body
    ? [body]
    : getChildren && (operand as { children?: unknown }).children
      ? bodiesIn(getChildren.call(operand))
      : []
}

/** Joins the tiles of each row that collide alike. */
function tileShapesOf({ layer, scaleX, scaleY }: Layer): Shape[] {
  return (layer?.data ?? []).flatMap((row) =>
    row.flatMap((tile, first) => {
      if (!tile || sidesOf(tile) === 0 || sidesOf(row[first - 1]) === sidesOf(tile)) return []
      let end = first
      while (sidesOf(row[end]) === sidesOf(tile)) end++
      const box = {
        x: tile.pixelX * scaleX,
        y: tile.pixelY * scaleY,
        width: (end - first) * tile.width * scaleX,
        height: tile.height * scaleY,
      }
      return { ...boxOf(box), one_way: sidesOf(tile) < 4 }
    }),
  )
}

function boundsShapesOf({
  bounds: { x, y, width, height },
  checkCollision: { up, down, left, right },
}: World): Shape[] {
  const thick = 32
  return [
    up && { x, y: y - thick, width, height: thick },
    down && { x, y: y + height, width, height: thick },
    left && { x: x - thick, y, width: thick, height },
    right && { x: x + width, y, width: thick, height },
  ].flatMap((box) => (box ? boxOf(box) : []))
}

class ArcadeAdapter implements Adapter<Body> {
  /** What the game has asked to collide since the last step that was recorded. */
  readonly asked: [a: unknown, b: unknown, isOverlap: boolean][] = []
  readonly touched: Parameters<AddContact<Body>>[] = []
  readonly #bits = new Map<unknown, number>()
  readonly #layers = new Map<Layer, { tiles: number; countedAt: number }>()
  #filters = new Map<Body, Filter>()
  #steps = 0

  constructor(private readonly world: World) {}

  /** Works out the filters from what the game has asked. Each group or sprite has a bit, for as long as bits last. */
  learnFilters(): void {
    const bitOf = (operand: unknown): number => {
      if (!this.#bits.has(operand) && this.#bits.size < 30) this.#bits.set(operand, 1 << this.#bits.size)
      return this.#bits.get(operand) ?? 0
    }
    this.#filters = new Map()
    this.#steps++
    for (const [a, b, isOverlap] of this.asked.splice(0))
      for (const [own, other] of [
        [a, b ?? a],
        [b ?? a, a],
      ])
        for (const part of [own].flat())
          for (const body of bodiesIn(part)) {
            const filter = this.#filters.get(body) ?? { group: 0, mask: 0, isSensor: true }
            this.#filters.set(body, filter)
            if (isLayer(body) && !this.#layers.has(body)) this.#layers.set(body, { tiles: 0, countedAt: -Infinity })
            if (isOverlap) continue
            filter.isSensor = false
            filter.group |= bitOf(part)
            for (const each of [other].flat()) filter.mask |= bitOf(each)
          }
  }

  about(): About {
    return { engine: 'Phaser Arcade', dimensions: 2, unit: 'px', y_down: true, remedies }
  }

  gravity(): Vector {
    const own = itemsOf(this.world.bodies).find((body) => body.gravity?.y)?.gravity
    return this.world.gravity.y || !own ? this.world.gravity : own
  }

  bodies(): Body[] {
    const bodies = [...itemsOf(this.world.bodies), ...itemsOf(this.world.staticBodies)].filter(({ enable }) => enable)
    const layers = [...this.#layers.keys()].filter(({ layer }) => layer)
    return [...bodies, ...layers, ...(bodies.some((body) => body.collideWorldBounds) ? [this.world] : [])]
  }

  read(body: Body, state: State): void {
    if (!isArcade(body)) return setState(state, 0, isLayer(body) ? body : still, 0, still)
    const type = body.physicsType === 1 ? 0 : body.immovable || body.moves === false ? kinematic : dynamic
    setState(
      state,
      type | (body.acceleration?.x || body.acceleration?.y ? pushed : 0),
      middleOf(body),
      0,
      body.velocity ?? still,
    )
  }

  revision(body: Body): number {
    const { group, mask, sensor, one_way } = this.#filterOf(body)
    const filter = 1.1 * (group ?? 0) + 1.3 * (mask ?? 0) + (sensor ? 0.5 : 0) + (one_way ? 0.25 : 0)
    if (isArcade(body)) return filter + body.width + 1.7 * body.height + (body.isCircle ? 0.1 : 0)
    if (!isLayer(body)) return body.bounds.x + 1.1 * body.bounds.y + 1.3 * body.bounds.width + 1.7 * body.bounds.height
    const counted = this.#layers.get(body) ?? { tiles: 0, countedAt: 0 }
    const rows = body.layer?.data ?? []
    if (this.#steps - counted.countedAt > (rows.length * (rows[0]?.length ?? 0)) / 5000) {
      counted.countedAt = this.#steps
      counted.tiles = rows.reduce(
        (sum, row, y) => row.reduce((more, tile, x) => more + sidesOf(tile) * (x + 1.01 * y + 1), sum),
        0,
      )
    }
    return filter + counted.tiles
  }

  describe(body: Body): Description {
    const filter = this.#filterOf(body)
    if (isArcade(body)) {
      const shape: Shape = body.isCircle
        ? { shape: 'ball', radius: body.width / 2 }
        : { shape: 'box', size: [body.width, body.height] }
      const key = body.gameObject?.texture?.key
      return {
        shapes: [{ ...shape, ...filter }],
        mass: body.mass,
        name: body.gameObject?.name || (key?.startsWith('__') ? undefined : key),
      }
    }
    const shapes = isLayer(body) ? tileShapesOf(body) : boundsShapesOf(body)
    return {
      shapes: shapes.map((shape) => ({ ...filter, ...shape })),
      name: isLayer(body) ? String(body.layer?.name) : 'world_bounds',
    }
  }

  contacts(add: AddContact<Body>): void {
    for (const contact of this.touched) add(...contact)
    for (const body of itemsOf(this.world.bodies)) {
      const { x, y } = middleOf(body)
      for (const [side, dx, dy] of [
        ['left', -1, 0],
        ['right', 1, 0],
        ['up', 0, -1],
        ['down', 0, 1],
      ] as const) {
        const isKnown = ([a, b, , normal]: Parameters<AddContact<Body>>): boolean =>
          (a === body ? -1 : b === body ? 1 : 0) * (normal.x * dx + normal.y * dy) > 0
        if (body.blocked[side] && !this.touched.some(isKnown))
          add(
            body,
            undefined,
            { x: x + (dx * body.width) / 2, y: y + (dy * body.height) / 2 },
            { x: -dx, y: -dy },
            0,
            slippery,
          )
      }
      // The engine lets go of a body that is too deep in a tile, but it has still met that tile.
      for (const layer of this.#layers.keys())
        if (
          layer.layer &&
          ((this.#filterOf(layer).group ?? 0) & (this.#filterOf(body).mask ?? 0)) !== 0 &&
          sidesOf(layer.getTileAtWorldXY(x, y)) === 4
        )
          add(body, layer, { x, y }, still, body.height / 2, slippery)
    }
  }

  #filterOf(body: Body): Partial<Shape> {
    if (body === this.world) return { group: boundsBit, mask: boundsBit }
    const { group = 0, mask = 0, isSensor = false } = this.#filters.get(body) ?? {}
    if (!isArcade(body)) return { group, mask, sensor: isSensor }
    const { none, up, down, left, right } = body.checkCollision
    const bounds =
      body.collideWorldBounds && (body.customBoundsRectangle ?? this.world.bounds) === this.world.bounds ? boundsBit : 0
    const isCustom =
      body.customSeparateX ||
      body.customSeparateY ||
      (body.collisionCategory ?? 1) !== 1 ||
      Math.abs(body.collisionMask ?? 1) !== 1
    return {
      group: group | bounds,
      mask: mask | bounds,
      sensor: none || (isSensor && !bounds),
      one_way: isCustom || !(up && down && left && right),
    }
  }
}

interface Follower {
  adapter: ArcadeAdapter
  recorder: Recorder<Body>
  isUpdating: boolean
  seconds: number
  /** Where each body was at the end of the last step. */
  places: WeakMap<ArcadeBody, Vector>
}

/** Notes the contact that a separation makes, along the axis on which the engine has moved the two bodies. */
function separate(world: World, adapter: ArcadeAdapter, a: ArcadeBody, b: ArcadeBody, work: () => unknown): unknown {
  const [apartX, apartY] = [a.x - b.x, a.y - b.y]
  const [left, top] = [Math.max(a.x, b.x), Math.max(a.y, b.y)]
  const overlap = {
    x: left,
    y: top,
    width: Math.min(a.x + a.width, b.x + b.width) - left,
    height: Math.min(a.y + a.height, b.y + b.height) - top,
  }
  const meets = world.intersects(a, b)
  const result = work()
  if (!meets) return result
  const isAlongX = a.y - b.y === apartY && (a.x - b.x !== apartX || overlap.width < overlap.height)
  const [from, to] = [middleOf(b), middleOf(a)]
  const normal = isAlongX ? { x: Math.sign(to.x - from.x), y: 0 } : { x: 0, y: Math.sign(to.y - from.y) }
  adapter.touched.push([a, b, middleOf(overlap), normal, isAlongX ? overlap.width : overlap.height, slippery])
  return result
}

export function adoptArcade(made: object): boolean {
  if (!('collideObjects' in made)) return false
  const prototype = Object.getPrototypeOf(made) as object
  const followers = new WeakMap<World, Follower>()
  const followerOf = (world: World): Follower => {
    const adapter = followers.get(world)?.adapter ?? new ArcadeAdapter(world)
    const follower = followers.get(world) ?? {
      adapter,
      recorder: new Recorder(adapter),
      isUpdating: false,
      seconds: 0,
      places: new WeakMap(),
    }
    followers.set(world, follower)
    return follower
  }
  wrap<World>(prototype, 'update', (original, world, given) => {
    const follower = followerOf(world)
    follower.recorder.inspect()
    follower.isUpdating = true
    original(...given)
    follower.isUpdating = false
    follower.seconds = world.stepsLastFrame * (world.fixedStep === false ? (given[1] as number) / 1000 : 1 / world.fps)
    follower.recorder.accept()
  })
  // A game may collide things in its own `update`, which comes between the world's `update` and `postUpdate`.
  wrap<World>(prototype, 'postUpdate', (original, world) => {
    const { adapter, recorder, seconds, places } = followerOf(world)
    recorder.inspect()
    if (seconds > 0 && world.stepsLastFrame > 0) {
      for (const body of itemsOf(world.bodies)) {
        const [was, began] = [places.get(body), body.prevFrame] // They differ if the game has moved the sprite.
        if (was && began && Math.hypot(began.x - was.x, began.y - was.y) > 1) recorder.mark(body, teleported)
        places.set(body, { x: body.x, y: body.y })
      }
      adapter.learnFilters()
      recorder.record(seconds)
    }
    adapter.touched.length = adapter.asked.length = 0
    return original()
  })
  wrap<World>(prototype, 'collideObjects', (original, world, [a, b, onCollide, decide, context, isOverlap]) => {
    const { adapter, recorder, isUpdating } = followerOf(world)
    if (!decide) adapter.asked.push([a, b, !!isOverlap])
    const watched = (...met: unknown[]): unknown =>
      recorder.watch(bodiesIn(met), () => (onCollide as (...met: unknown[]) => unknown).apply(context, met))
    if (!isUpdating) recorder.inspect()
    const result = original(a, b, onCollide && watched, decide, context, isOverlap)
    if (!isUpdating) recorder.accept()
    return result
  })
  wrap<World>(prototype, 'separate', (original, world, given) => {
    const [a, b, decide, , isOverlap] = given as [ArcadeBody, ArcadeBody, unknown, unknown, boolean]
    return isOverlap || decide
      ? original(...given)
      : separate(world, followerOf(world).adapter, a, b, () => original(...given))
  })
  return true
}
