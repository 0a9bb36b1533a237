import * as CANNON from 'cannon-es'
import * as THREE from 'three'
import { build } from './cannon_cases.js'
import { run } from './loop.js'

const CASE = 'creep_stack'
const SCALE = 1

const scene = new THREE.Scene()
const renderer = /mismatch|mesh|figure/.test(CASE) ? new THREE.WebGLRenderer() : undefined
const camera = new THREE.PerspectiveCamera()
const step = build(CANNON, CASE, SCALE, scene)
run(() => {
  step()
  renderer?.render(scene, camera)
})
