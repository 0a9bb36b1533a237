#pragma once

// This folder may include only the capture itself, and a test enforces that: a check that read the baked grid or the
// collider would agree with them however wrong they were.
#include "core/capture/capture.h"

namespace shakedown::gap {

/// Measures how far a point is over a capture's own surface.
class Gauge {
public:
    Gauge(const Capture& capture, double radius, int leastPoints)
        : m_capture(capture), m_radius(static_cast<float>(radius)), m_leastPoints(leastPoints) {}

    /// Height of `contact`, in metres, above the median of the points within the radius horizontally; missing if there
    /// are too few. If enough are within 2 m of its height, the others (a tree or a bridge overhead) are left out.
    double gapAt(const glm::vec3& contact);

private:
    float medianHeight();
    /// Removes the points' slope. On a slope, a few extra points on one side would move the median by centimetres.
    void level(float median);

    const Capture& m_capture;
    float m_radius;
    std::size_t m_leastPoints;
    std::vector<std::size_t> m_near;
    std::vector<glm::vec3> m_offsets; ///< The nearby points, relative to the contact.
};

/// The gap that is furthest from 0, with its sign; missing if any gap is missing.
double worstOf(std::span<const double> gaps);

} // namespace shakedown::gap
