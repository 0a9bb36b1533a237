#pragma once

#include "app/commands/command.h"
#include "runner/study/sweep.h"

#include <thread>

// What `sweep`, `range`, `rank`, `fit` and `merge` share.
namespace shakedown {

/// While it lives, the first Ctrl-C or SIGTERM asks for a stop, and a second ends the program.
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
/// Those of `--vary`, in place of any in `named` with the same key.
std::vector<Variation> variationsOf(const Arguments& arguments, std::vector<Variation> named = {});
/// With a progress bar, unless the output is JSON.
study::SweepRequest sweepRequestOf(const Arguments& arguments, const std::stop_token& stop = {});

/// Makes way for the part that `--out` names, if `--force` lets it replace another kind of file.
void clearForPart(const std::string& file, const WriteRules& rules);
/// Prints the table or the JSON, once `--out` has been written.
ExitCode reportSweep(const study::Sweep& sweep, const Arguments& arguments);

} // namespace shakedown
