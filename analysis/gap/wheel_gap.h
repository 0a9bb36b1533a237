#pragma once

// This folder may include only the capture itself, and a test holds it to that: a check that read the baked grid or the
// collider would agree with them however wrong they were.
#include "core/capture/capture.h"

namespace shakedown::gap {

/// Measures how far a point is over a capture's own surface.
class Gauge {
public:
    Gauge(const Capture& capture, double radius, int leastPoints)
        : m_capture(capture), m_radius(static_cast<float>(radius)), m_leastPoints(leastPoints) {}

    /// m over the median of the points within the radius on the level; missing if there are too few. If enough of them
    /// are within 2 m of its own height, the rest are a tree or a bridge overhead, and are left out.
    double gapAt(const glm::vec3& contact);

private:
    float medianHeight();
    /// Takes out the points' own slope, on which a few more to one side would move their median by centimetres.
    void level(float median);

    const Capture& m_capture;
    float m_radius;
    std::size_t m_leastPoints;
    std::vector<std::size_t> m_near;
    std::vector<glm::vec3> m_offsets; ///< From the contact.
};

/// The one that is furthest from 0, with its sign; missing if any is.
double worstOf(std::span<const double> gaps);

} // namespace shakedown::gap
