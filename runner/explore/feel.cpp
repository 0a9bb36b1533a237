#include "runner/explore/feel.h"
#include <ranges>

namespace shakedown::explore {
namespace {

constexpr std::size_t mostRecorded = 3;
constexpr std::size_t mostMoves = 4;
constexpr double leastKept = 0.1; // A figure that falls below this share of itself is a feature that has gone.

/// The height of the first rise after `time`, and how long it is until the player is down again.
std::pair<double, double> jumpIn(const PlayerPath& path, double time) {
    if (path.empty())
        return {0, 0};
    const auto heightAt = [&](std::size_t i) { return path.places[i].y - path.at(time).y; };
    std::size_t top = path.sampleAt(time);
    while (top + 1 < path.places.size() && (heightAt(top + 1) >= heightAt(top) || path.times[top] < time + tick))
        ++top;
    std::size_t end = top;
    while (end + 1 < path.places.size() && heightAt(end) > 0.02 * heightAt(top))
        ++end;
    return {std::max(heightAt(top), 0.0F), path.times[end] - time};
}

double shiftOf(const Figure& figure) {
    if (sameValue(Value(figure.before), Value(figure.after)))
        return 0;
    const double ratio = figure.after / figure.before;
    return ratio > 0 ? std::min(std::abs(std::log(ratio)), 3.0) : 3;
}

} // namespace

Feel::Feel(Playground& playground, const std::vector<Play>& faulty) : m_playground(playground), m_plays(1) {
    std::ranges::copy(playground.recorded() | std::views::take(mostRecorded), std::back_inserter(m_plays));
    std::ranges::copy_if(faulty | std::views::take(mostRecorded), std::back_inserter(m_plays),
                         [](const Play& play) { return play.drive && !play.drive->tracks.empty(); });
    m_given = m_plays.size() - 1;
    for (const Control& control : playground.controls())
        if (control.role == Control::Role::Move && m_plays.size() <= m_given + mostMoves)
            m_plays.push_back(playground.holding({control}, 1.5, 1));
    const auto jump = std::ranges::find(playground.controls(), Control::Role::Jump, &Control::role);
    if (jump != playground.controls().end()) {
        m_plays.push_back(playground.holding({*jump}, 0.3, 3));
        m_jumpTime = playground.holding({}, 0, 0).seconds;
    }
    m_before = trialsWith({});
}

std::vector<Trial> Feel::trialsWith(const Values& values) const {
    std::vector<Attempt> attempts;
    std::ranges::transform(m_plays, std::back_inserter(attempts), [&](const Play& play) {
        return Attempt{play, values};
    });
    return m_playground.run(attempts);
}

std::vector<Figure> Feel::figuresOf(const std::vector<Trial>& after) const {
    const std::string& unit = m_playground.blankMap().unit;
    Figure speed{"top speed", unit.empty() ? "" : unit + "/s", 0, 0};
    for (std::size_t i = 1; i < m_plays.size(); ++i) {
        speed.before = std::max(speed.before, m_before[i].path.topSpeed(m_before[i].lossTime()));
        speed.after = std::max(speed.after, after[i].path.topSpeed(after[i].lossTime()));
    }
    std::vector<Figure> figures;
    if (speed.before > 0 && m_playground.idleTrial().path.isPlace)
        figures.push_back(speed);
    if (m_jumpTime) {
        const auto [height, seconds] = jumpIn(m_before.back().path, *m_jumpTime);
        const auto [newHeight, newSeconds] = jumpIn(after.back().path, *m_jumpTime);
        figures.insert(figures.end(),
                       {{"jump height", unit, height, newHeight}, {"time in the air", "s", seconds, newSeconds}});
    }
    return figures;
}

double Feel::pathShiftOf(const std::vector<Trial>& after) const {
    double apart = 0;
    double reach = 0;
    // With no input to try, the scene's own run is the play.
    const std::size_t first = m_plays.size() > 1 ? 1 : 0;
    for (std::size_t i = first; i < (m_playground.recorded().empty() ? m_plays.size() : 1 + m_given); ++i) {
        const PlayerPath& old = m_before[i].path;
        if (old.empty() || after[i].path.empty())
            continue;
        const double until = m_plays[i].escape ? m_plays[i].escape->at : m_before[i].lossTime();
        const std::size_t start = i > m_given ? old.sampleAt(m_playground.holding({}, 0, 0).seconds) : 0;
        const std::size_t end = std::max(old.sampleAt(until - tick), start) + 1;
        float furthest = m_playground.blankMap().size;
        for (std::size_t each = start; each < end; ++each) {
            apart +=
                glm::distance(old.places[each], after[i].path.at(old.times[each])) / static_cast<double>(end - start);
            furthest = std::max(furthest, glm::distance(old.places[each], old.places[start]));
        }
        reach += furthest;
    }
    return reach > 0 ? apart / reach : missing;
}

FeelChange Feel::changeWith(const Values& values) const {
    const std::vector<Trial> after = trialsWith(values);
    FeelChange change{figuresOf(after), pathShiftOf(after)};
    for (const Figure& figure : change.figures) {
        change.figureShift += shiftOf(figure);
        change.removesFeature |= figure.after < leastKept * figure.before;
    }
    const Trial& old = m_before.front();
    const Trial& now = after.front();
    change.removesFeature |= now.bodies < old.bodies || (now.path.empty() && !old.path.empty());
    std::vector<Figure> metrics;
    for (const Definition& definition : m_playground.setup().scene.definitions) {
        const auto before = std::ranges::find(old.metrics, definition.name, &Metric::name);
        const auto later = std::ranges::find(now.metrics, definition.name, &Metric::name);
        if (definition.kind == Definition::Kind::Metric && before != old.metrics.end() && later != now.metrics.end())
            metrics.push_back({definition.name, before->unit, before->value, later->value});
    }
    for (const Figure& metric : metrics) {
        change.figureShift += std::min(shiftOf(metric), 1.0) / static_cast<double>(metrics.size());
        change.figures.push_back(metric);
    }
    for (const Trial& trial : after)
        for (const Finding& fault : trial.faults)
            if (fault.fails())
                change.failures.insert(kindOf(fault));
    return change;
}

} // namespace shakedown::explore
