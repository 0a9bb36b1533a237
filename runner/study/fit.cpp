#include "runner/study/fit.h"

#include "core/base/limits.h"
#include "core/base/spelling.h"
#include "runner/batch/progress.h"
#include "runner/study/minimiser.h"
#include "runner/study/sweep.h"

namespace shakedown::study {
namespace {

constexpr double closeEnough = 0.1; // Search until within this share of a tolerance, leaving the rest for seeds.
constexpr double worstCost = 20;    // The cost of a run that lacks a metric.

Try tryOf(const std::vector<Row>& seeds, const std::vector<Goal>& goals) {
    Try result{seeds.front()};
    result.miss = result.worst = result.slack = 0;
    for (const Goal& goal : goals) {
        const Spread& spread = result.goals.emplace_back(spreadOf(seeds, goal.metric));
        const double miss = spread.count == seeds.size() ? std::abs(spread.mean - goal.target) : unbounded;
        result.miss = std::hypot(result.miss, miss / goal.scale);
        result.worst = std::max(result.worst, miss == 0 ? 0 : miss / goal.tolerance);
        // Coming nearer than the standard error of the mean would fit the seeds, and not the game.
        result.slack =
            std::max(result.slack, miss == 0 ? 0 : miss / std::max(closeEnough * goal.tolerance, spread.error()));
    }
    for (const Row& row : seeds) {
        result.detail = result.faults.empty() ? row.detail : result.detail;
        for (const std::string& fault : row.faults())
            if (std::ranges::count(result.faults, fault) == 0)
                result.faults.push_back(fault);
    }
    const Names& names = *seeds.front().metricNames;
    for (std::size_t i = 0; i < seeds.front().metrics.size(); ++i)
        result.metrics.push_back({names.names[i], spreadOf(seeds, names.names[i]).mean, names.units[i]});
    return result;
}

bool isBetter(const Try& a, const Try& b) {
    const auto rank = [](const Try& each) {
        return std::tuple(!std::isfinite(each.miss), !each.faults.empty(), each.worst > 1, each.miss);
    };
    return rank(a) < rank(b);
}

class Search {
public:
    Search(const Setup& setup, const FitSettings& settings, const Options& options,
           std::function<void(const Fit&)> onProgress)
        : m_fit{rangesOf(setup, settings.vary, "a fit"), goalsOf(settings), settings.seeds, settings.tries},
          m_runner(withLogOf(setup, settings), options, {m_fit.goals, !settings.log.empty()}),
          m_keys(keysOf(m_fit.factors)), m_hasMatch(!settings.match.empty()), m_onProgress(std::move(onProgress)) {
        const std::size_t size = m_fit.factors.size();
        if (size == 0 || size > limits::sweepKeys)
            throw InputError(settings.location, "a fit varies from 1 to " + counted(limits::sweepKeys, "tunable") +
                                                    ", each as KEY=FROM:TO");
        m_fit.mostTries = settings.tries > 0 ? settings.tries : 100 + 150 * size;
        if (m_fit.mostTries * m_fit.seeds > limits::sweepRuns)
            throw InputError(settings.location, "this fit may take " + counted(m_fit.mostTries * m_fit.seeds, "run") +
                                                    ", and the limit is " + std::to_string(limits::sweepRuns) +
                                                    "; take fewer seeds or tries");
        m_fit.notices = m_runner.notices();
    }

    Fit run() {
        constexpr std::size_t restarts = 3;
        if (!begin())
            return m_fit;
        // Start from the present values, so that if there are many answers, the fit finds one near them.
        descend(Method::Smooth, m_fit.start, false, 0.15);
        const std::vector<Try> scattered = isDone() ? std::vector<Try>() : scatter();
        for (std::size_t i = 0; i < std::min(restarts, scattered.size()) && !m_fit.forbidden; ++i)
            if (!m_fit.best.meets() || (m_hasMatch && i == 0))
                descend(Method::Smooth, scattered[i], false, 0.1);
        for (const double step : {0.1, 0.02})
            if (!m_fit.best.meets() || (step < 0.1 && m_hasMatch))
                descend(Method::Rough, m_fit.best, true, step);
        tidy();
        if (m_fit.best.meets())
            m_fit.forbidden.reset();
        confirm();
        m_fit.isFinished = !m_runner.stopped();
        return m_fit;
    }

private:
    [[nodiscard]] Case caseAt(const Numbers& shares, double fineness = 1e-6) const {
        Case chosen{m_keys, {}, m_runner.setup().scene.seed};
        for (std::size_t i = 0; i < shares.size(); ++i)
            chosen.values.emplace_back(m_fit.factors[i].at(shares[i], fineness));
        return chosen;
    }

