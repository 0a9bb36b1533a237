#include "runner/study/safe_range.h"

#include "core/base/limits.h"
#include "core/base/text.h"

namespace shakedown::study {
namespace {

constexpr std::size_t firstLook = 17;
constexpr double edgeFineness = 1e-4; // Of the range.

void addNew(Texts& names, const Texts& more) {
    for (const std::string& name : more)
        if (std::ranges::count(names, name) == 0)
            names.push_back(name);
}

/// The verdicts along one tunable.
class Line {
public:
    explicit Line(Factor factor) : m_factor(std::move(factor)), m_keys(keysOf({m_factor})) {}

    /// None once every edge is as sharp as it can be.
    [[nodiscard]] std::vector<Case> nextCases(std::uint64_t seed) const {
        std::vector<Value> values = m_tried.empty() ? m_factor.levelsOr(firstLook) : std::vector<Value>();
        if (m_tried.empty() && m_factor.range->contains(std::get<double>(m_factor.present)) &&
            std::ranges::count(values, m_factor.present) == 0)
            values.push_back(m_factor.present);
        forEachEdge([&](const auto& low, const auto& high) {
            const double middle =
                m_factor.at((m_factor.shareOf(low.first) + m_factor.shareOf(high.first)) / 2, edgeFineness);
            if (middle > low.first && middle < high.first)
                values.emplace_back(middle);
        });
        std::vector<Case> cases;
        cases.reserve(values.size());
        for (const Value& value : values)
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
        for (const auto& [value, verdict] : m_tried) {
            if (range.stretches.empty() || range.stretches.back().faults.empty() != verdict.faults.empty())
                range.stretches.push_back({value, value});
            range.stretches.back().to = value;
            addNew(range.stretches.back().faults, verdict.faults);
        }
        forEachEdge([&](const auto& low, const auto& high) {
            const auto& [safe, unsafe] = low.second.faults.empty() ? std::tie(low, high) : std::tie(high, low);
            range.edges.push_back({safe.first, unsafe.first, unsafe.second.faults, unsafe.second.detail});
        });
        return range;
    }

private:
    struct Verdict {
        Texts faults;
        std::string detail;
    };

    template <class Visit>
    void forEachEdge(Visit visit) const {
        for (auto low = m_tried.begin(); low != m_tried.end() && std::next(low) != m_tried.end(); ++low)
            if (low->second.faults.empty() != std::next(low)->second.faults.empty())
                visit(*low, *std::next(low));
    }

    Factor m_factor;
    std::shared_ptr<const Names> m_keys;
    std::map<double, Verdict> m_tried;
};

/// False if it was stopped.
bool settle(std::vector<Line>& lines, Trials& trials, std::size_t seeds) {
    while (!trials.stopped()) {
        std::vector<Case> cases;
        std::vector<Line*> owners;
        for (Line& line : lines) {
            std::ranges::move(line.nextCases(trials.setup().scene.seed), std::back_inserter(cases));
            owners.resize(cases.size(), &line);
        }
        if (cases.empty())
            return true;
        for (std::size_t i = 0; const std::vector<Row>& rows : trials.run(cases, seeds))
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

std::string SafeRange::text() const {
    const auto shown = [&](double value) { return quantityText(value, unit); };
    const auto span = [&](double from, double to) { return "from " + shown(from) + " to " + shown(to); };
    if (edges.empty()) {
        const Stretch& whole = stretches.front();
        return whole.faults.empty() ? "safe all the way " + span(whole.from, whole.to)
                                    : "nowhere safe " + span(whole.from, whole.to) + ": " + breakageText(whole.faults);
    }
    Texts safe;
    for (const Stretch& stretch : stretches)
        if (stretch.faults.empty())
            safe.push_back(stretch.from == stretch.to ? "at " + shown(stretch.from) : span(stretch.from, stretch.to));
    std::string text = "safe " + joined(safe, ", and ");
    for (const Edge& edge : edges)
        text +=
            (edge.unsafe > edge.safe ? "; above " : "; below ") + shown(edge.safe) + ", " + breakageText(edge.faults);
    return text;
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

    Trials trials(setup, options);
    std::vector<SafeRange> found;
    // A bisection has one run to do at a time, so several go side by side.
    const std::size_t together = seeds > 1 ? 1 : options.jobs;
    for (std::size_t first = 0; first < factors.size(); first += together) {
        std::vector<Line> lines;
        for (std::size_t i = first; i < std::min(first + together, factors.size()); ++i)
            lines.emplace_back(factors[i]);
        if (!settle(lines, trials, seeds))
            break;
        for (const Line& line : lines)
            onRange(found.emplace_back(line.result()));
    }
    return found;
}

} // namespace shakedown::study
