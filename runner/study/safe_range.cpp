#include "runner/study/safe_range.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <numeric>
#include <set>

namespace shakedown::study {
namespace {

constexpr std::size_t firstLook = 17;
constexpr double edgeFineness = 1e-4; // Precision of an edge, as a share of the range.
/// The narrowest safe band, as a share of the range. A narrower streak of passes is patchy, unless it is the only one.
constexpr double leastSafeShare = 1.0 / 16;
/// A band is safe once it has passed at this many steps across it.
constexpr double stepsInSafeBand = 40;
// A patch is where passes and failures alternate. Near a patch, failures become so narrow that few values hit them. So
// every band then takes more steps, its quarter next to a patch still more, and its last tenth counts as patchy.
constexpr double stepsAmongPatches = 160;
constexpr double stepsNextToPatch = 640;
constexpr double shareNextToPatch = 0.25;
constexpr double marginFromPatch = 0.1;

void addNew(Texts& names, const Texts& more) {
    for (const std::string& name : more)
        if (std::ranges::count(names, name) == 0)
            names.push_back(name);
}

/// The verdicts along one tunable.
class Line {
public:
    explicit Line(Factor factor) : m_factor(std::move(factor)), m_keys(keysOf({m_factor})) {}

    /// The cases to run next. Empty once every band that may be safe has sharp edges, and has been tried all along.
    [[nodiscard]] std::vector<Case> nextCases(std::uint64_t seed) const {
        std::set<double> values = m_tried.empty() ? firstValues() : valuesAtEdges();
        if (values.empty())
            values = valuesAroundLonePasses();
        // The coarse search comes first, as it rules out most bands.
        for (const bool closely : {false, true})
            if (values.empty())
                values = valuesInSafeBands(closely);
        std::vector<Case> cases;
        for (const double value : values)
            cases.push_back({m_keys, {value}, seed});
        return cases;
    }

    void take(const std::vector<Row>& seeds) {
        Verdict& verdict = m_tried[std::get<double>(seeds.front().values.front())];
        for (const Row& row : seeds) {
            if (verdict.faults.empty() && !row.passed())
                verdict.detail = row.detail + (seeds.size() > 1 ? ", on seed " + std::to_string(row.seed) : "");
            addNew(verdict.faults, row.faults());
        }
    }

    [[nodiscard]] SafeRange result() const {
        SafeRange range{m_factor.key, m_factor.about.unit, std::get<double>(m_factor.present)};
        const std::vector<Streak> all = streaks();
        std::optional<Zone> last;
        for (std::size_t i = 0; i < all.size(); ++i) {
            for (auto tried = all[i].first; tried != std::next(all[i].last); ++tried) {
                if (const Zone zone = zoneOf(all, i, tried); std::exchange(last, zone) != zone)
                    range.stretches.push_back({tried->first});
                SafeRange::Stretch& stretch = range.stretches.back();
                stretch.to = tried->first;
                addNew(stretch.faults, tried->second.faults);
                ++stretch.tried;
                stretch.failed += all[i].passes() ? 0 : 1;
            }
        }
        forEachEdge([&](Tried safe, Tried unsafe) {
            range.edges.push_back({safe->first, unsafe->first, unsafe->second.faults, unsafe->second.detail});
        });
        return range;
    }

private:
    struct Verdict {
        Texts faults;
        std::string detail;
    };
    using Tried = std::map<double, Verdict>::const_iterator;
    enum class Zone { Safe, Patchy, Failing };
    /// Neighbouring values that all pass, or all fail.
    struct Streak {
        Tried first;
        Tried last;
        bool mayBeSafe = false;
        bool followsPatch = false;
        bool precedesPatch = false;

        [[nodiscard]] bool passes() const { return first->second.faults.empty(); }
    };

    [[nodiscard]] double shareOf(const Streak& streak) const {
        return std::abs(m_factor.shareOf(streak.last->first) - m_factor.shareOf(streak.first->first));
    }

    [[nodiscard]] std::vector<Streak> streaks() const {
        std::vector<Streak> all;
        for (auto tried = m_tried.begin(); tried != m_tried.end(); ++tried) {
            if (all.empty() || all.back().passes() != tried->second.faults.empty())
                all.push_back({tried});
            all.back().last = tried;
        }
        const bool isAlone = std::ranges::count_if(all, &Streak::passes) == 1;
        for (Streak& streak : all)
            streak.mayBeSafe = streak.passes() && (isAlone || shareOf(streak) >= leastSafeShare * (1 - 1e-6));
        for (std::size_t i = 0; i + 2 < all.size(); ++i) {
            const bool isSliver = !all[i + 1].passes() && shareOf(all[i + 1]) < leastSafeShare;
            all[i].precedesPatch = isSliver && !all[i + 2].mayBeSafe;
            all[i + 2].followsPatch = isSliver && !all[i].mayBeSafe;
        }
        return all;
    }