    [[nodiscard]] Numbers sharesOf(const Case& chosen) const {
        Numbers shares;
        for (std::size_t i = 0; i < chosen.values.size(); ++i)
            shares.push_back(m_fit.factors[i].shareOf(std::get<double>(chosen.values[i])));
        return shares;
    }

    [[nodiscard]] bool isSpent() const {
        return m_runner.stopped() || m_fit.history.size() + Fit::triesToRound >= m_fit.mostTries;
    }
    /// Whether the search can stop. A match has no target value, so it is never close enough to stop early.
    [[nodiscard]] bool isDone() const {
        return isSpent() || (!m_hasMatch && m_fit.best.meets() && m_fit.best.slack <= 1);
    }

    const Try& note(const std::vector<Row>& seeds) {
        const Try& tried = m_tried[seeds.front().values] = tryOf(seeds, m_fit.goals);
        if (m_fit.history.empty() || isBetter(tried, m_fit.best))
            m_fit.best = tried;
        if (tried.worst <= 1 && !tried.faults.empty() && (!m_fit.forbidden || tried.miss < m_fit.forbidden->miss))
            m_fit.forbidden = tried;
        m_fit.history.push_back({tried.miss, tried.faults.empty()});
        if (m_onProgress)
            m_pacer.whenDue([&] { m_onProgress(m_fit); });
        return tried;
    }

    /// Runs a case, or returns its cached result. Null if the fit was stopped.
    const Try* tried(const Case& chosen) {
        if (const auto known = m_tried.find(chosen.values); known != m_tried.end())
            return &known->second;
        const auto rows = m_runner.run({chosen}, m_fit.seeds);
        return rows.empty() ? nullptr : &note(rows.front());
    }

    /// Tries the present values, and the middle of the bounds in case the present values fail. False if stopped.
    bool begin() {
        Case present{m_keys, {}, m_runner.setup().scene.seed};
        for (const Factor& factor : m_fit.factors)
            present.values.emplace_back(
                std::clamp(std::get<double>(factor.present), factor.range->low, factor.range->high));
        const auto rows = m_runner.run({present, caseAt(Numbers(m_fit.factors.size(), 0.5))}, m_fit.seeds);
        if (rows.empty())
            return false;
        const bool ran = std::ranges::any_of(rows[0], [](const Row& row) { return row.status == Row::Status::Ran; });
        calibrate(m_fit.goals, rows[ran ? 0 : 1]);
        m_fit.start = tryOf(rows[0], m_fit.goals);
        note(rows[0]);
        if (!isDone())
            note(rows[1]);
        return true;
    }

    /// One local search. Without `mindsChecks` the cost is smooth, and the checks only decide which try is kept.
    void descend(Method method, const Case& from, bool mindsChecks, double step) {
        const auto cost = [&](const Numbers& shares) -> std::optional<double> {
            const bool isBarred = !mindsChecks && !m_hasMatch && m_fit.forbidden && m_fit.forbidden->slack <= 1;
            const Try* now = isDone() || isBarred ? nullptr : tried(caseAt(shares));
            if (!now)
                return std::nullopt;
            return std::min(std::log1p(now->miss * now->miss), worstCost) +
                   (mindsChecks ? worstCost * static_cast<double>(now->faults.size()) : 0);
        };
        if (!isDone())
            minimise(method, sharesOf(from), step, 30 + 40 * m_fit.factors.size(), cost);
    }

