#pragma once

#include "analysis/driving/car.h"
#include "analysis/driving/lap.h"
#include "core/tuning/binder.h"

namespace shakedown::driving {

// `bindDriver` gives each field's unit and meaning.
struct DriverRules {
    double topSpeed = 0;
    double cornering = 0;
    double lookAhead = 0;
    bool reverse = false;
};

DriverRules bindDriver(Binder& binder, double defaultSpeed = 180);

/// Follows a lap, slowing for its corners and crests, and backs off a wall if it is stuck.
class Driver {
public:
    Driver(const Lap& lap, const CarSpec& car, const DriverRules& rules);

    /// It must be called on each step, whoever drives, to keep its place on the lap.
    Controls decide(const CarState& car, double seconds);
    /// After the car has been put somewhere.
    void findPlace(const glm::vec3& position);

    /// m along the lap, counting on from one to the next.
    [[nodiscard]] double distance() const { return m_distance; }

private:
    const Lap& m_lap;
    CarSpec m_car;
    DriverRules m_rules;
    std::vector<double> m_speeds; ///< m/s, at each point of the lap.
    double m_distance = 0;
    double m_stuckFor = 0;
    double m_backingFor = 0;
};

} // namespace shakedown::driving
