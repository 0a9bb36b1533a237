title: A game in C++
game: {command: [./bounce]}
seconds: 8

probe:
  - {at: 6, action: kick}

metrics:
  first_rebound: max(landing.rebound)

checks:
  stays_on_the_floor: height >= 0
