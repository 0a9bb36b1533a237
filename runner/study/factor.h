#pragma once

#include "runner/setup/setup.h"

namespace shakedown::study {

constexpr auto presetKey = "preset";
constexpr auto seedKey = "seed";
constexpr auto noPreset = "none";

/// Something that a study changes, with the values that it may take.
struct Factor {
    std::string key; ///< The key as the user wrote it.
    Tunable about;   ///< The tunable's description, under its own key.
    Value present;
    std::vector<Value> levels;  ///< The values to try. Empty for a range with no count.
    std::optional<Range> range; ///< None if the values were given as a list.
    bool isLog = false;
    SourceLocation location;

    [[nodiscard]] bool isNumber() const {
        return about.type == Tunable::Type::Number || about.type == Tunable::Type::Integer;
    }
    /// The value at `share` (0 to 1) of the range, rounded to a short number to within `fineness` of the range.
    [[nodiscard]] double at(double share, double fineness = 1e-6) const;
    [[nodiscard]] double shareOf(double value) const;
    /// The factor's levels, or else `count` values over its range, including both ends.
    [[nodiscard]] std::vector<Value> levelsOr(std::size_t count) const;
};

/// Refuses a setup that cannot be run again with other values.
void requireStudiable(const Setup& setup);

/// Refuses an unknown key, one that is given twice, and a value that its tunable does not allow.
std::vector<Factor> factorsOf(const Setup& setup, const std::vector<Variation>& vary);
/// Like `factorsOf`, but each factor must be a range of numbers. `purpose` names the study in the error message.
std::vector<Factor> rangesOf(const Setup& setup, const std::vector<Variation>& vary, const std::string& purpose);

/// Varies every number that has an effect in this scene over its slider; with `choicesToo`, switches and choices too.
std::vector<Variation> everyTunableOf(const Setup& setup, bool choicesToo);

/// A value as it is shown to the user, such as `−1.26 %` or `both-bugs`.
std::string shownText(const Value& value, const std::string& unit);

} // namespace shakedown::study
