import Phaser from 'phaser'
import { keys } from './loop.js'

const CASE = 'not_one_floor'
const SCALE = 1

let player
let update = () => {}

function create() {
  const { add, physics, make } = this
  const box = (x, y, width, height, isStatic) =>
    physics.add.existing(add.rectangle(x * SCALE, y * SCALE, width * SCALE, height * SCALE), isStatic)
  const floor = () => box(1000, 450, 2400, 100, true)
  const walk = (...solids) => {
    player = box(40, 385, 30, 30)
    physics.add.collider(player, solids)
    update = () => player.body.setVelocityX((keys.ArrowRight ?? 0) * 150 * SCALE)
  }
  const shoot = () => {
    const shot = box(10, 200, 8, 8)
    shot.body.setAllowGravity(false).setVelocityX(2830 * SCALE)
    return [shot, box(400, 200, 6, 400, true)]
  }
  const dropOnTiles = (speed) => {
    const map = make.tilemap({ data: [[1, 1, 1, 1]], tileWidth: 8 * SCALE, tileHeight: 8 * SCALE })
    const layer = map.createLayer(0, map.addTilesetImage('__DEFAULT'), 0, 400 * SCALE).setCollision(1)
    const crate = box(16, 12, 8, 8)
    crate.body.setAllowGravity(false).setVelocityY(speed * SCALE)
    physics.add.collider(crate, layer)
  }
  const cases = {
    tunnelling_shot: () => physics.add.collider(...shoot()),
    not_overlap: () => physics.add.overlap(...shoot()),
    not_unpaired: shoot,
    tunnelling_tiles: () => dropOnTiles(2500),
    not_slow_on_tiles: () => dropOnTiles(200),
    not_one_way() {
      const [jumper, platform] = [box(400, 380, 20, 20), box(400, 300, 200, 10, true)]
      platform.body.checkCollision.down = false
      jumper.body.setVelocityY(-600 * SCALE)
      physics.add.collider(jumper, [platform, floor()])
    },
    not_jump_pad() {
      const jumper = box(400, 388, 20, 20)
      physics.add.collider(jumper, floor(), () => jumper.body.setVelocityY(-1500 * SCALE))
    },
    snag_tiles() {
      physics.world.forceX = true
      walk(...Array.from({ length: 40 }, (_, i) => box(2000 - 50 * i - 25, 425, 50, 50, true)))
    },
    not_one_floor: () => walk(floor()),
    not_wall: () => walk(floor(), box(200, 350, 40, 100, true)),
    fell_out_off_the_end: () => walk(box(100, 450, 200, 100, true)),
  }
  cases[CASE]()
}

new Phaser.Game({
  type: Phaser.CANVAS,
  banner: false,
  audio: { noAudio: true },
  physics: { default: 'arcade', arcade: { gravity: { y: 900 * SCALE } } },
  scene: { create, update: () => update() },
})
