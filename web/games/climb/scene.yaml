title: A generator that climbs
game: game.ts
tuning: game.ts
seed: 1

presets:
  mended: {VARIETY: 0.07, BLEND: 20}

checks:
  no_stall_bands:
    formula: stall_bands == 0
    why: A sledge that stops in a stall band never starts again.
    remedy: Lower VARIETY or MEAN_GRADE.
  no_creases:
    formula: creases == 0
    why: A sudden change of grade throws the sledge.
    remedy: Raise BLEND.
