#pragma once

#include "analysis/driving/driver.h"
#include "analysis/places/place_report.h"
#include "analysis/places/scans.h"
#include "analysis/places/view.h"
#include "sim/car/parameters.h"

namespace shakedown::ground {

// `bindParameters` gives each field's unit and meaning.
struct SpawnParameters {
    double delay = 0;
    bool never = false;
    bool wait = true;
    double timeOut = 0;
    double height = 0;
};

struct Parameters {
    terrain::BakeRules bake;
    places::FloorRules floor;
    SpawnParameters spawn;
    gap::Rules gap;
    car::Parameters car;
    driving::DriverRules driver;
    places::View view;
};

Parameters bindParameters(Binder& binder);

} // namespace shakedown::ground
