#pragma once

#include <span>
#include <vector>

namespace shakedown {

/// The grade between two distances.
struct GradeStep {
    double from = 0;
    double to = 0;
    double grade = 0;
};

/// A place where the grade jumps.
struct Crease {
    double at = 0;
    double jump = 0; ///< Negative where the road falls away.
};

/// The jumps of at least `least` that also stand out from the changes of grade around them, so that neither a
/// smooth crest nor a noisy survey is all creases. The steps follow one another, and need not be even.
std::vector<Crease> findCreases(std::span<const GradeStep> steps, double least);

} // namespace shakedown
