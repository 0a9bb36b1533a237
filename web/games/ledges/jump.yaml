title: Ledges
page: index.html
seconds: 3
probe:
  - {at: 1, for: 0.1, keys: [Space]}
metrics:
  jump: first(player.y) - min(player.y)
checks:
  reaches_the_high_ledge: jump > 130
presets:
  mended: {JUMP_SPEED: 700}
