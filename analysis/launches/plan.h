#pragma once

#include "analysis/launches/proving_ground.h"

namespace shakedown::launches {

enum class Kind : std::uint8_t { Throttle, Slide, Ramp, Drop };
const Texts& kindNames();

struct Launch {
    int number = 0; ///< From 1, with the drops last.
    Kind kind = Kind::Throttle;
    int place = 0;      ///< The launch point, counted from 1; 0 for a drop.
    int side = 0;       ///< The right is 1, and the left −1.
    double speed = 0;   ///< km/h
    double bearing = 0; ///< Degrees from straight at that side, towards the lap's direction.

    /// For example, `160 km/h, kerb ramp, 30° at the left of place 12`.
    [[nodiscard]] std::string text() const;
};

/// The number of launches, not counting the drops.
std::size_t launchCountOf(const LaunchRules& rules);

/// Every launch of an audit, by its number.
class Plan {
public:
    explicit Plan(const ProvingGround& ground);

    /// The numbers of all launches or, if `quick`, of an evenly spaced sample.
    [[nodiscard]] std::vector<int> numbers(bool quick) const;
    [[nodiscard]] Launch launch(int number) const;
    /// The pose from which the launch starts. None if the car has no room there.
    [[nodiscard]] std::optional<driving::Pose> startOf(const Launch& launch) const;

private:
    struct Place {
        glm::vec3 at{};
        glm::vec2 heading{};
        float room = 0;
    };

    void placeAlongLap();
    void spreadPlaces();
    [[nodiscard]] std::optional<driving::Pose> standAt(const glm::vec3& point, glm::vec2 heading) const;
    [[nodiscard]] std::optional<driving::Pose> dropOf(int number) const;

    const ProvingGround& m_ground;
    std::vector<Launch> m_fan; ///< The launches at one side of one launch point.
    std::vector<Place> m_places;
    std::vector<driving::Ways::Id> m_roomy; ///< Nodes with room for the car to face in any direction.
    std::vector<std::map<double, driving::Ways::Id>> m_dropNodes; ///< For each drop, the nodes to try, in order.
};

} // namespace shakedown::launches
