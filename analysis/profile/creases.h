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

/// Finds the jumps in grade of at least `least` that also stand out from the changes around them, so that a smooth
/// crest or a noisy survey is not reported. `steps` must be consecutive, but may differ in length.
std::vector<Crease> findCreases(std::span<const GradeStep> steps, double least);

} // namespace shakedown
