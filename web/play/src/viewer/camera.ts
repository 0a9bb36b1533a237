// Places the camera as the editor does, from the drawing and the user's settings alone.
import { MathUtils, Vector3, type PerspectiveCamera } from 'three'
import type { Drawing } from '../drawing.js'

/** In radians. */
export const verticalView = 0.8

export interface Rig {
  /** Follows the subject even if the drawing has an overview. */
  follows: boolean
  turn: number
  tilt: number
  zoom: number
}

interface Aim {
  target: Vector3
  /** The direction in which the camera looks. */
  sight: Vector3
  distance: number
}

const sightAt = (turn: number, tilt: number): Vector3 =>
  new Vector3(Math.cos(turn) * Math.cos(tilt), -Math.sin(tilt), Math.sin(turn) * Math.cos(tilt))

function aimOf({ subject, overview, flat }: Drawing, rig: Rig, aspect: number): Aim {
  if (flat && overview) {
    const whole = Math.max(flat.height * 1.25, (flat.width * 1.1) / aspect)
    const height = rig.follows ? Math.min(subject.size * 7 * Math.max(1, 1.3 / aspect), whole) : whole
    const target = (rig.follows ? subject : overview).position.clone().setZ(0)
    return { target, sight: new Vector3(0, 0, -1), distance: height / 2 / Math.tan(verticalView / 2) }
  }
  if (overview && !rig.follows) {
    const { x, y, z } = overview.forward
    const tilt = MathUtils.clamp(rig.tilt + (y < 0 ? Math.asin(-y) : 0.7), 0.02, 1.5)
    const distance = overview.size * 1.02 * Math.max(1, 1.1 / aspect)
    return { target: overview.position, sight: sightAt(Math.atan2(z, x) + rig.turn + 0.3, tilt), distance }
  }
  const { x, y, z } = subject.forward
  const tilt = MathUtils.clamp(rig.tilt + 0.19 + Math.asin(MathUtils.clamp(-y, -1, 1)), -0.1, 1.5)
  return {
    target: subject.position.clone().add(new Vector3(0, subject.size * 0.75, 0)),
    sight: sightAt(Math.atan2(z, x) + rig.turn, tilt),
    distance: subject.size * 3.3 * Math.max(1, 0.7 / aspect),
  }
}

/** Returns what the camera looks at. */
export function placeCamera(camera: PerspectiveCamera, drawing: Drawing, rig: Rig): Vector3 {
  const aim = aimOf(drawing, rig, camera.aspect)
  const distance = aim.distance * rig.zoom
  camera.position.copy(aim.target).addScaledVector(aim.sight, -distance)
  camera.lookAt(aim.target)
  camera.near = distance / 12
  camera.far = distance * 2 + 1100
  camera.updateProjectionMatrix()
  camera.updateMatrixWorld()
  return aim.target
}
