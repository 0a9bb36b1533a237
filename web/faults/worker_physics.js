import CANNON from 'cannon'
import { build } from './cannon_cases.js'

let step
onmessage = ({ data: [name, scale] }) => (name ? (step = build(CANNON, name, scale)) : step())
