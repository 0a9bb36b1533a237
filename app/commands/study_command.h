#pragma once

#include "app/commands/command.h"
#include "runner/study/sweep.h"

#include <thread>

// What `sweep`, `range`, `rank`, `fit` and `merge` share.
namespace shakedown {

/// While this object exists, the first Ctrl-C or SIGTERM requests a stop, and a second ends the program.
class Interruption {
public:
    Interruption();
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    [[nodiscard]] std::stop_token token() const { return m_stop.get_token(); }

private:
    std::stop_source m_stop;
    std::jthread m_watcher;
};

study::Options studyOptionsOf(const Arguments& arguments, const std::stop_token& stop = {});
/// `named` plus the `--vary` variations, which replace any in `named` with the same key.
std::vector<Variation> variationsOf(const Arguments& arguments, std::vector<Variation> named = {});
/// A sweep request that shows a progress bar, unless the output is JSON.
study::SweepRequest sweepRequestOf(const Arguments& arguments, const std::stop_token& stop = {});

/// Empties `file` if it has a part's extension but Shakedown did not write it. This needs `--force`.
void clearForPart(const std::string& file, const WriteRules& rules);
/// Prints the sweep as a table or as JSON. The caller must already have written `--out`.
ExitCode reportSweep(const study::Sweep& sweep, const Arguments& arguments);

} // namespace shakedown
