title: An arcade car in a leaky yard
game: game.ts
tuning: ../arcade_car.ts
mesh: yard.obj
start: [0, 0, 0]
seconds: 20
rate: 60

roles:
  road: concrete
  outside: field

presets:
  mended: {seal.apply: true, SWEPT: true}

checks:
  no_leaks:
    formula: leaks == 0
    why: The car can drive out of the yard.
    remedy: Close the gap in the mesh, or switch on seal.apply.
