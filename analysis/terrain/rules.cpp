#include "analysis/terrain/rules.h"

namespace shakedown::terrain {

BakeRules bindBakeRules(Binder& b) {
    BakeRules r;
    b.number(r.cell, "bake.cell", 0, {{0, 100}, {0, 2}, 0.25, "m"},
             "Cell size of the baked floor. 0 chooses a size from the point spacing, at least 0.5");
    b.number(r.widest, "bake.widest", 36, {{0, 100}, {0, 60}, 2, "m"},
             "Width of the widest object, such as a house, that baking removes from the ground");
    b.number(r.slope, "bake.slope", 0.15, {{0.01, 5}, {0.05, 0.6}, 0.01},
             "Steepest slope that still counts as ground, as rise over run");
    b.number(r.join, "bake.join", 0.15, {{0, 2}, {0, 0.4}, 0.01, "m"},
             "Largest step in height between the ground and a surface beside it, such as a bridge, for that surface to "
             "count as ground too");
    b.number(r.strayDepth, "bake.stray_depth", 1, {{0.1, 1000}, {0.3, 5}, 0.1, "m"},
             "A point this far below nearly all the ground around it is ignored as noise");
    b.number(r.band, "bake.band", 0.5, {{0.02, 5}, {0.1, 1}, 0.05, "m"},
             "Scan points this close above or below the estimated ground count as ground. Baking automatically uses "
             "less for dense scans, and more on slopes");
    b.number(r.smoothing, "bake.smoothing", 0.03, {{0, 1}, {0, 0.15}, 0.005, "m"},
             "Bumps lower than this are smoothed as noise. Higher bumps, such as kerbs, are kept");
    b.number(r.fill, "bake.fill", 20, {{0, 100}, {0, 60}, 1, "m"},
             "Widest notch in the edge of the scan that is filled with floor");
    return r;
}

} // namespace shakedown::terrain
