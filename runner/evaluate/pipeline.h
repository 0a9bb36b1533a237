#pragma once

#include "runner/evaluate/outcome.h"
#include "runner/setup/run_key.h"

#include <map>

namespace shakedown {

/// Runs the setup's source. `everySecond` is given the run as it grows.
std::shared_ptr<const Run> simulate(const Setup& setup, bool wantsDrawings, const Job& job = {},
                                    const std::function<void(const Run&)>& everySecond = {});

/// Whether the run has yet to be compared with its replays. A scene that accepts every `frame_rate` needs none.
bool awaitsReplays(const Setup& setup, const Run& run);
/// The run with the findings of its replays, if it awaits them. `isAside` is as for `Source::replayFindings`.
std::shared_ptr<const Run> withReplays(const Setup& setup, std::shared_ptr<const Run> run, const Job& job = {},
                                       bool isAside = false);

/// Simulates and evaluates, with no drawings. Refuses a scene with a broken formula, or a compared run that does not
/// open.
Outcome runOnce(Setup setup, const Job& job = {});
/// Like `runOnce`, and with the findings of the run's replays.
Outcome runInFull(Setup setup, const Job& job = {});
/// Like `runOnce`, for a run that has already been simulated or read.
Outcome evaluateOnce(const std::shared_ptr<const Setup>& setup, std::shared_ptr<const Run> simulated);
/// Throws the outcome's first problem, if it has any.
void requireValid(const Outcome& outcome);

/// Simulates, or reads, only when something that the source reads has changed, so that editing a formula costs no run.
class Pipeline {
public:
    /// Compares with `pins`, and then with the scene's own `compare`. Throws `InputError` for a log that does not open.
    Outcome run(const std::shared_ptr<const Setup>& setup, const Job& job = {}, std::vector<OtherRun> pins = {},
                const std::function<void(const Run&)>& everySecond = {});
    /// From now on, gives `replayed` for as long as the source would give `run`.
    void substitute(const std::shared_ptr<const Run>& run, const std::shared_ptr<const Run>& replayed) {
        m_run = m_run == run ? replayed : m_run;
    }
    /// Loads the runs that the scene compares with.
    std::vector<OtherRun> othersOf(const Setup& setup, const Job& job);

private:
    struct Other {
        std::string stamp;
        std::shared_ptr<const Setup> setup;
        std::unique_ptr<Pipeline> pipeline = std::make_unique<Pipeline>();
    };

    std::shared_ptr<const Run> sourceRun(const std::shared_ptr<const Setup>& setup, const Job& job,
                                         const std::function<void(const Run&)>& everySecond = {});

    std::optional<RunKey> m_key;
    std::shared_ptr<const Run> m_run;

    std::map<std::string, Other> m_others; ///< Cached compared runs, by file name.
};

} // namespace shakedown
