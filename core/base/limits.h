#pragma once

#include <cstddef>

/// Input past these is refused before it costs time or memory. docs/limits.md states each.
namespace shakedown::limits {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

constexpr std::size_t yamlBytes = 4 * mebibyte;
constexpr std::size_t yamlDepth = 64;
constexpr std::size_t yamlNodes = 200'000;               ///< With aliases expanded.
constexpr std::size_t yamlExpandedBytes = 32 * mebibyte; ///< Text, with aliases expanded.

constexpr std::size_t roadBytes = 64 * mebibyte;
constexpr double roadShortest = 10;     ///< m
constexpr double roadLongest = 250'000; ///< m

constexpr double runFrames = 1'000'000;
constexpr int highestRate = 10'000; ///< Steps a second.
constexpr int seeds = 100'000;

constexpr std::size_t formulaBytes = 4'000;
constexpr int formulaDepth = 100; ///< Both nesting within a formula and chains of formulas.

constexpr std::size_t findingsOfAKind = 100; ///< The tables still list every one.

} // namespace shakedown::limits
