# The soapbox race. Edit here or in the editor: each sees the other's changes.
# Grades are rise over run, and negative is downhill.

road:
  grade_ceiling: -0.02        # No generated grade is above this; negative is downhill [m/m]
  crest_height: 0.115         # Grade added at the centre of each of the three crests [m/m]
  crest_width: 46.0           # A crest reaches 1.6 of these either way [m]
  crest_offset: 71.2          # Moves the crests along the road [m]
  taper_crests: false         # Fades each crest to nothing at its edges, so that it leaves no crease
  length: 3695.0              # Of the generated road, on the level [m]
  # Where the knots of the base grade are [m]
  base_distances: [0, 884.5, 958, 1031.5, 1771.5, 1845, 1918, 2658, 2731.5, 2805, 3695]
  # The base grade at each knot; linear between them [m/m]
  base_grades: [-0.055, -0.1079, -0.1091, -0.1081, -0.1039, -0.1057, -0.1088, -0.0936, -0.087, -0.0796, -0.07]
  hairpin_radius: 9.0         # Of the hairpin before each crest [m]
  width: 8.0                  # Of the tarmac, unless a road file gives its edges [m]
  verge: 3.0                  # Grass between the tarmac and the fence [m]
  smoothing: 20.0             # A road file's heights are averaged over this length [m]
  reverse: false              # Drives a road file from its end to its start
  least_crease: 0.02          # A jump in grade of this much is reported as a crease [m/m]

cart:
  gravity: 9.81               # Pulls a cart down slopes, and back onto the road [m/s²]
  gravity_gain: 3.4           # Exaggerates the pull of slopes
  rolling: 0.14               # Rolling resistance on tarmac [m/s²]
  grass_rolling: 3.0          # Multiplies rolling resistance on grass
  drag: 0.0052                # Air drag is this times the square of speed [1/m]
  scrub: 1.2                  # Speed lost in a turn at the limit of grip [m/s²]
  brake: 15.0                 # The only pedal [m/s²]
  air_brake: 0.15             # Share of the brake that works in the air
  grip: 22.0                  # The most sideways acceleration on tarmac [m/s²]
  grass_grip: 0.7             # Share of that grip left on grass
  turning_radius: 3.5         # At full lock and low speed [m]
  steer_response: 0.1         # How long the wheels lag the steering [s]

start:
  distance: 0.0               # Where along the road both carts start [m]
  speed: 6.0                  # The push that both carts start with [m/s]

crash:
  landing_speed: 12.0         # Landing harder than this is a crash, as is hitting the fence [m/s]
  delay: 1.5                  # From a crash to the respawn [s]
  respawn_speed: 8.0          # The only speed that a cart is ever given back [m/s]
  crates_lost: 1              # Crates that a crash takes away

crates:
  # What each crate adds, in the order they are taken [m/s²]
  thrust: [0.45, 0.6, 0.8, 0.95, 1.15, 1.35, 1.6]
  rate: 0.35                  # Crates that fall while the gauge is full [1/s]
  drop_ahead: 90.0            # How far ahead of the cart they fall [m]
  reach: 1.3                  # A cart that passes this close takes one [m]

gauge:
  empty_speed: 5.0            # The risk gauge falls to its floor at this speed [m/s]
  full_speed: 36.0            # The risk gauge fills at this speed [m/s]
  response: 2.0               # How long the gauge lags the speed [s]
  floor_per_crate: 0.08       # Each crate held raises the gauge's floor by this

driver:
  line: crates                # What the scripted driver steers for: crates or centre
  top_speed: 60.0             # The scripted driver brakes above this [m/s]
  cornering: 0.45             # Share of the grip that the scripted driver plans to use
  braking: 0.75               # Share of the brake that both drivers plan to use

rival:
  drag: 0.0015                # Less than the player's, as the rival takes no crates [1/m]
  cornering: 0.5              # Share of the grip that the rival plans to use
  catch_up: 2.4               # The most thrust it gets when behind [m/s²]
  mercy: 1.9                  # The most it is held back when ahead [m/s²]
  band_gap: 40.0              # The gap at which the rubber band is at full stretch [m]
  mercy_fade_speed: 14.0      # Below this, mercy fades in proportion to speed; 0 never fades [m/s]
