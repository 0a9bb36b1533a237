# The escape slide. Edit here or in the editor: each sees the other's changes.

pump:
  running: true     # Feeds the lip's own velocity into the pressure
  filtered: true    # Through two poles, which drive the slow mode and damp the rails' fast one
  cut_off: 1.6      # Of each pole [Hz]
  strength: 120.0   # On a node of the bed, at full gain [N·s/m]
  full_swing: 0.25  # The gain falls to 0 as the lip's amplitude squared nears this [m²]

shove:
  least_speed: 2.8  # Each rider is given a speed between this and the most [m/s]
  most_speed: 3.6   # Of a shove [m/s]
  height: 1.0       # Where it lands, as a share of the rider's height
  first: 2.0        # When the first is due [s]
  interval: 1.0     # From one until the next is due [s]
  timed: true       # A shove that is due waits for the lip's phase, for up to 3 s
  phase: 255.0      # 0 is the lip rising through its middle, and 90 its top [°]
  phase_step: 0.0   # Added to that for each rider, which sweeps the breath [°]

riders:
  cast: nine                # One of each kind, the 21 of the delegation, twelve balls, or one alone
  collapse: 0.09            # From first touching the slide until the rigidity is 0 [s]
  pose_compliance: 0.00002  # Of the springs that hold a pose, at a rigidity of 1 [m/N]
  hard_grip: 0.6            # Multiplies the friction of the three rigid riders
  hat_grip: 60.0            # The pull that takes the general's hat off [N]
  heap_gap: 0.25            # A rider that rests this near another is on the heap [m]

lattice:
  stepped: true              # Off, it stands still while the riders and the clock go on
  live_normal: false         # Pressure follows the moving surface and its area, not the rest normal
  node_mass: 20.0            # Stiffness and pressure stay as they are when it changes [kg]
  pressure: 180.0            # On a node of the bed [N]
  rail_area: 4.0             # Multiplies the pressure on a node of a rail
  drag: 1.3                  # On every node [1/s]
  bed_stiffness: 30000.0     # Of the bed's lengthwise links [N/m]
  rail_stiffness: 40000.0    # Of the rails' lengthwise links [N/m]
  short_by: 0.1              # How much lengthwise links are too short, which draws them taut [m/m]
  across_stiffness: 240.0    # Of the links across [N/m]
  diagonal_stiffness: 120.0  # Of the diagonal links [N/m]
  bed_tether: 560.0          # Holds a node of the bed to its rest pose, along the normal [N/m]
  rail_tether: 4800.0        # The same for a node of a rail [N/m]
  plane_tether: 4800.0       # Holds any node to its rest pose, in the plane [N/m]
  first_swing: 0.3           # How far the bed bulges at the start [m]

world:
  gravity: 11.0         # On the riders and the lattice [m/s²]
  slide_bounce: 0.5     # Restitution, against the surface's own velocity
  slide_friction: 0.15  # Of the slide and its run-out
  tarmac_bounce: 0.3    # Restitution of the tarmac, the limousine and other riders
  tarmac_friction: 0.6  # Of the same
  least_bounce: 1.0     # A slower impact does not bounce [m/s]
  door_drop: 1.0        # From the sill to the top of the slide [m]
  run_out_radius: 5.0   # Of the stiff curve at the foot of the slide [m]
  run_out_rise: -10.0   # The slope at which it ends; at −35 there is none [°]
  limousine: 17.0       # From the door to its near side [m]

solver:
  substeps: 720       # Rounded to a whole number in each frame [1/s]
  sleeping: true      # A rider that has settled is skipped until something hits it
  bounding_box: true  # Particles outside the slide's box never search it
