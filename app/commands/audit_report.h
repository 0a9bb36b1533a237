#pragma once

#include "analysis/launches/tally.h"
#include "app/commands/json.h"
#include "app/commands/junit.h"
#include "runner/evaluate/outcome.h"

namespace shakedown {

/// All that `audit` found.
struct AuditReport {
    Outcome outcome;
    /// Empty without launches. Otherwise one tally, or two: before and after sealing.
    std::vector<std::shared_ptr<const launches::Tally>> tallies;
    Texts written;
    Texts replayCommands; ///< For each tally, the shell command that opens it in the editor, without `--launch`.

    /// The static findings, then the findings of the last tally, and the checks made from them.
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

    /// A self-contained HTML page. Drawing its pictures needs an `Application` to exist.
    [[nodiscard]] std::string html() const;
};

/// The table's rows as JSON objects, with `x`, `y` and `z` joined into one array called `at`.
Json placedRowsJson(const Records& records);

} // namespace shakedown