    /// Whether `tried` lies within `share` of the streak's width from an end at which a patch begins.
    [[nodiscard]] bool isNearPatch(const Streak& streak, Tried tried, double share) const {
        const double reach = share * shareOf(streak);
        return (streak.followsPatch && shareOf({streak.first, tried}) < reach) ||
               (streak.precedesPatch && shareOf({tried, streak.last}) < reach);
    }

    /// The zone of a value in streak `i`. Failures belong to a patch if they lie between its passes, or if they are
    /// next to it and are either very narrow or next to its only streak of passes.
    [[nodiscard]] Zone zoneOf(const std::vector<Streak>& all, std::size_t i, Tried tried) const {
        if (all[i].passes())
            return all[i].mayBeSafe && !isNearPatch(all[i], tried, marginFromPatch) ? Zone::Safe : Zone::Patchy;
        const auto isInPatch = [&](std::size_t other) { return other < all.size() && !all[other].mayBeSafe; };
        const bool before = i > 0 && isInPatch(i - 1);
        const bool after = isInPatch(i + 1);
        const bool isLonePass = before ? i < 3 || !isInPatch(i - 3) : !isInPatch(i + 3);
        const bool joins = (before && after) || ((before || after) && (shareOf(all[i]) < leastSafeShare || isLonePass));
        return joins ? Zone::Patchy : Zone::Failing;
    }

    /// Calls `visit(safe, unsafe)` at each end of a band that may be safe, in order.
    template <class Visit>
    void forEachEdge(Visit visit) const {
        for (const Streak& streak : streaks()) {
            if (streak.mayBeSafe && streak.first != m_tried.begin())
                visit(streak.first, std::prev(streak.first));
            if (streak.mayBeSafe && std::next(streak.last) != m_tried.end())
                visit(streak.last, std::next(streak.last));
        }
    }

    /// Adds the values that cut the gap between two neighbours into `pieces`, as far as the precision allows.
    void addBetween(Tried a, Tried b, int pieces, std::set<double>& values) const {
        for (int cut = 1; cut < pieces; ++cut) {
            const double share = std::lerp(m_factor.shareOf(a->first), m_factor.shareOf(b->first), 1.0 * cut / pieces);
            if (const double value = m_factor.at(share, edgeFineness);
                value > std::min(a->first, b->first) && value < std::max(a->first, b->first))
                values.insert(value);
        }
    }

    [[nodiscard]] std::set<double> firstValues() const {
        std::set<double> values;
        for (const Value& value : m_factor.levelsOr(firstLook))
            values.insert(std::get<double>(value));
        if (const double present = std::get<double>(m_factor.present); m_factor.range->contains(present))
            values.insert(present);
        return values;
    }

    [[nodiscard]] std::set<double> valuesAtEdges() const {
        std::set<double> values;
        forEachEdge([&](Tried safe, Tried unsafe) { addBetween(safe, unsafe, 2, values); });
        return values;
    }

    /// A streak of passes may only look too narrow, as its true edges lie in the gaps on each side. Bisects those gaps.
    [[nodiscard]] std::set<double> valuesAroundLonePasses() const {
        std::set<double> values;
        for (const Streak& streak : streaks()) {
            if (!streak.passes() || streak.mayBeSafe)
                continue;
            for (const auto end : {streak.first, std::next(streak.last)})
                if (end != m_tried.begin() && end != m_tried.end() &&
                    shareOf({std::prev(end), end}) > leastSafeShare / 4)
                    addBetween(std::prev(end), end, 2, values);
        }
        return values;
    }

    [[nodiscard]] std::set<double> valuesInSafeBands(bool closely) const {
        const std::vector<Streak> all = streaks();
        const bool isAmongPatches = closely && std::ranges::count_if(all, &Streak::passes) > 1;
        std::set<double> values;
        for (const Streak& streak : all) {
            for (auto low = streak.first; streak.mayBeSafe && low != streak.last; ++low) {
                double steps = isAmongPatches ? stepsAmongPatches : stepsInSafeBand;
                if (closely && isNearPatch(streak, low, shareNextToPatch))
                    steps = stepsNextToPatch;
                const double pieces = std::ceil(steps * shareOf({low, std::next(low)}) / shareOf(streak) - 0.05);
                addBetween(low, std::next(low), static_cast<int>(pieces), values);
            }
        }
        return values;
    }

