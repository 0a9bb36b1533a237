// The playable build of a track or a scan: a Rapier car, on the files that Shakedown exports for it.
import RAPIER from '@dimforge/rapier3d-compat'
import { Matrix4 } from 'three'
import { DriveGame, type DriveAbout } from './drive/drive_game.js'
import { trianglesIn } from './drive/ground.js'
import { Net, type NetFile } from './drive/net.js'
import { readDrawing } from './drawing.js'
import { startPage } from './elements.js'
import { hasFile, readFile, readJson } from './files.js'
import { Shell } from './game/shell.js'
import { Viewer } from './viewer/viewer.js'

startPage(async () => {
  await RAPIER.init()
  const about = await readJson<DriveAbout>('about')
  const fileToWorld = new Matrix4().fromArray(about.fileToWorld)
  const ground = await trianglesIn(await readFile('collision'), fileToWorld)
  const net = hasFile('net') ? new Net(await readJson<NetFile>('net'), fileToWorld) : undefined
  const viewer = new Viewer(readDrawing(await readFile('scenery')))
  await viewer.loadTextures()
  viewer.rig.follows = true
  new Shell(new DriveGame(about, ground, net, readDrawing(await readFile('car'))), about, viewer)
})
