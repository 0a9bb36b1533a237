#pragma once

#include "core/road/road_points.h"
#include "core/run/run.h"

namespace shakedown {

/// Three channels that together give a position.
struct PositionChannels {
    std::string label;
    std::array<std::string, 3> names; ///< X, Y and Z; or longitude, height and latitude, where the height may be empty.
    bool onGlobe = false;
};

/// Finds positions by channel name: `x y z`, `pos.x`, `tipX`, `position.0`, or latitude and longitude. Velocities,
/// forces and rotations are left out. The likeliest comes first.
std::vector<PositionChannels> findPositions(const Table& table);

/// A position at each row, with Y up. The unit is that of the channels, or metres for latitude and longitude.
class Track {
public:
    /// Reads a track from `run`. `like` is a track of another run, whose origin and up axis this one shares. None if
    /// the run lacks a channel, or never has values for all of them.
    static std::optional<Track> of(const Run& run, const PositionChannels& position, UpAxis up,
                                   const Track* like = nullptr);

    /// The position at `row`; none at a gap.
    [[nodiscard]] std::optional<glm::dvec3> at(std::size_t row) const;
    [[nodiscard]] const Axis& axis() const { return m_axis; }
    [[nodiscard]] const std::string& unit() const { return m_unit; }
    [[nodiscard]] bool zIsUp() const { return m_zIsUp; }
    [[nodiscard]] glm::dvec3 low() const { return m_low; }
    [[nodiscard]] glm::dvec3 high() const { return m_high; }

private:
    Axis m_axis;
    std::array<Column, 3> m_columns; ///< The height column is empty if there is no height channel.
    glm::dvec3 m_scale{1};
    glm::dvec3 m_low{};
    glm::dvec3 m_high{};
    std::string m_unit;
    bool m_zIsUp = false;
    bool m_onGlobe = false;
};

} // namespace shakedown
