#pragma once

#include "core/tuning/tunable.h"

#include <glm/glm.hpp>

#include <array>
#include <vector>

namespace shakedown::circuit {

/// A stretch of one side of the track, between two distances along the lap. `side` is 1 for right, and −1 for left.
struct Feature {
    int side = 1;
    double from = 0;
    double to = 0;

    [[nodiscard]] bool covers(double distance, int onSide) const {
        return onSide == side && distance >= from && distance < to;
    }
    /// Returns 1 within the feature, fading to 0 over `taper` metres beyond each end.
    [[nodiscard]] double weightAt(double distance, int onSide, double taper) const;
};

constexpr Feature pitLane{1, 90, 510};
constexpr Feature pitWall{1, 141, 459};
constexpr Feature bank{-1, 2130, 2280};

// Deliberate faults in the track, of the kinds that an artist might leave.
constexpr Feature missingPanel{-1, 852, 855};
constexpr Feature wallEndsEarly{1, 1230, 1248};
constexpr Feature buriedWall{-1, 1452, 1464};
constexpr Feature hole{1, 1890, 1896};
constexpr Feature lonePanels{-1, 2205, 2280}; ///< A thin fence with no wall behind it.
constexpr Feature pit{-1, 2391, 2403};
constexpr Feature ramp{1, 3120, 3126};
constexpr Feature crack{-1, 3300, 3303}; ///< A 1.2 m opening, too narrow for a car.
constexpr Feature backwardRail{1, 3420, 3465};

/// The lap, sampled at stations 3 m apart.
class Layout {
public:
    static constexpr double spacing = 3;
    static constexpr double halfRoad = 6;

    struct Station {
        double distance = 0;
        glm::dvec2 centre{};
        glm::dvec2 right{};
        double curvature = 0; ///< 1/m, positive to the right.
        double lift = 0;      ///< Height of the bridge and its ramps above the land, in metres.
        bool onBridge = false;
        std::array<double, 2> walls{}; ///< Distance from the centre to the left and right walls, in metres.

        [[nodiscard]] double wallOn(int side) const { return walls.at(side > 0 ? 1 : 0); }
        /// Whether `side` is the outside of a corner.
        [[nodiscard]] bool runsOffOn(int side) const { return curvature * side < -0.004; }
    };

    Layout();

    [[nodiscard]] const std::vector<Station>& stations() const { return m_stations; }
    /// The station with this number, wrapping round the lap.
    [[nodiscard]] const Station& operator[](std::size_t number) const { return m_stations[number % m_stations.size()]; }
    /// The point `distance` metres along the lap, `offset` to the right of its centre, and `height` above the road.
    [[nodiscard]] glm::dvec3 pointAt(double distance, double offset, double height = 0) const;
    [[nodiscard]] glm::dvec3 startingGrid() const { return pointAt(270, 0); }
    [[nodiscard]] double bridgeDistance() const { return m_bridge; }

private:
    void raiseBridge();
    void placeWalls();

    std::vector<Station> m_stations;
    double m_bridge = 0;
    double m_underBridge = 0;
};

/// Height of the gently sloping land under the track, in metres.
double landAt(glm::dvec2 point);

} // namespace shakedown::circuit
