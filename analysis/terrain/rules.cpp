#include "analysis/terrain/rules.h"

namespace shakedown::terrain {

BakeRules bindBakeRules(Binder& b) {
    BakeRules r;
    b.number(r.cell, "bake.cell", 0, {{0, 100}, {0, 2}, 0.25, "m"},
             "Of the floor. 0 chooses by the points' spacing, and 0.5 at the least");
    b.number(r.widest, "bake.widest", 36, {{0, 100}, {0, 60}, 2, "m"}, "The widest thing that is taken off the ground");
    b.number(r.slope, "bake.slope", 0.15, {{0.01, 5}, {0.05, 0.6}, 0.01},
             "A thing is no ground if it rises by this much of half its width");
    b.number(r.join, "bake.join", 0.15, {{0, 2}, {0, 0.4}, 0.01, "m"},
             "What goes on from the ground this smoothly is ground after all");
    b.number(r.strayDepth, "bake.stray_depth", 1, {{0.1, 1000}, {0.3, 5}, 0.1, "m"},
             "A point this far under nearly all the ground about it is a stray");
    b.number(r.band, "bake.band", 0.5, {{0.02, 5}, {0.1, 1}, 0.05, "m"},
             "Points this near the ground are ground. It narrows where they are under 1 m apart");
    b.number(r.smoothing, "bake.smoothing", 0.03, {{0, 1}, {0, 0.15}, 0.005, "m"},
             "Smaller bumps are noise, and larger ones are kerbs");
    b.number(r.fill, "bake.fill", 20, {{0, 100}, {0, 60}, 1, "m"},
             "The widest bay in the scan's edge that gets a floor");
    return r;
}

} // namespace shakedown::terrain
