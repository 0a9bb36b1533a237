// Exported by Shakedown. Change the tuning file and export again; edits here are lost.

export const tuning = {
  road: {
    /** No generated grade is above this; negative is downhill [m/m] */
    grade_ceiling: -0.02,
    /** Grade added at the centre of each of the three crests [m/m] */
    crest_height: 0.115,
    /** A crest reaches 1.6 of these either way [m] */
    crest_width: 46,
    /** Moves the crests along the road [m] */
    crest_offset: 71.2,
    /** Fades each crest to nothing at its edges, so that it leaves no crease */
    taper_crests: false,
    /** Of the generated road, on the level [m] */
    length: 3695,
    /** Where the knots of the base grade are [m] */
    base_distances: [0, 884.5, 958, 1031.5, 1771.5, 1845, 1918, 2658, 2731.5, 2805, 3695],
    /** The base grade at each knot; linear between them [m/m] */
    base_grades: [-0.055, -0.1079, -0.1091, -0.1081, -0.1039, -0.1057, -0.1088, -0.0936, -0.087, -0.0796, -0.07],
    /** Of the hairpin before each crest [m] */
    hairpin_radius: 9,
    /** Of the tarmac, unless a road file gives its edges [m] */
    width: 8,
    /** Grass between the tarmac and the fence [m] */
    verge: 3,
    /** A road file's heights are averaged over this length [m] */
    smoothing: 20,
    /** Drives a road file from its end to its start */
    reverse: false,
    /** A jump in grade of this much is reported as a crease [m/m] */
    least_crease: 0.02,
  },
  cart: {
    /** Pulls a cart down slopes, and back onto the road [m/s²] */
    gravity: 9.81,
    /** Exaggerates the pull of slopes */
    gravity_gain: 3.4,
    /** Rolling resistance on tarmac [m/s²] */
    rolling: 0.14,
    /** Multiplies rolling resistance on grass */
    grass_rolling: 3,
    /** Air drag is this times the square of speed [1/m] */
    drag: 0.0052,
    /** Speed lost in a turn at the limit of grip [m/s²] */
    scrub: 1.2,
    /** The only pedal [m/s²] */
    brake: 15,
    /** Share of the brake that works in the air */
    air_brake: 0.15,
    /** The most sideways acceleration on tarmac [m/s²] */
    grip: 22,
    /** Share of that grip left on grass */
    grass_grip: 0.7,
    /** At full lock and low speed [m] */
    turning_radius: 3.5,
    /** The fastest that it turns; less is easier on a keyboard [rad/s] */
    turn_rate: 1.4,
    /** How long the wheels lag the steering [s] */
    steer_response: 0.1,
  },
  start: {
    /** Where along the road both carts start [m] */
    distance: 0,
    /** The push that both carts start with [m/s] */
    speed: 6,
  },
  crash: {
    /** Landing harder than this is a crash, as is hitting the fence [m/s] */
    landing_speed: 12,
    /** From a crash to the respawn [s] */
    delay: 1.5,
    /** The only speed that a cart is ever given back [m/s] */
    respawn_speed: 8,
    /** Crates that a crash takes away */
    crates_lost: 1,
  },
  crates: {
    /** What each crate adds, in the order they are taken [m/s²] */
    thrust: [0.45, 0.6, 0.8, 0.95, 1.15, 1.35, 1.6],
    /** Crates that fall while the gauge is full [1/s] */
    rate: 0.35,
    /** How far ahead of the cart they fall [m] */
    drop_ahead: 90,
    /** A cart that passes this close takes one [m] */
    reach: 1.3,
  },
  gauge: {
    /** The risk gauge falls to its floor at this speed [m/s] */
    empty_speed: 5,
    /** The risk gauge fills at this speed [m/s] */
    full_speed: 36,
    /** How long the gauge lags the speed [s] */
    response: 2,
    /** Each crate held raises the gauge's floor by this */
    floor_per_crate: 0.08,
  },
  driver: {
    /** What the scripted driver steers for: crates or centre */
    line: "crates",
    /** The scripted driver brakes above this [m/s] */
    top_speed: 60,
    /** Share of the grip that the scripted driver plans to use */
    cornering: 0.45,
    /** Share of the brake that both drivers plan to use */
    braking: 0.75,
  },
  rival: {
    /** Less than the player's, as the rival takes no crates [1/m] */
    drag: 0.0015,
    /** Share of the grip that the rival plans to use */
    cornering: 0.5,
    /** The most thrust it gets when behind [m/s²] */
    catch_up: 2.4,
    /** The most it is held back when ahead [m/s²] */
    mercy: 1.9,
    /** The gap at which the rubber band is at full stretch [m] */
    band_gap: 40,
    /** Below this, mercy fades in proportion to speed; 0 never fades [m/s] */
    mercy_fade_speed: 14,
  },
} as const;

export type Tuning = typeof tuning;
