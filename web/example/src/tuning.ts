// Exported by Shakedown. Change the tuning file and export again; edits here are lost.

export const tuning = {
  road: {
    /** Upper limit on the grade of the generated road; negative is downhill [m/m] */
    grade_ceiling: -0.02,
    /** Grade added at the centre of each of the road's three crests [m/m] */
    crest_height: 0.115,
    /** Sets the length of each crest along the road. The whole crest is 3.2 times this long [m] */
    crest_width: 46,
    /** Distance by which all three crests are moved along the road [m] */
    crest_offset: 71.2,
    /** Fades each crest out at its edges, so that the grade has no sudden jump there */
    taper_crests: false,
    /** Horizontal length of the generated road [m] */
    length: 3695,
    /** Distances along the road at which road.base_grades sets the grade [m] */
    base_distances: [0, 884.5, 958, 1031.5, 1771.5, 1845, 1918, 2658, 2731.5, 2805, 3695],
    /** Grade at each of road.base_distances, before crests are added; linear in between [m/m] */
    base_grades: [-0.055, -0.1079, -0.1091, -0.1081, -0.1039, -0.1057, -0.1088, -0.0936, -0.087, -0.0796, -0.07],
    /** Radius of the hairpin bend before each crest [m] */
    hairpin_radius: 9,
    /** Width of the tarmac, unless a road file gives its edges [m] */
    width: 8,
    /** Width of the grass between the tarmac and the fence [m] */
    verge: 3,
    /** Length of road over which a road file's heights are averaged [m] */
    smoothing: 20,
    /** Reverses a road file, so that the carts go from its end to its start */
    reverse: false,
    /** Smallest sudden change of grade that is reported as a crease [m/m] */
    least_crease: 0.02,
  },
  cart: {
    /** Gravity, which pulls a cart down slopes and back onto the road after a jump [m/s²] */
    gravity: 9.81,
    /** Multiplies the pull of gravity along slopes, but not in the air */
    gravity_gain: 3.4,
    /** Deceleration from rolling resistance on tarmac [m/s²] */
    rolling: 0.14,
    /** Multiplies rolling resistance on grass */
    grass_rolling: 3,
    /** Air drag of the player's cart: the deceleration is this times speed squared [1/m] */
    drag: 0.0052,
    /** Deceleration from tyre slip in a turn at the limit of grip [m/s²] */
    scrub: 1.2,
    /** Deceleration at full brake [m/s²] */
    brake: 15,
    /** Fraction of the braking that still works in the air */
    air_brake: 0.15,
    /** Highest sideways acceleration that the tyres can give on tarmac [m/s²] */
    grip: 22,
    /** Fraction of the tyres' grip that is left on grass */
    grass_grip: 0.7,
    /** Turning radius at full steering and low speed [m] */
    turning_radius: 3.5,
    /** Fastest that a cart can turn; a lower rate is easier to steer with a keyboard [rad/s] */
    turn_rate: 1.4,
    /** Time by which the wheels lag behind the steering input [s] */
    steer_response: 0.1,
  },
  start: {
    /** Distance along the road at which both carts start [m] */
    distance: 0,
    /** Speed at which both carts start [m/s] */
    speed: 6,
  },
  crash: {
    /** A cart crashes if it lands with a vertical impact speed above this [m/s] */
    landing_speed: 12,
    /** Time from a crash to the respawn [s] */
    delay: 1.5,
    /** Speed of a cart when it respawns after a crash [m/s] */
    respawn_speed: 8,
    /** Number of crates that the player loses in a crash */
    crates_lost: 1,
  },
  crates: {
    /** Acceleration that each crate adds, in the order that the crates are collected [m/s²] */
    thrust: [0.45, 0.6, 0.8, 0.95, 1.15, 1.35, 1.6],
    /** How often crates drop while the risk gauge is full; slower as the gauge empties [1/s] */
    rate: 0.35,
    /** Average distance ahead of the player at which a crate drops [m] */
    drop_ahead: 90,
    /** The player collects a crate by passing within this distance of it [m] */
    reach: 1.3,
  },
  gauge: {
    /** Speed at or below which the risk gauge falls to its minimum [m/s] */
    empty_speed: 5,
    /** Speed at or above which the risk gauge fills, so that crates drop most often [m/s] */
    full_speed: 36,
    /** Time by which the risk gauge lags behind the player's speed [s] */
    response: 2,
    /** Amount by which each crate held raises the risk gauge's minimum */
    floor_per_crate: 0.08,
  },
  driver: {
    /** What the scripted driver steers towards: crates or centre */
    line: "crates",
    /** Speed above which the scripted driver brakes [m/s] */
    top_speed: 60,
    /** Fraction of the tyres' grip that the scripted driver plans to use in bends */
    cornering: 0.45,
    /** Fraction of full braking that the scripted driver and the rival plan to use */
    braking: 0.75,
  },
  rival: {
    /** Air drag of the rival's cart: the deceleration is this times speed squared [1/m] */
    drag: 0.0015,
    /** Fraction of the tyres' grip that the rival plans to use in bends */
    cornering: 0.5,
    /** Highest acceleration that rubber-banding gives the rival when it is behind [m/s²] */
    catch_up: 2.4,
    /** Highest deceleration that rubber-banding gives the rival when it is ahead [m/s²] */
    mercy: 1.9,
    /** Gap between the two carts at which rubber-banding reaches full strength [m] */
    band_gap: 40,
    /** Below this speed, rival.mercy weakens as the rival slows; 0 turns the fade off [m/s] */
    mercy_fade_speed: 14,
  },
} as const;

export type Tuning = typeof tuning;
