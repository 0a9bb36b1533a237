#include "sim/ground/parameters.h"

namespace shakedown::ground {

Parameters bindParameters(Binder& b) {
    Parameters p{terrain::bindBakeRules(b), places::bindFloorRules(b)};
    b.number(p.spawn.delay, "spawn.delay", 1.5, {{0, 1000}, {0, 20}, 0.1, "s"},
             "Time that the ground takes to load; until then, only the backstop holds the car");
    b.toggle(p.spawn.never, "spawn.never", false, "Makes the ground never finish loading");
    b.toggle(p.spawn.wait, "spawn.wait", true,
             "Holds the car without gravity until the ground has loaded, and then puts it at its start");
    b.number(p.spawn.timeOut, "spawn.time_out", 15, {{0, 1000}, {0, 30}, 0.5, "s"},
             "Longest wait for the ground; after it, the car is released even with no ground");
    b.number(p.spawn.height, "spawn.height", 0.1, {{0, 1000}, {0, 25}, 0.1, "m"},
             "Height above the ground at which the car starts");
    p.gap = gap::bindRules(b);
    p.car = car::bindParameters(b, 1245);
    p.driver = driving::bindDriver(b, 40);
    p.view = places::bindView(b);
    return p;
}

} // namespace shakedown::ground
