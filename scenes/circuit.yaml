title: The circuit
note: >-
  A 4 km circuit, sealed. Choose the preset unsealed, press Launch and click a red line; or drop your own track here.
simulation: circuit
tuning: ../tuning/circuit.yaml
seconds: 130

# With no `mesh`, the circuit is generated, and has a start of its own.
roles:
  road: asphalt|kerb
  outside: terrain
  barrier: rail|tyres
  fence: fence
  garage: garage

values:
  seal.apply: true

presets:
  unsealed: {seal.apply: false}

metrics:
  top_speed: max(speed)
  laps_driven: max(laps)

plots:
  - [speed]
  - [height]
  - [pitch, roll]

checks:
  no_leaks:
    formula: leaks == 0
    why: A car can drive off the track, into the void or into a garage.
    remedy: Close each leak in the mesh, or switch on seal.apply.
  no_traps:
    formula: traps == 0
    why: A car can drop into a place that it cannot leave.
    remedy: Give each trap a way out, or switch on seal.apply.
  walls_face_the_track:
    formula: backward_walls == 0
    why: Some engines let a car through the back of a triangle.
    remedy: Flip those faces, or switch on seal.apply.
  net_never_fires:
    formula: net_firings == 0
    why: The safety net had to put the car back, which ordinary driving should never need.
    remedy: Click a firing to see how the car got there.
