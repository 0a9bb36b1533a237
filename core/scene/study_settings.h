#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"

#include <vector>

namespace shakedown {

class FieldReader;
struct YamlNode;

/// One value that a study varies, kept as text, as its meaning depends on the tunable's type.
struct Variation {
    std::string key;  ///< A tunable, an item of a list, or `preset`.
    std::string text; ///< `FROM:TO:COUNT`, `FROM:TO`, either with `:log`, or `A,B,C`.
    Texts listed;     ///< Used instead of `text`, for values that may contain commas and colons.
    SourceLocation location;

    /// Parses `KEY=TEXT`, or `KEY` alone, which varies over the tunable's slider range.
    static Variation from(const std::string& word, const SourceLocation& location);
};

struct SweepSettings {
    std::string name;
    std::vector<Variation> vary;
    std::size_t seeds = 1;
    std::size_t sample = 0; ///< Number of quasi-random points to use instead of the grid.
    std::string metric;     ///< The metric that the window plots first.
    SourceLocation location;
};

struct FitTarget {
    std::string metric;
    std::string text; ///< `1.24`, `1.24~0.01` or `1.24~2%`.
    SourceLocation location;
};

struct FitSettings {
    std::string name;
    std::vector<Variation> vary;
    std::vector<FitTarget> targets;
    Texts match;     ///< Channels to match to the log, each as `CHANNEL` or `CHANNEL~RMS`.
    std::string log; ///< If empty, the scene's first `compare` run is used.
    std::size_t seeds = 1;
    std::size_t tries = 0; ///< The most points to try. If 0, it depends on the number of tunables.
    SourceLocation location;
};

std::vector<SweepSettings> readSweeps(const FieldReader& reader, const YamlNode& section);
std::vector<FitSettings> readFits(const FieldReader& reader, const YamlNode& section);

} // namespace shakedown
