#pragma once

#include "core/tuning/field_reader.h"
#include "core/tuning/tuning.h"

namespace shakedown {

/// The start of the action that a step's `click` becomes.
constexpr std::string_view clickPrefix = "click ";

/// One step of a probe, the script that a scene applies to a run.
struct ProbeStep {
    SourceLocation location;
    std::string preset; ///< If set, the step applies only under this preset.

    double at = 0;        ///< Start time in seconds. With `when`, the earliest start.
    std::string when;     ///< A formula that starts the step when it becomes true.
    bool repeats = false; ///< Start each time that `when` becomes true, not only the first.

    std::optional<double> lasts; ///< Duration in seconds.
    std::string until;           ///< A formula that ends the step. Without it or `lasts`, the step never ends.

    std::vector<Assignment> set;   ///< Values for tunables.
    std::vector<Assignment> input; ///< Values for the source's inputs.
    std::vector<Assignment> force; ///< Values for the source's variables, set in the step's first frame.
    std::vector<Assignment> hold;  ///< Like `force`, but set in every frame of the step.
    Texts actions;                 ///< The game's actions to call in the step's first frame.
};

/// The step as one line of YAML, which `readProbe` reads back. Also for a step that it would refuse.
std::string probeStepText(const ProbeStep& step);
/// What the step does, as in `set cart.drag = 0; input brake = 1`.
std::string descriptionOf(const ProbeStep& step);

/// The steps under a scene's `probe`.
std::vector<ProbeStep> readProbe(const FieldReader& fields, const YamlNode& section);

} // namespace shakedown
