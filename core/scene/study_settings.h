#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"

#include <vector>

namespace shakedown {

class FieldReader;
struct YamlNode;

/// What a study changes, as it was written. Only the tunable can say what the words mean.
struct Variation {
    std::string key;  ///< A tunable, an item of a list, or `preset`.
    std::string text; ///< `FROM:TO:COUNT`, `FROM:TO`, either with `:log`, or `A,B,C`.
    Texts listed;     ///< In place of `text`, values that may hold commas and colons.
    SourceLocation place;

    /// From `KEY=TEXT`, or from `KEY` alone, which is over its slider.
    static Variation from(const std::string& word, const SourceLocation& place);
};

struct SweepSettings {
    std::string name;
    std::vector<Variation> vary;
    std::size_t seeds = 1;
    std::size_t sample = 0; ///< Quasi-random points, in place of the grid.
    std::string metric;     ///< The one that the window draws first.
    SourceLocation place;
};

struct FitTarget {
    std::string metric;
    std::string text; ///< `1.24`, `1.24~0.01` or `1.24~2%`.
    SourceLocation place;
};

struct FitSettings {
    std::string name;
    std::vector<Variation> vary;
    std::vector<FitTarget> targets;
    Texts match;     ///< Channels to bring near the log's, each as `CHANNEL` or `CHANNEL~RMS`.
    std::string log; ///< Empty for the scene's first `compare`.
    std::size_t seeds = 1;
    std::size_t tries = 0; ///< The most points to try; 0 leaves it to the number of tunables.
    SourceLocation place;
};

std::vector<SweepSettings> readSweeps(const FieldReader& reader, const YamlNode& section);
std::vector<FitSettings> readFits(const FieldReader& reader, const YamlNode& section);

} // namespace shakedown
