title: Rides that are too short
game: game.ts
tuning: game.ts
seconds: 20

presets:
  mended: {SHOVE.least: 1.5, SHOVE.most: 3.5}

metrics:
  shortest_ride: min(ride.duration)

checks:
  rides_can_be_seen:
    formula: ride.duration >= 1
    why: The ride is over before anyone sees it.
    remedy: Lower SHOVE.most.

views:
  table: ride
