#include "analysis/explore/steps_text.h"

#include "analysis/explore/drives.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>
#include <map>

namespace shakedown::explore {
namespace {

constexpr std::size_t mostSteps = 12;

std::string secondsText(double seconds) {
    return roundedText(snapped(seconds, 0.01), 5) + " s";
}

/// Empty if the change only lets go of a key.
std::string stepText(const InputInfo& input, double value, double before, double seconds) {
    if (input.name.starts_with("look.")) {
        const char* way =
            input.name == "look.x" ? (value > before ? "right" : "left") : (value > before ? "down" : "up");
        return "move the mouse " + roundedText(std::abs(value - before)) + " px " + way;
    }
    if (input.most > 1 || (value != 0 && std::abs(value) != 1))
        return "set " + input.name + " to " + roundedText(value);
    if (value == 0)
        return "";
    if (input.name == "start")
        return "click to start";
    if (input.name.starts_with("click "))
        return input.name;
    return seconds < 1.5 * tick ? "tap " + keyText(input, value)
                                : "hold " + keyText(input, value) + " for " + secondsText(seconds);
}

} // namespace

std::string keyText(const InputInfo& input, double value) {
    if (const Texts& keys = value < 0 ? input.loweringKeys : input.raisingKeys; !keys.empty())
        return keys.front();
    if (input.name == "mouse.left" || input.pointer == InputInfo::Pointer::Button)
        return "the mouse button";
    if (input.name.starts_with("look."))
        return "mouse look";
    for (const std::string_view lead : {"Arrow", "Key", "Digit"})
        if (input.name.starts_with(lead) && input.name.size() > lead.size())
            return input.name.substr(lead.size());
    for (const char* key : {"Shift", "Control", "Alt"})
        if (input.name == std::string(key) + "Left")
            return key;
    return input.name + (value < 0 ? " the other way" : "");
}

std::string stepsText(const Drive& drive, double seconds, const std::vector<InputInfo>& inputs) {
    std::map<double, Texts> byTime;
    for (const InputTrack& track : driveUntil(drive, seconds).tracks) {
        const auto input = std::ranges::find(inputs, track.name, &InputInfo::name);
        for (std::size_t i = 0; i < track.changes.size() && input != inputs.end(); ++i) {
            const auto [time, value] = track.changes[i];
            const double until = i + 1 < track.changes.size() ? track.changes[i + 1].time : seconds;
            if (std::string text = stepText(*input, value, i > 0 ? track.changes[i - 1].value : 0, until - time);
                !text.empty())
                byTime[time].push_back(std::move(text));
        }
    }
    if (byTime.empty())
        return "touch nothing for " + secondsText(seconds);
    Texts steps;
    for (const auto& [time, texts] : byTime)
        steps.push_back((time > 0 ? "at " + secondsText(time) + " " : "") + joined(texts, " and "));
    if (const std::size_t count = steps.size(); count > mostSteps) {
        steps.resize(mostSteps - 1);
        steps.push_back("and " + counted(count - steps.size(), "more step") + ", until " + secondsText(seconds));
    }
    return joined(steps, "; ");
}

} // namespace shakedown::explore
