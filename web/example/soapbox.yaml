title: Soapbox
note: >-
  The game's own TypeScript. Press Pin and drag PLANNED_LOCK, a private constant of driver.ts;
  or press Listen, and tune the page as you play it.
game: src/game.ts
tuning: [../../tuning/hill.yaml, src/driver.ts]
export: src/tuning.ts
seconds: 240

presets:
  uncapped: {road.grade_ceiling: 1}

metrics:
  top_speed: {formula: max(speed) * 3.6, unit: km/h}
  cruise: mean(speed)
  reached: last(distance)

checks:
  no_stall_bands:
    formula: stall_bands == 0
    why: A cart that stops in a stall band never starts again.
    remedy: Lower road.grade_ceiling.

plots:
  - [speed, rival.speed]
  - [steer, brake]
