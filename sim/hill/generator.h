#pragma once

#include "sim/hill/parameters.h"

#include <array>

namespace shakedown::hill {

/// The generated road as functions of distance.
class Generator {
public:
    Generator(RoadParameters parameters, std::uint64_t seed);

    /// The base, plus three crests, under the ceiling. The ceiling is here so that everything downstream inherits it.
    [[nodiscard]] double gradeAt(double distance) const;
    /// Radians to the right of the fall line: switchbacks, with a hairpin that ends just before each crest.
    [[nodiscard]] double headingAt(double distance) const;
    /// `count` grades, `spacing` apart from 0.
    [[nodiscard]] Numbers grades(double spacing, std::size_t count) const;

private:
    [[nodiscard]] double baseAt(double distance) const;

    RoadParameters m_road;
    std::array<double, 3> m_crests{}; ///< Their centres.
};

} // namespace shakedown::hill
