// The editor's light and sky, for three.js.
import * as THREE from 'three'
import type { Finish, Texture } from '../drawing.js'

export const haze = new THREE.Color().setRGB(0.8, 0.87, 0.93, THREE.SRGBColorSpace)

const linear = Float32Array.from({ length: 256 }, (_, i) => new THREE.Color(i).b)

/** Turns bytes of sRGB into the linear light that three.js works in. */
export function linearColours(bytes: ArrayBuffer): Float32Array {
  const given = new Uint8Array(bytes)
  const colours = new Float32Array(given.length)
  for (let i = 0; i < given.length; i++) colours[i] = linear[given[i] ?? 0] ?? 0
  return colours
}

const side = THREE.DoubleSide
const lit = new THREE.MeshLambertMaterial({ vertexColors: true, flatShading: true, side })
const seeThrough = { side, transparent: true, depthWrite: false, polygonOffset: true, polygonOffsetUnits: -40 }

export const materials: Record<Exclude<Finish, 'points'>, THREE.Material> = {
  solid: lit,
  ground: lit,
  ghost: new THREE.MeshBasicMaterial({ ...seeThrough, color: 0xcce0f2, opacity: 0.3 }),
  paint: new THREE.MeshBasicMaterial({ ...seeThrough, vertexColors: true, opacity: 0.8 }),
  tint: new THREE.MeshBasicMaterial({ ...seeThrough, vertexColors: true, opacity: 0.24 }),
}

export async function texturedMaterial({ picture, tint, hasHoles }: Texture): Promise<THREE.Material> {
  const map = new THREE.CanvasTexture(await createImageBitmap(new Blob([picture]), { premultiplyAlpha: 'none' }))
  map.wrapS = map.wrapT = THREE.RepeatWrapping
  map.colorSpace = THREE.SRGBColorSpace
  map.anisotropy = 4
  const color = new THREE.Color().setRGB(tint.x, tint.y, tint.z, THREE.SRGBColorSpace)
  return new THREE.MeshLambertMaterial({ map, color, alphaTest: hasHoles ? 0.4 : 0, flatShading: true, side })
}

/** Draws points as large as the gaps between them, and slightly nearer, so that a floor does not hide half of them. */
export function pointsMaterial(): THREE.PointsMaterial {
  const material = new THREE.PointsMaterial({ vertexColors: true })
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader.replace(
      '#include <logdepthbuf_vertex>',
      'gl_PointSize = clamp(gl_PointSize, 1.0, scale / 40.0); gl_Position = projectionMatrix * vec4(mvPosition.xyz * 0.99, 1.0);',
    )
  }
  return material
}

/** A sheet behind everything, with a blue sky, the sun's glow, and two ranges of far hills. */
export function makeSky(towardSun: THREE.Vector3): THREE.Mesh {
  const material = new THREE.ShaderMaterial({
    uniforms: { towardSun: { value: towardSun } },
    depthWrite: false,
    vertexShader: `varying vec3 sight;
      void main() {
        sight = vec3(position.x / projectionMatrix[0][0], position.y / projectionMatrix[1][1], -1.0) * mat3(viewMatrix);
        gl_Position = vec4(position.xy, 1.0, 1.0);
      }`,
    fragmentShader: `varying vec3 sight;
      uniform vec3 towardSun;
      const vec3 haze = vec3(0.80, 0.87, 0.93);
      float ridge(vec2 way, float seed) {
        vec3 waves = vec3(dot(way, vec2(1.3, 0.9)) + seed, dot(way, vec2(-2.1, 2.9)) + 2.0 * seed, dot(way, vec2(6.7, 5.3)));
        return dot(abs(fract(waves) * 2.0 - 1.0), vec3(0.5, 0.35, 0.15));
      }
      void main() {
        vec3 ray = normalize(sight);
        vec3 colour = mix(haze, vec3(0.27, 0.53, 0.86), sqrt(clamp(ray.y * 1.7 + 0.02, 0.0, 1.0)))
                    + vec3(0.35, 0.28, 0.14) * pow(max(dot(ray, towardSun), 0.0), 8.0);
        vec2 way = ray.xz / max(length(ray.xz), 0.001);
        float clarity = clamp(ray.y * 7.0 + 0.75, 0.0, 1.0);
        if (ray.y < 0.085 * ridge(way, 0.3) - 0.005) colour = mix(haze, vec3(0.66, 0.76, 0.88), clarity);
        if (ray.y < 0.075 * ridge(way.yx, 0.71) - 0.04) colour = mix(haze, vec3(0.57, 0.69, 0.80), clarity);
        gl_FragColor = vec4(colour, 1.0);
      }`,
    side: THREE.BackSide,
  })
  const sky = new THREE.Mesh(new THREE.PlaneGeometry(2, 2).scale(-1, 1, 1), material)
  sky.frustumCulled = false
  sky.renderOrder = 1 // After the other opaque things, so that it is worked out only where it shows.
  return sky
}