    /// Tries points spread over the bounds, on every core. Returns the tries, nearest first.
    std::vector<Try> scatter() {
        const std::size_t size = m_fit.factors.size();
        std::vector<Case> cases;
        for (std::size_t i = 1;
             i <= std::min(8 + 12 * size, m_fit.mostTries - m_fit.history.size() - Fit::triesToRound); ++i)
            cases.push_back(caseAt(quasiRandomPoint(i, size), 1e-3));
        std::vector<Try> tries;
        for (const std::vector<Row>& seeds : m_runner.run(cases, m_fit.seeds))
            tries.push_back(note(seeds));
        std::ranges::stable_sort(tries, {}, &Try::miss);
        return tries;
    }

    /// Replaces the best values with the roundest values that do about as well.
    void tidy() {
        const Try exact = m_fit.best;
        if (exact.values == m_fit.start.values)
            return;
        for (const double fineness : {1e-2, 1e-3, 1e-4}) {
            const Try* round =
                m_fit.history.size() >= m_fit.mostTries ? nullptr : tried(caseAt(sharesOf(exact), fineness));
            if (round && round->faults == exact.faults && round->meets() == exact.meets() &&
                (round->miss <= exact.miss * 1.0002 || (!m_hasMatch && round->slack <= 2))) {
                m_fit.best = *round;
                return;
            }
        }
    }

    void confirm() {
        constexpr std::size_t leastFresh = 4;
        if (!m_fit.best.meets())
            return;
        Case next = m_fit.best;
        next.seed += m_fit.seeds;
        m_fit.freshSeeds = std::max(m_fit.seeds, leastFresh);
        for (const std::vector<Row>& seeds : m_runner.run({next}, m_fit.freshSeeds))
            m_fit.fresh = tryOf(seeds, m_fit.goals);
        if (m_fit.fresh && m_fit.seeds > 1)
            m_fit.doubt = doubtOn(*m_fit.fresh);

        const Setup fitted = setupOf(m_runner.setup(), m_fit.best);
        for (const Definition& check : fitted.scene.definitions) {
            if (check.across.empty() || !m_fit.doubt.empty())
                continue;
            const auto sweep = runSweep(fitted, sweepNamed(fitted, check.across, check.location),
                                        {.options = m_runner.options(), .keeps = false});
            if (const CheckResult result = judgeAcross({check.name, "", true}, check.across, *sweep); !result.passed)
                m_fit.doubt = check.name + " " + result.detail;
        }
    }

    /// Why the fresh seeds do not confirm the fit; empty if they do. Two means of a few seeds differ by chance, so
    /// three standard errors of that difference are allowed.
    [[nodiscard]] std::string doubtOn(const Try& fresh) const {
        const std::string where = "on " + counted(m_fit.freshSeeds, "fresh seed") + ", ";
        if (!fresh.faults.empty())
            return where + fresh.faults.front() + " fails (" + fresh.detail + ")";
        for (std::size_t i = 0; i < m_fit.goals.size(); ++i) {
            const Goal& goal = m_fit.goals[i];
            const double chance = 3 * std::hypot(fresh.goals[i].error(), m_fit.best.goals[i].error());
            if (!goal.isMatch && (fresh.goals[i].count < m_fit.freshSeeds ||
                                  std::abs(fresh.goals[i].mean - goal.target) > goal.tolerance + chance))
                return where + goal.name + " is " +
                       (fresh.goals[i].count < m_fit.freshSeeds ? "sometimes missing"
                                                                : quantityText(fresh.goals[i].mean, goal.unit));
        }
        return "";
    }

    Fit m_fit;
    CaseRunner m_runner;
    std::shared_ptr<const Names> m_keys;
    bool m_hasMatch;
    std::function<void(const Fit&)> m_onProgress;
    std::map<std::vector<Value>, Try> m_tried;
    Pacer m_pacer;
};

} // namespace

Fit runFit(const Setup& setup, const FitSettings& settings, const Options& options,
           const std::function<void(const Fit&)>& onProgress) {
    return Search(setup, settings, options, onProgress).run();
}

const FitSettings& fitNamed(const Setup& setup, const std::string& name, const SourceLocation& location) {
    const auto found = std::ranges::find(setup.scene.fits, name, &FitSettings::name);
    if (found == setup.scene.fits.end())
        refuseUnknownName(location, "fit", name, setup.scene.fits, &FitSettings::name);
    return *found;
}

} // namespace shakedown::study