    Factor m_factor;
    std::shared_ptr<const Names> m_keys;
    std::map<double, Verdict> m_tried;
};

/// Runs cases until no line needs more. False if the study was stopped.
bool settle(std::vector<Line>& lines, CaseRunner& runner, std::size_t seeds) {
    while (!runner.stopped()) {
        std::vector<Case> cases;
        std::vector<Line*> owners;
        for (Line& line : lines) {
            std::ranges::move(line.nextCases(runner.setup().scene.seed), std::back_inserter(cases));
            owners.resize(cases.size(), &line);
        }
        if (cases.empty())
            return true;
        for (std::size_t i = 0; const std::vector<Row>& rows : runner.run(cases, seeds))
            owners[i++]->take(rows);
    }
    return false;
}

std::string breakageText(const Texts& faults) {
    if (faults == Texts{"error"})
        return "it cannot run";
    return joined(faults, ", ") + (faults.size() == 1 ? " fails" : " fail");
}

} // namespace

std::size_t SafeRange::tried() const {
    return std::transform_reduce(stretches.begin(), stretches.end(), std::size_t{0}, std::plus(),
                                 std::mem_fn(&Stretch::tried));
}

std::string SafeRange::text() const {
    const auto shown = [&](double value) { return quantityText(value, unit); };
    const auto span = [&](double from, double to) {
        return from == to ? "at " + shown(from) : "from " + shown(from) + " to " + shown(to);
    };
    Texts safe;
    Texts phrases;
    for (const Stretch& stretch : stretches)
        if (stretch.failed == 0)
            safe.push_back(span(stretch.from, stretch.to));
    if (safe.empty())
        phrases.push_back("no safe band found " + span(stretches.front().from, stretches.back().to) + ": " +
                          breakageText(stretches.front().faults));
    else
        phrases.push_back((edges.empty() ? "safe all the way " : "safe ") + joined(safe, ", and "));
    for (const Edge& edge : edges) {
        const auto endsAtEdge = [&](const Stretch& band) {
            return band.failed == 0 && (band.from == edge.safe || band.to == edge.safe);
        };
        if (std::ranges::any_of(stretches, endsAtEdge))
            phrases.push_back((edge.unsafe > edge.safe ? "above " : "below ") + shown(edge.safe) + ", " +
                              breakageText(edge.faults));
    }
    for (const Stretch& stretch : stretches)
        if (stretch.isPatchy())
            phrases.push_back("patchy " + span(stretch.from, stretch.to) + ", where " + breakageText(stretch.faults) +
                              " at " + std::to_string(stretch.failed) + " of " + counted(stretch.tried, "value"));
    return joined(phrases, "; ") + "; " + counted(tried(), "value") + " tried";
}

std::vector<SafeRange> findSafeRanges(const Setup& setup, const std::vector<Variation>& vary, std::size_t seeds,
                                      const Options& options, const std::function<void(const SafeRange&)>& onRange) {
    const std::vector<Factor> factors = rangesOf(setup, vary, "a safe range");
    std::size_t runs = 0;
    for (const Factor& factor : factors)
        runs += std::max(factor.levels.size(), firstLook) * seeds;
    if (runs > limits::sweepRuns)
        throw InputError({setup.opening.file}, "these ranges take at least " + counted(runs, "run") +
                                                   ", and the limit is " + std::to_string(limits::sweepRuns) +
                                                   "; take fewer tunables or seeds");

    CaseRunner runner(setup, options);
    std::vector<SafeRange> found;
    // A bisection needs only one run at a time, so several tunables are searched in parallel.
    const std::size_t together = seeds > 1 ? 1 : options.jobs;
    for (std::size_t first = 0; first < factors.size(); first += together) {
        std::vector<Line> lines;
        for (std::size_t i = first; i < std::min(first + together, factors.size()); ++i)
            lines.emplace_back(factors[i]);
        if (!settle(lines, runner, seeds))
            break;
        for (const Line& line : lines)
            onRange(found.emplace_back(line.result()));
    }
    return found;
}

} // namespace shakedown::study
