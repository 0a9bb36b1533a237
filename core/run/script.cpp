#include "core/run/script.h"

#include "core/base/numbers.h"

#include <algorithm>

namespace shakedown {

Driving ScriptedInputs::read(std::size_t frame, std::span<double> values) {
    std::ranges::fill(values, missing);
    Driving driving = Driving::Source;
    for (const Script::Given& given : m_script.inputs) {
        if (frame >= given.first && frame < given.end) {
            values[given.index] = given.value;
            driving = Driving::Player;
        }
    }
    return driving;
}

} // namespace shakedown
