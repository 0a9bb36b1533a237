title: The gap
note: >-
  The preset heavy makes the gap too wide for a player who jumps early. Drag jump_speed until
  clears_the_gap passes, or press Safe to see where it does.
game: game.ts
tuning: tuning.yaml
export: tuning.ts
seconds: 10

presets:
  heavy: {runner.gravity: 26}

metrics:
  jump_height: max(position.y)
  air_time: total(airborne)

checks:
  clears_the_gap:
    formula: min(position.y) >= 0
    across: any-player
    why: A player who jumps a little early falls short.
    remedy: Raise runner.jump_speed or runner.speed, or narrow level.gap.

sweeps:
  any-player: {seeds: 50, metric: air_time}

fits:
  higher: {vary: {runner.jump_speed: '4:14'}, target: {jump_height: 2}}

plots:
  - [position.y]
  - [rise]
