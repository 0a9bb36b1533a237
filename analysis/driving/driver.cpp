#include "analysis/driving/driver.h"

#include "core/base/portable_math.h"
#include "core/geometry/plan.h"

namespace shakedown::driving {

DriverRules bindDriver(Binder& b, double defaultSpeed) {
    DriverRules r;
    b.number(r.topSpeed, "driver.top_speed", defaultSpeed, {{1, 1000}, {20, 250}, 5, "km/h"},
             "Top speed of the scripted driver on the straights");
    b.number(r.cornering, "driver.cornering", 0.6, {{0.05, 3}, {0.2, 1.2}, 0.05},
             "Share of the tyres' grip that the scripted driver uses in corners");
    b.number(r.lookAhead, "driver.look_ahead", 0.45, {{0, 5}, {0.1, 1.5}, 0.05, "s"},
             "How far ahead on the lap the scripted driver aims, as travel time");
    b.toggle(r.reverse, "driver.reverse", false, "Makes the scripted driver take the lap in the opposite direction");
    return r;
}

Driver::Driver(const Lap& lap, const CarSpec& car, const DriverRules& rules) : m_lap(lap), m_car(car), m_rules(rules) {
    constexpr double gravity = 9.81;
    constexpr double span = 8; // m each way, over which a bend is measured.
    const double most = rules.cornering * car.grip * gravity;
    for (std::size_t i = 0; i < lap.points.size(); ++i) {
        const double distance = lap.spacing * static_cast<double>(i);
        const double bend = glm::distance(lap.headingAt(distance - span), lap.headingAt(distance + span)) / (2 * span);
        const double crest =
            (2 * lap.at(distance).y - lap.at(distance - span).y - lap.at(distance + span).y) / span / span;
        m_speeds.push_back(
            std::min(rules.topSpeed / 3.6, std::sqrt(most / (bend + std::max(crest, 0.0) * 1.5 + 1e-9))));
    }
    if (!lap.closed)
        m_speeds.back() = 0;
    for (std::ptrdiff_t i = 2 * std::ssize(m_speeds); i-- > 0;) { // Two laps, for a corner just past the start.
        const double next = m_speeds[lap.indexOf(i + 1)];
        double& speed = m_speeds[lap.indexOf(i)];
        speed = std::min(speed, std::sqrt(next * next + 2 * 0.7 * most * lap.spacing));
    }
}

void Driver::findPlace(const glm::vec3& position) {
    const double shift = m_lap.distanceOf(position) - m_distance;
    m_distance += m_lap.closed ? std::remainder(shift, m_lap.length()) : shift;
    m_stuckFor = m_backingFor = 0;
}

Controls Driver::decide(const CarState& car, double seconds) {
    const glm::vec3& position = car.pose.position;
    m_distance = m_lap.distanceOf(position, m_distance, 3 * m_lap.spacing);
    if (glm::distance(m_lap.at(m_distance), position) > 40) // A player has taken a short cut.
        findPlace(position);

    const double speed = glm::dot(car.velocity, car.pose.forward());
    const glm::vec3 toGoal =
        m_lap.at(m_distance + 1.5 * m_car.wheelbase + std::abs(speed) * m_rules.lookAhead) - position;
    const double ahead = glm::dot(toGoal, car.pose.forward());
    const double across = glm::dot(toGoal, car.pose.right());
    const double arc = portable::atan2(2 * m_car.wheelbase * across, ahead * ahead + across * across) / m_car.lock;
    const auto steer = static_cast<float>(ahead < 0 ? std::copysign(1, across) : std::clamp(arc, -1.0, 1.0));
    double wanted = m_speeds[m_lap.indexOf(std::lround((m_distance + std::abs(speed) * 0.2) / m_lap.spacing) + 1)];
    if (wanted == 0)
        return {.brake = 1};
    if (ahead < 2 * std::abs(across))
        wanted = std::min(wanted, 6.0);

    m_stuckFor = std::abs(speed) < 0.3 ? m_stuckFor + seconds : 0;
    m_backingFor = m_stuckFor > 1.5 && m_backingFor <= 0 ? 1.5 : m_backingFor - seconds;
    if (m_backingFor > 0) {
        m_stuckFor = 0;
        return {-0.5F, -steer};
    }
    return {static_cast<float>(std::clamp((wanted - speed) / 2, 0.0, 1.0)), steer,
            static_cast<float>(std::clamp((speed - wanted) / 2, 0.0, 1.0))};
}

} // namespace shakedown::driving
