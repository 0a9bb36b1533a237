#pragma once

#include "analysis/gap/wheel_gap.h"
#include "sim/car/car.h"
#include "sim/ground/site.h"

namespace shakedown::ground {

/// A car at one place: it spawns, races its ground, comes to rest, and drives the route.
class Visit {
public:
    enum class Phase { Waiting, Settling, Driving, Finished };
    static const Texts& phaseNames();

    /// The site must have a start.
    Visit(const Site& site, const Parameters& parameters, int rate);

    /// `inputs` are a player's, as `driving::carInputs` has them; any may be missing.
    void step(std::span<const double> inputs);

    [[nodiscard]] double time() const { return static_cast<double>(m_frame) / m_rate; }
    /// Of each wheel's contact, or of its foot if it is in the air.
    [[nodiscard]] std::array<double, 4> gaps();
    [[nodiscard]] bool isOnBackstop() const;

    Phase phase = Phase::Waiting;
    driving::CarState state;
    driving::Controls controls;
    bool hasGround = false;
    bool wasPlaced = false;        ///< In the last step.
    double landingSpeed = missing; ///< m/s, when it first came down.
    Records events{"event", {{"time", "s"}, {"what"}, {"speed", "m/s"}}};

private:
    void raceTheGround();
    void place();
    void watch(float fallBefore);

    const Site& m_site;
    const Parameters& m_parameters;
    int m_rate;
    std::size_t m_frame = 0;
    std::array<std::shared_ptr<const driving::CarModel>, 2> m_models; ///< On the backstop alone, and with the ground.
    std::unique_ptr<driving::Car> m_car;
    std::optional<driving::Driver> m_driver;
    gap::Gauge m_gauge;
    std::optional<double> m_landedAt; ///< When the ground came, or was given up on.
    bool m_isFalling = true;
    double m_stillFor = 0;
    double m_firstDistance = 0;
};

} // namespace shakedown::ground
