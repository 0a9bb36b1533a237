#pragma once

#include "analysis/driving/driver.h"
#include "analysis/places/place_report.h"
#include "analysis/terrain/rules.h"
#include "sim/car/parameters.h"

namespace shakedown::ground {

// `bindParameters` gives each field's unit and meaning.
struct FloorParameters {
    enum class Use { Auto, Baked, Top, Backstop };
    enum class BackstopFrom { Lowest, Spawn };

    Use use = Use::Auto;
    double shift = 0;
    BackstopFrom backstopFrom = BackstopFrom::Lowest;
    double backstopBelow = 0;
};

struct SpawnParameters {
    double delay = 0;
    bool never = false;
    bool wait = true;
    double timeOut = 0;
    double height = 0;
};

struct Parameters {
    terrain::BakeRules bake;
    FloorParameters floor;
    SpawnParameters spawn;
    gap::Rules gap;
    car::Parameters car;
    driving::DriverRules driver;
    int shownPlace = 1;
    Numbers section;
    double sectionWidth = 0;
};

Parameters bindParameters(Binder& binder);

} // namespace shakedown::ground
