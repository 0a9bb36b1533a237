#pragma once

#include "analysis/gap/wheel_gap.h"
#include "sim/car/car.h"
#include "sim/ground/site.h"

namespace shakedown::ground {

/// Simulates a car at one place: it spawns while the ground is loading, comes to rest, and drives the route.
class Visit {
public:
    enum class Phase { Waiting, Settling, Driving, Finished };
    static const Texts& phaseNames();

    /// The site must have a start.
    Visit(const Site& site, const Parameters& parameters, int rate);

    /// `inputs` are the user's, in the order of `driving::carInputs`. Any of them may be `missing`.
    void step(std::span<const double> inputs);

    [[nodiscard]] double time() const { return static_cast<double>(m_frame) / m_rate; }
    /// Each wheel's height above the capture, in metres: at its contact, or at its lowest point if it is in the air.
    [[nodiscard]] std::array<double, 4> gaps();
    [[nodiscard]] bool isOnBackstop() const;

    /// The event of a player who drives off the scan, and is put back at the start.
    static constexpr auto leftTheScan = "left the scan";

    Phase phase = Phase::Waiting;
    driving::CarState state;
    driving::Controls controls;
    bool hasGround = false;
    bool wasPlaced = false;        ///< True if the last step put the car at its start.
    double landingSpeed = missing; ///< Downward speed at the first landing, in m/s.
    Records events{"event", {{"time", "s"}, {"what"}, {"speed", "m/s"}}};

private:
    void raceTheGround();
    void place();
    void watch(float fallBefore);

    [[nodiscard]] bool isOffTheScan() const;

    const Site& m_site;
    const Parameters& m_parameters;
    int m_rate;
    std::size_t m_frame = 0;
    std::array<std::shared_ptr<const driving::CarModel>, 2> m_models; ///< [0]: backstop only. [1]: with the ground.
    std::unique_ptr<driving::Car> m_car;
    std::optional<driving::Driver> m_driver;
    gap::Gauge m_gauge;
    std::optional<double> m_landedAt; ///< Time at which the ground loaded or timed out, in seconds.
    bool m_isFalling = true;
    bool m_isPlayed = false; ///< A player has touched the controls.
    double m_stillFor = 0;
    double m_firstDistance = 0;
};

} // namespace shakedown::ground
