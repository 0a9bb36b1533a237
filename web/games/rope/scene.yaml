title: A rope with both bugs
game: game.ts
tuning: game.ts
seconds: 10
warm_up: 1

presets:
  mended: {LIFT: 0.6, NOZZLE_INVERSE_MASS: 0.13}

metrics:
  mean_height: mean(nozzle)

checks:
  it_thrashes:
    formula: mean_height > 1
    why: The hose lies on the grass, whatever its thrust. The findings say why.

plots:
  - [nozzle]
  - [push.along, push.across]
