#include "sim/ground/parameters.h"

#include "analysis/terrain/place_source.h"
#include "core/base/limits.h"

namespace shakedown::ground {

Parameters bindParameters(Binder& b) {
    Parameters p{terrain::bindBakeRules(b)};
    b.choice(p.floor.use, "floor.use", {"auto", "baked", "top", "backstop"},
             "What the car is on; auto is the game's own floor, or else the baked one");
    b.number(p.floor.shift, "floor.shift", 0, {{-1000, 1000}, {-0.3, 0.3}, 0.01, "m"},
             "Raises that floor, to see that the check notices");
    b.choice(p.floor.backstopFrom, "floor.backstop_from", {"lowest", "spawn"},
             "The ground that the backstop's height is set from");
    b.number(p.floor.backstopBelow, "floor.backstop_below", 0.05, {{0, 1000}, {0, 3}, 0.05, "m"}, "Under that ground");
    b.number(p.spawn.delay, "spawn.delay", 1.5, {{0, 1000}, {0, 20}, 0.1, "s"},
             "Until the ground arrives; before that there is only the backstop");
    b.toggle(p.spawn.never, "spawn.never", false, "The ground never arrives");
    b.toggle(p.spawn.wait, "spawn.wait", true,
             "Gravity is off until it does, and the car is then set on its starting pose");
    b.number(p.spawn.timeOut, "spawn.time_out", 15, {{0, 1000}, {0, 30}, 0.5, "s"},
             "A ground that has not come by then counts as landed");
    b.number(p.spawn.height, "spawn.height", 0.1, {{0, 1000}, {0, 25}, 0.1, "m"},
             "Of the starting pose, over the ground");
    p.gap = gap::bindRules(b);
    p.car = car::bindParameters(b, 1245);
    p.driver = driving::bindDriver(b, 40);
    b.integer(p.shownPlace, terrain::shownPlaceKey, 1, {{1, limits::places}, {1, 10}, 1},
              "The number of the place that is drawn, plotted and exported");
    b.numbers(p.section, terrain::sectionKey, {}, {},
              "Two points on the level, as four numbers; if empty, it runs through the spawn");
    b.number(p.sectionWidth, "view.section_width", 0.4, {{0.01, 50}, {0.1, 4}, 0.1, "m"},
             "Of the strip of points in it; it widens for a sparse capture");
    return p;
}

} // namespace shakedown::ground
