#include "runner/sources/browser/page_inputs.h"

#include "core/base/text.h"

#include <nlohmann/json.hpp>

namespace shakedown::game {

std::vector<InputInfo> pageInputs(const Scene& scene) {
    Texts buttons =
        split("ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Escape Tab Backspace ShiftLeft ShiftRight "
              "ControlLeft ControlRight AltLeft AltRight CapsLock Minus Equal BracketLeft BracketRight "
              "Backslash Semicolon Quote Backquote Comma Period Slash Insert Delete Home End PageUp PageDown "
              "NumpadEnter NumpadAdd NumpadSubtract mouse.left mouse.middle mouse.right start unlock",
              ' ');
    Texts amounts{"mouse.x", "mouse.y", "look.x", "look.y", "wheel"};
    for (char letter = 'A'; letter <= 'Z'; ++letter)
        buttons.push_back(std::string("Key") + letter);
    const auto addNumbered = [](Texts& names, const std::string& lead, Range numbers, const std::string& tail = "") {
        for (int number = static_cast<int>(numbers.low); number <= numbers.high; ++number)
            names.push_back(joined({lead, std::to_string(number), tail}, ""));
    };
    addNumbered(buttons, "Digit", {0, 9});
    addNumbered(buttons, "Numpad", {0, 9});
    addNumbered(buttons, "F", {1, 12});
    addNumbered(buttons, "pad.button", {0, 16});
    addNumbered(buttons, "touch", {0, 3}, ".down");
    addNumbered(amounts, "touch", {0, 3}, ".x");
    addNumbered(amounts, "touch", {0, 3}, ".y");
    addNumbered(amounts, "pad.axis", {0, 3});

    std::vector<InputInfo> inputs;
    for (const std::string& name : buttons)
        inputs.push_back({.name = name, .least = 0});
    for (const std::string& name : amounts)
        inputs.push_back({.name = name, .least = -unbounded, .most = unbounded});
    Texts named;
    std::ranges::transform(scene.drive.tracks, std::back_inserter(named), &InputTrack::name);
    for (const auto& [name, drive] : scene.drives)
        std::ranges::transform(drive.tracks, std::back_inserter(named), &InputTrack::name);
    for (const ProbeStep& step : scene.probe)
        std::ranges::copy(step.actions, std::back_inserter(named));
    for (const std::string& name : named) // `KeyQ/a` is the key at Q's place, which types an a.
        if ((name.find('/') != std::string::npos || name.starts_with(clickPrefix)) &&
            std::ranges::count(inputs, name, &InputInfo::name) == 0)
            inputs.push_back({.name = name, .least = 0});
    return inputs;
}

nlohmann::json inputChanges(const std::vector<InputInfo>& inputs, InputFeed* feed, std::size_t steps) {
    nlohmann::json changes = nlohmann::json::array();
    Numbers held(inputs.size());
    Numbers wanted(inputs.size());
    for (std::size_t step = 0; feed && step < steps; ++step) {
        const bool isDriven = feed->read(step, wanted) == Driving::Player;
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            double value = wanted[i];
            // With nobody at the controls, buttons are released, and positions stay.
            if (!isDriven || std::isnan(value))
                value = held[i] == 0 || inputs[i].least == 0 || inputs[i].name.starts_with("pad.") ? 0 : held[i];
            if (std::exchange(held[i], value) != value)
                changes.push_back({step, inputs[i].name, value});
        }
    }
    return changes;
}

} // namespace shakedown::game
