#pragma once

#include "runner/setup/setup.h"

namespace shakedown::study {

constexpr auto presetKey = "preset";
constexpr auto seedKey = "seed";
constexpr auto noPreset = "none";

/// Something that a study changes, with the values that it may take.
struct Factor {
    std::string key; ///< As the user wrote it.
    Tunable about;   ///< Under the tunable's own key.
    Value present;
    std::vector<Value> levels;  ///< Empty for a range with no count.
    std::optional<Range> range; ///< None for a list.
    bool isLog = false;
    SourceLocation place;

    [[nodiscard]] bool isNumber() const {
        return about.type == Tunable::Type::Number || about.type == Tunable::Type::Integer;
    }
    /// `share` of the way along its range, as a number that a person could type: to within `fineness` of the whole.
    [[nodiscard]] double at(double share, double fineness = 1e-6) const;
    [[nodiscard]] double shareOf(double value) const;
    /// Its levels, or else `count` over its range, with both ends.
    [[nodiscard]] std::vector<Value> levelsOr(std::size_t count) const;
};

/// Refuses a setup that cannot be run again with other values.
void requireStudiable(const Setup& setup);

/// Refuses an unknown key, one that is given twice, and a value that its tunable does not allow.
std::vector<Factor> factorsOf(const Setup& setup, const std::vector<Variation>& vary);
/// The same, where each must be a range of numbers. `purpose` is what needs that.
std::vector<Factor> rangesOf(const Setup& setup, const std::vector<Variation>& vary, const std::string& purpose);

/// Every number that has an effect in this scene, over its slider; with `choicesToo`, the switches and choices as well.
std::vector<Variation> everyTunableOf(const Setup& setup, bool choicesToo);

/// `−1.26 %`, `both-bugs`.
std::string shownText(const Value& value, const std::string& unit);

} // namespace shakedown::study
