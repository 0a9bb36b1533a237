#pragma once

#include "core/output/outputs.h"

#include <functional>

namespace shakedown {

/// The acceleration of a stopped vehicle on a grade, in m/s². It must fall as the grade rises.
using StartRule = std::function<double(double grade)>;

/// Where a stopped vehicle stays stopped.
struct Stalls {
    Column startAcceleration;
    std::vector<Band> bands;    ///< A band's peak is its steepest grade.
    double length = 0;          ///< Total length of the bands.
    double threshold = missing; ///< The grade at which stalling begins; missing if it is beyond ±1.
};

Stalls findStalls(const Axis& axis, const Column& grades, const StartRule& rule, Severity severity);

} // namespace shakedown
