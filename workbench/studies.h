#pragma once

#include "runner/explore/exploration.h"
#include "runner/explore/repair.h"
#include "runner/setup/run_key.h"
#include "runner/study/fit.h"
#include "runner/study/ranking.h"
#include "runner/study/safe_range.h"
#include "runner/study/sweep.h"
#include "workbench/latest_job.h"

namespace shakedown {

/// The latest sweep, ranking, fit, safe ranges, exploration and repair of the open scene. Each study runs only on
/// request and uses every core, so starting one stops any other. An edit makes the results stale.
class Studies : public QObject {
    Q_OBJECT

public:
    enum class Kind { Sweep, Ranking, Fit, Ranges, Exploration, Repair };

    /// The inputs that a result was computed from.
    struct Origin {
        std::shared_ptr<const Setup> setup;
        std::shared_ptr<const RunKey> runKey;
        Texts keys; ///< The keys that the study varied. Editing their values does not make the result stale.
    };

    template <class Result>
    struct Entry {
        Origin origin;
        std::shared_ptr<const Result> result; ///< Null until the first results arrive.
    };

    void follow(std::shared_ptr<const Setup> setup);
    /// Stops the running study, and keeps its results so far.
    void cancel() { m_job.cancel(); }
    void clear();
    [[nodiscard]] LatestJob& job() { return m_job; }

    void startSweep(const SweepSettings& settings);
    void startRanking(const study::RankRequest& request);
    void startFit(const FitSettings& settings);
    void startRanges(const std::vector<Variation>& vary, std::size_t seeds);
    void forgetRanges();
    /// `budget` is in seconds. Each exploration of a scene makes new plays.
    void startExploration(double budget);
    /// Mends the findings of that kind, or all if it is empty. `plays` are inputs that are known to show them.
    void startRepair(const std::string& kind, const std::vector<explore::Play>& plays);

    [[nodiscard]] bool isRunning(Kind kind) const { return m_running == kind; }
    /// Why the last study of this kind could not start or continue. Empty if there was no problem.
    [[nodiscard]] std::string problem(Kind kind) const { return m_problems.contains(kind) ? m_problems.at(kind) : ""; }
    [[nodiscard]] bool isStale(const Origin& origin) const;

    [[nodiscard]] const Entry<study::Sweep>& sweep() const { return m_sweep; }
    /// Null until a sweep has started.
    [[nodiscard]] const std::shared_ptr<const study::SweepPlan>& plan() const { return m_plan; }
    [[nodiscard]] const SweepSettings& sweepSettings() const { return m_sweepSettings; }
    /// The result of the scene's sweep called `name`. Null unless that sweep has finished and is not stale.
    [[nodiscard]] const study::Sweep* finishedSweep(const std::string& name) const;
    [[nodiscard]] const Entry<study::Ranking>& ranking() const { return m_ranking; }
    [[nodiscard]] const Entry<study::Fit>& fit() const { return m_fit; }
    [[nodiscard]] const std::map<std::string, Entry<study::SafeRange>>& ranges() const { return m_ranges; }
    [[nodiscard]] const Entry<explore::Exploration>& exploration() const { return m_exploration; }
    [[nodiscard]] const Entry<explore::Repair>& repair() const { return m_repair; }
    /// The number of safe ranges found, and the number requested.
    [[nodiscard]] std::pair<std::size_t, std::size_t> rangeProgress() const { return m_rangeProgress; }

signals:
    void changed();
    void sweepStarted();
    void fitEnded();
    void searchStarted(shakedown::Studies::Kind kind);
    void refused(const shakedown::Diagnostic& reason);

private:
    using Deliver = std::function<void(LatestJob::Then)>;

    [[nodiscard]] Origin originFor(const std::vector<Variation>& vary) const;
    /// Runs `work` in the background. `work` sends its results to this thread through the `Deliver`.
    void start(Kind kind, std::function<void(const study::Options&, const Deliver&)> work);

    std::shared_ptr<const Setup> m_setup;
    /// Run keys of `m_setup`: [0] as it is, and [1] with no preset. Each is computed on first use.
    mutable std::array<std::shared_ptr<const RunKey>, 2> m_runKeys;
    std::optional<Kind> m_running;
    std::map<Kind, std::string> m_problems;
    Entry<study::Sweep> m_sweep;
    std::shared_ptr<const study::SweepPlan> m_plan;
    SweepSettings m_sweepSettings;
    Entry<study::Ranking> m_ranking;
    Entry<study::Fit> m_fit;
    std::map<std::string, Entry<study::SafeRange>> m_ranges;
    std::pair<std::size_t, std::size_t> m_rangeProgress;
    Entry<explore::Exploration> m_exploration;
    std::size_t m_explorations = 0;
    Entry<explore::Repair> m_repair;
    LatestJob m_job;

    [[nodiscard]] const std::shared_ptr<const RunKey>& runKeyFor(const Texts& keys) const;
};

} // namespace shakedown
