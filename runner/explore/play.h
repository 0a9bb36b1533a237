#pragma once

#include "analysis/explore/player_path.h"
#include "runner/setup/setup.h"

namespace shakedown::explore {

/// The input of one run.
struct Play {
    std::optional<Drive> drive; ///< None for the scene as it is, with its own probe, drive or driver.
    double seconds = 0;
    std::optional<Escape> escape;

    bool operator==(const Play&) const = default;
};

/// New values for constants, by key.
using Values = std::map<std::string, Value>;

Setup withPlay(Setup setup, const Play& play);
/// Throws `InputError` for a value that the scene does not allow.
Setup withValues(Setup setup, const Values& values);

/// What is kept of one run.
struct Trial {
    /// Its failures, and the warnings of the rules. An error of the game is a failure of the kind `exception`.
    std::vector<Finding> faults;
    PlayerPath path;
    double seconds = 0;
    std::vector<Metric> metrics;
    std::size_t bodies = 0;
    std::string hash;
    std::shared_ptr<const Run> run; ///< Null unless it was asked for.

    [[nodiscard]] const Finding* find(const std::string& kind) const;
    /// When the player was lost, as by passing through a wall. Infinite if it was not.
    [[nodiscard]] double lossTime() const;
};

struct TrialOptions {
    bool replays = false; ///< Also replays a page at other display rates.
    bool keepsRun = false;
    bool findsFaint = false; ///< Also warns of faults that are too faint for their rules.
};

/// Runs and evaluates `setup`. Never throws `InputError`.
Trial trialOf(Setup setup, const TrialOptions& options, const std::stop_token& stop);

/// The name of a check for its findings, and otherwise the finding's kind.
const std::string& kindOf(const Finding& finding);
/// Findings with the same text here are taken to have one cause.
std::string causeOf(const Finding& finding);
/// Whether one of the rules of docs/guides/faults.md finds this kind, which is then a fault under any input.
bool isRuleKind(const std::string& kind);

} // namespace shakedown::explore
