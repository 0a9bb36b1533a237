#pragma once

#include "runner/batch/run_key.h"
#include "runner/study/fit.h"
#include "runner/study/ranking.h"
#include "runner/study/safe_range.h"
#include "runner/study/sweep.h"
#include "workbench/latest_job.h"

namespace shakedown {

/// The last sweep, ranking and fit of the open scene, and its safe ranges. Each runs only when asked, on every core,
/// so starting one stops another. An edit makes them stale.
class Studies : public QObject {
    Q_OBJECT

public:
    enum class Kind { Sweep, Ranking, Fit, Ranges };

    /// What a result was worked out from.
    struct Origin {
        std::shared_ptr<const Setup> setup;
        std::shared_ptr<const parts::RunKey> basis;
        Texts keys; ///< That it varied, so that their own values do not matter.
    };

    template <class Result>
    struct Entry {
        Origin origin;
        std::shared_ptr<const Result> result; ///< Null until there is some of it.
    };

    void follow(std::shared_ptr<const Setup> setup);
    /// It keeps what is done.
    void cancel() { m_job.cancel(); }
    void clear();
    [[nodiscard]] LatestJob& job() { return m_job; }

    void startSweep(const SweepSettings& settings);
    void startRanking(const study::RankRequest& request);
    void startFit(const FitSettings& settings);
    void startRanges(const std::vector<Variation>& vary, std::size_t seeds);
    void forgetRanges();

    [[nodiscard]] bool isRunning(Kind kind) const { return m_running == kind; }
    /// Why the last of that kind could not start or go on; empty if it could.
    [[nodiscard]] std::string problem(Kind kind) const { return m_problems.contains(kind) ? m_problems.at(kind) : ""; }
    [[nodiscard]] bool isStale(const Origin& origin) const;

    [[nodiscard]] const Entry<study::Sweep>& sweep() const { return m_sweep; }
    /// Null until a sweep has started.
    [[nodiscard]] const std::shared_ptr<const study::SweepPlan>& plan() const { return m_plan; }
    [[nodiscard]] const SweepSettings& sweepSettings() const { return m_sweepSettings; }
    /// The scene's sweep of that name, if it has run to its end and is not stale.
    [[nodiscard]] const study::Sweep* finishedSweep(const std::string& name) const;
    [[nodiscard]] const Entry<study::Ranking>& ranking() const { return m_ranking; }
    [[nodiscard]] const Entry<study::Fit>& fit() const { return m_fit; }
    [[nodiscard]] const std::map<std::string, Entry<study::SafeRange>>& ranges() const { return m_ranges; }
    /// Found, and asked for.
    [[nodiscard]] std::pair<std::size_t, std::size_t> rangeProgress() const { return m_rangeProgress; }

signals:
    void changed();
    void sweepStarted();
    void fitEnded();
    void refused(const shakedown::Diagnostic& reason);

private:
    using Deliver = std::function<void(LatestJob::Then)>;

    [[nodiscard]] Origin originFor(const std::vector<Variation>& vary) const;
    /// `work` hands its results over through the `Deliver`.
    void start(Kind kind, std::function<void(const study::Options&, const Deliver&)> work);

    std::shared_ptr<const Setup> m_setup;
    /// Of that setup, and of it with no preset. Each is made when it is first needed.
    mutable std::array<std::shared_ptr<const parts::RunKey>, 2> m_bases;
    std::optional<Kind> m_running;
    std::map<Kind, std::string> m_problems;
    Entry<study::Sweep> m_sweep;
    std::shared_ptr<const study::SweepPlan> m_plan;
    SweepSettings m_sweepSettings;
    Entry<study::Ranking> m_ranking;
    Entry<study::Fit> m_fit;
    std::map<std::string, Entry<study::SafeRange>> m_ranges;
    std::pair<std::size_t, std::size_t> m_rangeProgress;
    LatestJob m_job;

    [[nodiscard]] const std::shared_ptr<const parts::RunKey>& basisFor(const Texts& keys) const;
};

} // namespace shakedown
