title: The slide
note: >-
  An escape slide that breathes, and nine who go down it. Press Play and shove them yourself, or choose a
  preset and see which check catches it.
simulation: slide
tuning: ../tuning/slide.yaml
seconds: 30
rate: 60

presets:
  empty: {riders.cast: none}
  delegation: {riders.cast: delegation, shove.timed: false, shove.interval: 0.6, shove.least_speed: 2.2, shove.most_speed: 2.8}
  # Twelve balls, each 30° later in the breath than the last. Sort the rides by launch.
  timing: {riders.cast: balls, shove.first: 8, shove.phase_step: 30, world.door_drop: 0.3, shove.least_speed: 3, shove.most_speed: 3}
  frozen: {lattice.stepped: false, shove.timed: false, shove.interval: 1.25}
  unfiltered: {pump.filtered: false, riders.cast: none}
  live-normal: {lattice.live_normal: true}
  thrown: {world.gravity: 19.5, shove.least_speed: 9, shove.most_speed: 9}

moving: [lip.displacement]

metrics:
  # By the velocity, since a shiver can ride on the slow breath without ever crossing the middle.
  lip_period: period(lip.velocity, time >= last(time) - 10)
  lip_travel: peak_to_peak(lip.displacement, time >= last(time) - 10)
  shortest_ride: min(ride.duration)
  longest_ride: max(ride.duration)
  fewest_turns: min(ride.turns)
  mean_launch: mean(ride.launch)
  mean_range: mean(ride.range)
  best_combo: max(heap.combo)

# Where there is no period, or a ride is not over yet, `otherwise` leaves it to the check that is about that.
checks:
  keeps_breathing:
    formula: lip_travel > 0.2
    why: The lip has all but stopped, so timing a shove is worth nothing.
    remedy: Switch on lattice.stepped and pump.running, or raise pump.strength.
  breathes_slowly:
    formula: lip_travel <= 0.2 or otherwise(lip_period, 1) > 0.8
    why: The pump feeds the rails' fast mode and not the slow one, so the slide shivers.
    remedy: Switch on pump.filtered, or lower pump.cut_off.
  holds_its_shape:
    formula: lattice.folded_cells == 0
    why: The lattice has folded over itself. Pressure along the live normal does that, as it feeds any bulge.
    remedy: Switch off lattice.live_normal.
  rides_can_be_seen:
    formula: otherwise(ride.duration, 1) >= 1
    why: The rider is thrown past most of the slide, so the ride is over before anyone sees it.
    remedy: Lower shove.most_speed or world.gravity.
  rides_end:
    formula: otherwise(ride.duration, last(time) - ride.time - 1) <= 2.5
    why: A rider is slow or stuck on the slide.
    remedy: Lower world.slide_friction or world.run_out_rise.
  nobody_passes_through:
    formula: last(passed_through) == 0
    why: A particle crossed the lane or the tarmac between two substeps.
    remedy: Raise solver.substeps.

plots:
  - [lip.displacement]
  - [latest.speed]

views:
  xy: [lip.displacement, lip.velocity]
  spectrum: lip.displacement
  table: ride

sweeps:
  # What timing is worth: every ball is shoved at the same phase.
  phase: {vary: {preset: timing, shove.phase_step: 0, shove.phase: '0:345:24'}, metric: mean_launch}

fits:
  breath:
    vary: {lattice.node_mass: '10:40', pump.full_swing: '0.05:0.6'}
    target: {lip_period: 1.24, lip_travel: 0.66}
