#pragma once

#include "core/tuning/field_reader.h"
#include "core/tuning/tuning.h"

namespace shakedown {

/// One step of the script that a scene lays over a run.
struct ProbeStep {
    SourceLocation place;
    std::string preset; ///< If there is one, the step is taken only under it.

    double at = 0;        ///< s; with `when`, the earliest.
    std::string when;     ///< A formula.
    bool repeats = false; ///< Each time that `when` comes to hold, and not only the first.

    std::optional<double> lasts; ///< s
    std::string until;           ///< A formula. With neither, the step lasts to the end.

    std::vector<Assignment> set;   ///< Tunables.
    std::vector<Assignment> input; ///< The source's inputs.
    std::vector<Assignment> force; ///< The source's variables, in the step's first frame.
    std::vector<Assignment> hold;  ///< The same, in each of its frames.
    Texts actions;                 ///< The game's, in the step's first frame.
};

/// The steps under a scene's `probe`.
std::vector<ProbeStep> readProbe(const FieldReader& fields, const YamlNode& section);

} // namespace shakedown
