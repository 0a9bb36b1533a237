#pragma once

#include "sim/hill/parameters.h"

#include <array>

namespace shakedown::hill {

/// The generated road as functions of distance.
class Generator {
public:
    Generator(RoadParameters parameters, std::uint64_t seed);

    /// The base grade plus three crests, capped at the grade ceiling. The cap is here so that every caller gets it.
    [[nodiscard]] double gradeAt(double distance) const;
    /// Heading in radians, to the right of straight downhill. The road zigzags; a hairpin ends just before each crest.
    [[nodiscard]] double headingAt(double distance) const;
    /// Returns `count` grades, sampled every `spacing` metres from distance 0.
    [[nodiscard]] Numbers grades(double spacing, std::size_t count) const;

private:
    [[nodiscard]] double baseAt(double distance) const;

    RoadParameters m_road;
    std::array<double, 3> m_crests{}; ///< Distance along the road to each crest's centre, in metres.
};

} // namespace shakedown::hill
