#include "workbench/studies.h"

#include "core/base/parallel.h"
#include "runner/setup/overlays.h"

namespace shakedown {

void Studies::follow(std::shared_ptr<const Setup> setup) {
    m_setup = std::move(setup);
    m_runKeys = {};
    emit changed();
}

void Studies::clear() {
    m_job.abandon();
    m_running.reset();
    m_problems.clear();
    m_sweep = {};
    m_ranking = {};
    m_fit = {};
    m_exploration = {};
    m_explorations = 0;
    m_repair = {};
    m_plan.reset();
    m_ranges.clear();
    follow(nullptr);
}

const std::shared_ptr<const RunKey>& Studies::runKeyFor(const Texts& keys) const {
    const bool variesPreset = std::ranges::count(keys, study::presetKey) > 0;
    auto& runKey = m_runKeys.at(variesPreset ? 1 : 0);
    if (!runKey)
        runKey = std::make_shared<const RunKey>(variesPreset ? withPreset(*m_setup, "") : *m_setup, RunKey::Verdict);
    return runKey;
}

bool Studies::isStale(const Origin& origin) const {
    return origin.runKey && (m_setup->traits().isLive || !origin.runKey->isAlike(*runKeyFor(origin.keys), origin.keys));
}

Studies::Origin Studies::originFor(const std::vector<Variation>& vary) const {
    Origin origin{m_setup};
    std::ranges::transform(vary, std::back_inserter(origin.keys), &Variation::key);
    origin.runKey = runKeyFor(origin.keys);
    return origin;
}

void Studies::start(Kind kind, std::function<void(const study::Options&, const Deliver&)> work) {
    m_job.abandon();
    m_running = kind;
    m_problems.erase(kind);
    const Deliver announce = [this, deliver = m_job.resultPoster()](LatestJob::Then then) {
        deliver([this, then = std::move(then)] {
            then();
            emit changed();
        });
    };
    m_job.start([this, kind, announce, work = std::move(work)](const Job& job) -> LatestJob::Then {
        const auto problem = attempt([&] { work({coreCount(), job.stop}, announce); });
        return [this, kind, problem] {
            m_running.reset();
            if (problem)
                m_problems[kind] = problem->location.line > 0 ? problem->text() : problem->message;
            if (problem && kind == Kind::Ranges)
                emit refused(*problem);
            if (!problem && kind == Kind::Fit)
                emit fitEnded();
            emit changed();
        };
    });
    emit changed();
}

void Studies::startSweep(const SweepSettings& settings) {
    if (const auto problem = attempt([&] { m_plan = std::make_shared<const study::SweepPlan>(*m_setup, settings); })) {
        m_problems[Kind::Sweep] = problem->location.line > 0 ? problem->text() : problem->message;
        emit changed();
        return;
    }
    m_sweepSettings = settings;
    m_sweep = {originFor(settings.vary)};
    emit sweepStarted();
    start(Kind::Sweep, [=, this, setup = m_setup](const study::Options& options, const Deliver& deliver) {
        const auto keep = [&](const std::shared_ptr<const study::Sweep>& sweep) {
            deliver([this, sweep] { m_sweep.result = sweep; });
        };
        keep(study::runSweep(*setup, settings, {.options = options, .onProgress = keep}));
    });
}

const study::Sweep* Studies::finishedSweep(const std::string& name) const {
    const auto named = std::ranges::find(m_setup->scene.sweeps, name, &SweepSettings::name);
    if (named == m_setup->scene.sweeps.end() || !m_sweep.result || !m_sweep.result->isComplete() ||
        isStale(m_sweep.origin))
        return nullptr;
    bool isSame = false;
    std::ignore = attempt([&] { isSame = study::SweepPlan(*m_setup, *named).digest() == m_plan->digest(); });
    return isSame ? m_sweep.result.get() : nullptr;
}

void Studies::startRanking(const study::RankRequest& request) {
    m_ranking = {originFor({})};
    start(Kind::Ranking, [=, this, setup = m_setup](const study::Options& options, const Deliver& deliver) {
        rankTunables(*setup, request, options, [&](const study::Ranking& soFar) {
            deliver([this, result = std::make_shared<const study::Ranking>(soFar)] { m_ranking.result = result; });
        });
    });
}

void Studies::startFit(const FitSettings& settings) {
    m_fit = {originFor(settings.vary)};
    start(Kind::Fit, [=, this, setup = m_setup](const study::Options& options, const Deliver& deliver) {
        const auto keep = [&](const study::Fit& fit) {
            deliver([this, result = std::make_shared<const study::Fit>(fit)] { m_fit.result = result; });
        };
        keep(runFit(*setup, settings, options, keep));
    });
}

void Studies::startRanges(const std::vector<Variation>& vary, std::size_t seeds) {
    m_rangeProgress = {0, vary.size()};
    start(Kind::Ranges, [=, this, origin = originFor({})](const study::Options& options, const Deliver& deliver) {
        findSafeRanges(*origin.setup, vary, seeds, options, [&](const study::SafeRange& range) {
            deliver([this, origin, result = std::make_shared<const study::SafeRange>(range)] {
                m_ranges[result->key] = {{origin.setup, origin.runKey, {result->key}}, result};
                ++m_rangeProgress.first;
            });
        });
    });
}

void Studies::startExploration(double budget) {
    m_exploration = {originFor({})};
    ++m_explorations;
    const parts::Shard stream{m_explorations, m_explorations};
    start(Kind::Exploration, [=, this, setup = m_setup](const study::Options& options, const Deliver& deliver) {
        const auto keep = [&](const explore::Exploration& soFar) {
            deliver([this, result = std::make_shared<const explore::Exploration>(soFar)] {
                m_exploration.result = result;
            });
        };
        keep(explore::runExploration(*setup, {budget, std::nullopt, stream, options.jobs, options.stop, keep}));
    });
    emit searchStarted(Kind::Exploration);
}

void Studies::startRepair(const std::string& kind, const std::vector<explore::Play>& plays) {
    m_repair = {originFor({})};
    start(Kind::Repair, [=, this, setup = m_setup](const study::Options& options, const Deliver& deliver) {
        const auto keep = [&](const explore::Repair& soFar) {
            deliver([this, result = std::make_shared<const explore::Repair>(soFar)] { m_repair.result = result; });
        };
        keep(explore::runRepair(*setup, {explore::usualRepairSeconds, kind, plays, options.jobs, options.stop, keep}));
    });
    emit searchStarted(Kind::Repair);
}

void Studies::forgetRanges() {
    m_ranges.clear();
    emit changed();
}

} // namespace shakedown
