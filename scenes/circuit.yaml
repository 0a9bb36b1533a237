title: The circuit
note: >-
  A 4 km circuit, sealed. Choose the preset unsealed and click a leak, or drop a track of your own on the window.
simulation: circuit
tuning: ../tuning/circuit.yaml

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
