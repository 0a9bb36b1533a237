title: The hill
note: >-
  A soapbox race with no accelerator. On a crest that climbs, a cart that stops never starts again. Choose the
  preset uncapped to see those red bands, and drag grade_ceiling down until they go.
simulation: hill
tuning: ../tuning/hill.yaml
seconds: 240
rate: 120

presets:
  # With no ceiling, the crests climb.
  uncapped: {road.grade_ceiling: 1}
  # Mercy that does not fade parks the rival. A slow player lets it get far enough ahead.
  hard-mercy: {rival.mercy_fade_speed: 0, driver.top_speed: 18}
  # Crests that fade out at their edges leave no creases.
  tapered: {road.taper_crests: true}

channels:
  kmh: {formula: speed * 3.6, unit: km/h}

metrics:
  finish_time: first_time(state == "finished")
  top_speed: max(kmh)
  racing_speed: median(speed)
  air_time: total(airborne)
  crates_taken: max(crates)
  crashes: max(crash_count)
  steepest_climb: max(grade)

checks:
  no_stall_bands:
    formula: stall_bands == 0
    why: A cart that stops in a stall band never starts again.
    remedy: Lower road.grade_ceiling until the road descends enough everywhere.
  no_stall_on_grass:
    formula: stall_length_grass == 0
    why: Grass triples rolling resistance, so a cart that stops on the verge needs a steeper road to start.
    remedy: Lower road.grade_ceiling below the threshold for grass.
  rival_never_parks:
    formula: held(rival.speed == 0 and rival.state == "racing") < 2
    why: >-
      The rival is at rest with no crash. Where the road descends only gently, the rubber band's mercy and
      rolling resistance together outweigh gravity.
    remedy: Raise rival.mercy_fade_speed, so that mercy fades as the rival slows.
  keeps_air_time:
    formula: air_time > 0.3 or road.taper_crests
    why: The jumps off the crests are part of the fun, and a ceiling must not flatten them away.
    remedy: Raise road.grade_ceiling or road.crest_height.

plots:
  - [speed, rival.speed]
  - [accel.gravity, accel.thrust, accel.drag, accel.brake]

sweeps:
  ceiling: {vary: {road.grade_ceiling: '-0.06:0.06:25'}, seeds: 8, metric: stall_length_grass}
  resistance: {vary: {cart.rolling: '0.04:0.3:14', cart.drag: '0.001:0.02:12:log'}, metric: racing_speed}
  every-seed: {seeds: 1000, metric: steepest_climb}
