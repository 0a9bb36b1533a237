// Notices when a game makes a physics world, however the engine is bundled, by a field that the world's constructor sets.
import { adoptArcade } from './arcade.js'
import { adoptCannon } from './cannon.js'
import { adoptMatter } from './matter.js'
import { adoptPlanck } from './planck.js'
import { adoptRapier } from './rapier.js'

/** Each is given any object on which its field is set. It returns true once it has no need to hear of another. */
const adopters: Record<string, (object: never) => boolean> = {
  TILE_BIAS: adoptArcade,
  defaultContactMaterial: adoptCannon,
  m_jointCount: adoptPlanck,
  pairs: adoptMatter,
  physicsPipeline: adoptRapier,
}

/** Phaser counts each of its first 120 frames as at most 1/60 s. That is no fault of the game's. */
function skipPhaserWarmUp(loop: { panicMax: number }): boolean {
  loop.panicMax = 0
  return true
}

export function watchForEngines(skipsWarmUp: boolean): void {
  for (const [field, adopt] of Object.entries(skipsWarmUp ? { ...adopters, panicMax: skipPhaserWarmUp } : adopters))
    Object.defineProperty(Object.prototype, field, {
      configurable: true,
      set(this: object, value: unknown) {
        if (Object(this) !== this) return
        Reflect.defineProperty(this, field, { value, configurable: true, enumerable: true, writable: true })
        if (adopt(this as never)) Reflect.deleteProperty(Object.prototype, field)
      },
    })
}
