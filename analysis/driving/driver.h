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

    /// Call on every step, even while the user drives, so that the driver keeps track of its position on the lap.
    Controls decide(const CarState& car, double seconds);
    /// Finds the car's position on the lap again. Call after teleporting the car.
    void findPlace(const glm::vec3& position);

    /// Distance along the lap, in metres. It keeps growing from one lap to the next.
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
