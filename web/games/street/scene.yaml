title: A car that spawns before its ground
game: game.ts
tuning: game.ts
seconds: 4
rate: 60

places:
  foot: {capture: street.xyz, up: y, start: [-4, 0, 0], floor: floor.json}
  brow: {capture: street.xyz, up: y, start: [4, 0, 0], floor: floor.json}

presets:
  mended: {WAITS_FOR_GROUND: true}

checks:
  on_the_road: place.result == "on the road"

plots:
  - [height]
  - [gap.worst]
