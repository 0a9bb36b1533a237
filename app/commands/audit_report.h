#pragma once

#include "analysis/launches/tally.h"
#include "app/commands/json.h"
#include "app/commands/junit.h"
#include "runner/evaluate/outcome.h"

namespace shakedown {

/// All that `audit` found.
struct AuditReport {
    Outcome outcome;
    /// None, one, or those before and after sealing.
    std::vector<std::shared_ptr<const launches::Tally>> tallies;
    Texts written;
    Texts replayCommands; ///< For each tally: what opens it from a shell, but for its `--launch`.

    /// The static findings and then those of the last launches, with the checks that they fail.
    CheckedFile judged;

    /// Fills in `judged`.
    void judge();
    [[nodiscard]] bool passed() const { return std::ranges::all_of(judged.checks, &CheckResult::passed); }
    /// A heading, and then a row for each ending, with a column for each tally.
    [[nodiscard]] std::vector<Texts> launchRows() const;
    [[nodiscard]] std::string verdict() const;
    [[nodiscard]] Traces tracesOn(const Map& map) const;

    [[nodiscard]] Json json() const;
    [[nodiscard]] std::string text() const;

    /// One page that needs no other file. It paints, so there must be an application.
    [[nodiscard]] std::string html() const;
};

/// The rows of a table, as objects with `x`, `y` and `z` joined as `at`.
Json placedRowsJson(const Records& records);

} // namespace shakedown
