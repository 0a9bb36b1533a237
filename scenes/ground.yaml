title: The ground
note: >-
  Ten scanned towns, and a car on each. In the preset no-wait it falls before its ground has loaded, and ends
  under the road. Click a place, and drag spawn.height.
simulation: ground
tuning: ../tuning/ground.yaml
seconds: 45

# Each is generated from its seed. A place of your own has `capture: FILE` instead.
places:
  Ashby: {town: 1}
  Brook End: {town: 2}
  Coldwell: {town: 3}
  Dunmore: {town: 4}
  East Quay: {town: 5}
  Fairhill: {town: 6}
  Glenside: {town: 7}
  Highgate: {town: 8}
  Ivy Bank: {town: 9}
  Jetty Flats: {town: 10}

presets:
  no-wait: {spawn.wait: false}
  spawn-high: {spawn.wait: false, spawn.height: 20}
  never-arrives: {spawn.never: true}
  rooftops: {floor.use: top}
  backstop-only: {floor.use: backstop, floor.backstop_from: spawn}
  shifted: {floor.shift: 0.1}

metrics:
  landing_speed: max(place.landing_speed)
  share_on_capture: mean(place.on_capture)
  share_over_half_g: mean(place.over_half_g)
  roughness: max(place.roughness)

checks:
  on_the_road:
    formula: place.result == "on the road"
    why: A car does not rest on the road that the player sees.
    remedy: Each such place is listed below, with its cause.
  stays_on_the_capture:
    formula: place.on_capture >= 0.9
    why: Along the route, the floor parts from the road that the player sees.
    remedy: Use the baked ground, and wait for it.
  no_steps:
    formula: place.step < 0.2
    why: The floor jumps along the route, as it does where it follows a tree, a roof or a stray point.
    remedy: Use the baked ground, which has those taken off.
  soft_landing:
    formula: place.landing_speed < 3
    why: The car falls at spawn. Height buys little time, as a fall's length grows with the square of it.
    remedy: Switch on spawn.wait, and spawn just over the ground.

plots:
  - [gap.front_left, gap.front_right, gap.rear_left, gap.rear_right]
  - [accel.vertical]
views: {table: place}
