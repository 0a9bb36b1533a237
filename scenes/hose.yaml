title: The hose
note: >-
  A loose fuel nozzle whose thrust is the price. Choose the preset both-bugs, and the findings say why it
  stays down. Then switch on each fix.
simulation: hose
tuning: ../tuning/hose.yaml
rate: 120

# The measurement: let go 0.9 m up and 2.2 m out, drop the first second, and average the next eight.
seconds: 9
warm_up: 1
probe:
  - at: 0
    force: {state: wild, grip.x: 2.2, grip.height: 0.9}
  - preset: no-sheet
    at: 2
    hold: {state: held, grip.x: 1.4, grip.height: 0.34, grip.z: 1, facing.pitch: -90}

presets:
  both-bugs: {fix.direction: false, fix.mass: false}
  mass-fix-only: {fix.direction: false}
  direction-fix-only: {fix.mass: false}
  # The probe's second step aims the nozzle at the ground.
  no-sheet: {spray.sheet: false}

metrics:
  mean_tip_height: mean(tip.height, state == "wild")
  share_above_1m: share(tip.height > 1, state == "wild")
  most_drops: max(drops.live)
  longest_reach: max(jet.reach)
  total_gallons: last(gallons)
  total_bill: last(bill)

checks:
  push_swings_the_hose:
    formula: push_across_share >= 0.1
    why: The push lies along the constraint that undoes it, so no amount of thrust lifts the nozzle.
    remedy: Switch on fix.direction.
  nozzle_outweighs_its_hose:
    formula: sustained_mass <= 6
    why: Along the hose, the tip weighs as much as the whole rope, so most of its thrust goes to the rope.
    remedy: Switch on fix.mass.
  fuel_is_seen:
    formula: unseen_share < 0.1
    why: The meter runs while the drops die before anyone sees them.
    remedy: See the finding on unseen fuel.
  hose_keeps_its_length:
    formula: residual < 0.05
    why: The solver does not converge, so the hose stretches like rubber.
    remedy: Raise the scene's rate, or solver.passes.

plots:
  - [tip.height, grip.height]
  - [push.along, push.across]
  - [push.removed]

sweeps:
  price:
    vary: {pump.price: [2.5, 3.09, 3.8, 4.5, 5.2, 5.94, 6.6, 7.2, 7.87], preset: [none, direction-fix-only, both-bugs]}
    seeds: 12
    metric: mean_tip_height

fits:
  two-metres: {vary: {nozzle.most_thrust: '10:120'}, target: {mean_tip_height: 2~2%}, seeds: 24}
