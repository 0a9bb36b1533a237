# The rules of the containment audit. Edit here or in the editor: each sees the other's changes.

reach:
  car_width: 2.0     # A narrower gap holds the car [m]
  slope: 60.0        # The steepest ground that it climbs [°]
  step: 0.85         # A face this high, with ground on top, is a step and no wall [m]
  drop: 12.0         # A longer fall counts as the void [m]
  clear_from: 0.25   # Over the ground; it drives over what is lower [m]
  clear_to: 1.5      # Over the ground; it drives under what is higher [m]
  narrow_width: 0.5  # What a car this narrow can reach is allowed too [m]
  least_trap: 1.0    # Of room for the car's centre; a smaller pit is no trap [m²]
  cell: 1.0          # Of the grid. Keep it to half the car's width, or gaps are missed [m]

seal:
  apply: false       # Seals the mesh in memory, and audits the sealed file in its place
  tolerance: 0.25    # How far the ribbon may stray from the outline [m]
  spacing: 0.6       # From a wall to the second one behind it [m]
  depth: 0.8         # Of the ribbon, under the lowest ground near [m]
  height: 7.0        # Of the ribbon, over the highest ground near [m]
  fence_rise: 4.5    # Of the wall behind a fence, over that fence [m]
  barrier_rise: 2.2  # Added to tyre walls and rails, which are ramps as drawn [m]

net:
  out_for: 0.4      # Outside the allowed region, until the net fires [s]
  under_by: 3.0     # Below the ground [m]
  under_for: 0.25   # That far below, until it fires [s]
  perched_by: 1.4   # Above the ground, still, with at most one wheel down [m]
  perched_for: 2.0  # Perched, until it fires [s]
