#include "runner/explore/remedies.h"

namespace shakedown::explore {
namespace {

using Effect = KnownFaults::Effect;

constexpr std::size_t mostKept = 4;
constexpr std::size_t mostPaired = 6;
constexpr double enoughShare = 0.35; // Of the budget. Screening ends then, if it has found something.
/// A remedy that shifts the figures by less than this is good enough to leave the inline literals alone.
constexpr double smallShift = 0.25;

Values with(Values values, const Remedy::Step& step) {
    values[step.ladder.key] = step.ladder.rungs[step.rung];
    return values;
}

std::vector<Play> firstPlaysOf(const KnownFaults& faults) {
    std::vector<Play> plays;
    for (const KnownFaults::Fault& fault : faults.all())
        plays.push_back(faults.playOf(fault.plays.front()));
    return plays;
}

bool isGoodEnough(const Remedy& remedy) {
    return remedy.feel.figureShift < smallShift || remedy.steps.back().ladder.isAdvised;
}

} // namespace

Values Remedy::values() const {
    Values values;
    for (const Step& step : steps)
        values = with(std::move(values), step);
    return values;
}

void sortRemedies(std::vector<Remedy>& remedies) {
    std::ranges::stable_sort(remedies, {},
                             [](const Remedy& it) { return std::pair(-std::ssize(it.removed), it.cost); });
}

RemedyFinder::RemedyFinder(Playground& playground, KnownFaults& faults, std::function<bool(double)> isWithin)
    : m_playground(playground), m_faults(faults), m_isWithin(std::move(isWithin)),
      m_feel(playground, firstPlaysOf(faults)) {}

std::vector<Remedy> RemedyFinder::extend(const std::vector<Remedy>& remedies, const std::string& kind) {
    std::vector<Remedy> found;
    std::vector<Remedy> wanting;
    for (Remedy remedy : remedies) {
        const bool isEnough = !remedy.steps.empty() && m_faults.isRemoved(kind, remedy.values());
        for (Remedy::Step& step : isEnough ? std::span(remedy.steps) : std::span<Remedy::Step>())
            step.aims.insert(kind);
        remedy.removed.insert(kind);
        (isEnough && settle(remedy) ? found : wanting).push_back(remedy);
    }
    std::vector<Ladder> partial;
    const Values base = wanting.empty() ? Values() : wanting.front().values();
    for (const bool isInline : {false, true}) {
        if (wanting.empty() ||
            (isInline && (std::ranges::any_of(found, isGoodEnough) || (!found.empty() && !m_isWithin(enoughShare)))))
            break;
        std::vector<Ladder> ladders = laddersFor(m_playground.setup(), m_faults.find(kind)->finding);
        // Each try at a display rate takes several runs, and a literal is seldom the cause.
        std::erase_if(ladders,
                      [&](const Ladder& it) { return it.isInline != isInline || (isInline && kind == "frame_rate"); });
        addSettled(wanting, screen(ladders, base, kind, partial), kind, found);
    }
    if (found.empty() && m_isWithin(searchShare) && kind != "frame_rate")
        addSettled(wanting, screenPairs(partial, base, kind), kind, found);
    sortRemedies(found);
    found.resize(std::min(found.size(), mostKept));
    return found;
}

std::vector<RemedyFinder::Option> RemedyFinder::screen(const std::vector<Ladder>& ladders, const Values& base,
                                                       const std::string& kind, std::vector<Ladder>& partial) {
    std::vector<Option> options;
    for (auto ladder = ladders.begin();
         ladder != ladders.end() && m_isWithin(options.empty() ? searchShare : enoughShare); ++ladder) {
        const std::vector<std::size_t> samples = ladder->samples();
        std::vector<Values> tries;
        std::ranges::transform(samples, std::back_inserter(tries), [&](std::size_t rung) {
            return with(base, {*ladder, rung});
        });
        const std::vector<Effect> effects = m_faults.effectsOf(tries, kind);
        m_tried[kind].insert(ladder->key);
        if (std::ranges::max(effects) == Effect::None)
            continue;
        if (Texts& bearing = m_bearing[kind]; std::ranges::count(bearing, ladder->key) == 0)
            bearing.push_back(ladder->key);
        partial.push_back(*ladder);
        for (std::size_t i = 0; i < samples.size(); ++i) {
            if (effects[i] == Effect::Removes && m_faults.isRemoved(kind, tries[i])) {
                options.push_back({{*ladder, samples[i], 0, {kind}}});
                break;
            }
        }
    }
    return options;
}

std::vector<RemedyFinder::Option> RemedyFinder::screenPairs(std::vector<Ladder> ladders, const Values& base,
                                                            const std::string& kind) {
    ladders.resize(std::min(ladders.size(), 2 * mostPaired));
    std::vector<Option> options;
    std::vector<Values> tries;
    const auto stepOn = [&](const Ladder& ladder) {
        return Remedy::Step{ladder, ladder.rungs.size() * 2 / 5, 0, {kind}};
    };
    for (auto first = ladders.begin(); first != ladders.end(); ++first) {
        for (auto second = first + 1; second != ladders.end(); ++second) {
            if (first->key != second->key) {
                options.push_back({stepOn(*first), stepOn(*second)});
                tries.push_back(with(with(base, options.back()[0]), options.back()[1]));
            }
        }
    }
    std::vector<Option> working;
    const std::vector<Effect> effects = m_faults.effectsOf(tries, kind);
    for (std::size_t i = 0; i < options.size() && working.size() < mostKept && m_isWithin(1); ++i)
        if (effects[i] == Effect::Removes && m_faults.isRemoved(kind, tries[i]))
            working.push_back(options[i]);
    return working;
}

void RemedyFinder::addSettled(const std::vector<Remedy>& remedies, const std::vector<Option>& options,
                              const std::string& kind, std::vector<Remedy>& found) {
    for (const Remedy& start : remedies) {
        // The first remedy is the best, so it gets the most ways to go on.
        std::size_t room = &start == remedies.data() ? 6 : 1;
        for (auto option = options.begin();
             option != options.end() && room > 0 && m_isWithin(found.empty() ? 1 : searchShare); ++option) {
            Remedy remedy = start;
            for (const Remedy::Step& step : *option) {
                const auto same =
                    std::ranges::find(remedy.steps, step.ladder.key, [](const auto& it) { return it.ladder.key; });
                if (same == remedy.steps.end())
                    remedy.steps.push_back(step);
                else
                    same->aims.insert(kind);
            }
            dropNeedlessSteps(remedy);
            const auto isTheSame = [&](const Remedy& other) { return other.values() == remedy.values(); };
            if (settle(remedy) && std::ranges::none_of(found, isTheSame)) {
                found.push_back(std::move(remedy));
                --room;
            }
        }
    }
}

void RemedyFinder::dropNeedlessSteps(Remedy& remedy) {
    for (std::size_t i = remedy.steps.size() - 1; i-- > 0;) {
        Remedy fewer = remedy;
        fewer.steps.back().aims.insert(remedy.steps[i].aims.begin(), remedy.steps[i].aims.end());
        fewer.steps.erase(fewer.steps.begin() + static_cast<std::ptrdiff_t>(i));
        if (std::ranges::all_of(fewer.removed,
                                [&](const std::string& kind) { return m_faults.isRemoved(kind, fewer.values()); }))
            remedy = std::move(fewer);
    }
}

bool RemedyFinder::settleStep(Remedy& remedy, Remedy::Step& step) {
    const std::size_t last = step.ladder.rungs.size() - 1;
    const auto isEnough = [&](std::size_t rung) {
        step.rung = std::min(rung, last);
        return m_isWithin(1) && std::ranges::all_of(step.aims, [&](const std::string& kind) {
                   return m_faults.isRemoved(kind, remedy.values());
               });
    };
    std::size_t low = step.lowest;
    std::size_t high = step.rung;
    for (std::size_t stride = 1; !isEnough(high); stride *= 2) {
        if (high == last || !m_isWithin(1))
            return false;
        low = high + 1;
        high = std::min(high + stride, last);
    }
    while (low < high)
        if (const std::size_t middle = (low + high) / 2; isEnough(middle))
            high = middle;
        else
            low = middle + 1;
    // A fault can come and go as a constant moves, so four rungs in a row must be enough. The third is taken.
    while (high < last && !(isEnough(high) && isEnough(high + 1) && isEnough(high + 2) && isEnough(high + 3)))
        ++high;
    step.lowest = high;
    return isEnough(high + 2) && (high < last || last == 0);
}

bool RemedyFinder::settle(Remedy& remedy) {
    const auto isRemoved = [&](const std::string& kind) { return m_faults.isRemoved(kind, remedy.values()); };
    if (!std::ranges::all_of(remedy.steps, [&](Remedy::Step& step) { return settleStep(remedy, step); }) ||
        !std::ranges::all_of(remedy.removed, isRemoved))
        return false;
    const Values values = remedy.values();
    if (!m_feels.contains(values))
        m_feels[values] = m_feel.changeWith(values);
    remedy.feel = m_feels.at(values);
    remedy.cost = remedy.feel.cost();
    for (const Remedy::Step& step : remedy.steps) {
        const double size = sizeOfChange(m_playground.setup().tuning.at(step.ladder.key), values.at(step.ladder.key));
        remedy.cost += 0.5 + 0.02 * size + (step.ladder.isAdvised ? 0 : 1) + (step.ladder.isInline ? 0.2 : 0);
    }
    return !remedy.feel.removesFeature &&
           std::ranges::none_of(remedy.feel.failures, [&](const std::string& kind) { return !m_faults.find(kind); });
}

} // namespace shakedown::explore
