#include "analysis/containment/outline.h"

#include <cmath>
#include <unordered_set>

namespace shakedown::containment {
namespace {

/// Follows the sides of the allowed cells, level by level.
class OutlineTracer {
public:
    explicit OutlineTracer(const Enclosure& enclosure) : m_enclosure(enclosure), m_ground(enclosure.ground) {
        for (SampleId id = 0; id < m_ground.size(); ++id)
            if (m_enclosure.holds(id) &&
                !std::ranges::all_of(m_ground[id].links, [&](SampleId link) { return m_enclosure.holds(link); }))
                m_allowed.push_back(id);
    }

    std::vector<Outline> trace() {
        closeCracks();
        std::vector<Side> sides;
        for (const SampleId id : m_allowed)
            for (int heading = 0; heading < 4; ++heading)
                if (neighbourOf(id, heading) == Sample::none)
                    sides.push_back({id, heading});
        std::unordered_set<std::uint64_t> followers;
        for (const Side& side : sides)
            if (const std::optional<Side> next = after(side))
                followers.insert(next->key());
        // Where levels meet, an edge is open and has two ends. It must be followed from its first side.
        std::ranges::stable_partition(sides, [&](const Side& side) { return !followers.contains(side.key()); });
        std::vector<Outline> outlines;
        for (const Side& side : sides)
            if (!m_traced.contains(side.key()))
                outlines.push_back(follow(side));
        std::erase_if(outlines, [](const Outline& outline) { return outline.size() < 2; });
        return outlines;
    }

private:
    struct Side {
        SampleId id = 0;
        int heading = 0;

        [[nodiscard]] std::uint64_t key() const { return std::uint64_t{id} * 4 + heading; }
    };

    [[nodiscard]] bool isIn(SampleId id) const {
        return m_enclosure.holds(id) || (m_ground[id].is(Sample::Air) && m_closed.contains(id));
    }

    SampleId levelWith(ColumnId column, float y) {
        return m_ground.findIn(column, [&](SampleId next) {
            return std::abs(m_ground[next].y - y) < std::max<double>(m_ground.rules.clearTo, 1.75 * m_ground.cell) &&
                   isIn(next);
        });
    }

    SampleId neighbourOf(SampleId id, int heading) {
        const Sample& sample = m_ground[id];
        if (sample.leads(heading) && m_enclosure.holds(sample.links[heading]))
            return sample.links[heading];
        // A way out or down must be walled, whatever else that cell holds.
        if (sample.opens(heading) &&
            (isFault(sample.links[heading]) || m_ground[sample.links[heading]].y < sample.y - m_ground.rules.step))
            return Sample::none;
        const ColumnId column = m_ground.beside(sample.column, heading);
        const SampleId level = levelWith(column, sample.y);
        return level != Sample::none ? level : topOfCliff(column, sample.y);
    }

    /// The enclosed sample on top of a cliff in `column`, if any. Such a cliff is not an edge of the region.
    [[nodiscard]] SampleId topOfCliff(ColumnId column, float y) const {
        constexpr float highest = 5; // m; more may be a bridge.
        SampleId lowest = Sample::none;
        for (const SampleId id : m_ground.samplesIn(column))
            lowest = m_ground[id].y > y - m_ground.rules.drop && !m_ground[id].is(Sample::Covered) ? id : lowest;
        return lowest != Sample::none && m_enclosure.holds(lowest) && m_ground[lowest].y > y &&
                       m_ground[lowest].y < y + highest
                   ? lowest
                   : Sample::none;
    }

    [[nodiscard]] bool isFault(SampleId id) const {
        return m_ground[id].is(Sample::Exit | Sample::Trapped) ||
               (m_ground[id].is(Sample::Reached) && !m_ground[id].is(Sample::Inside));
    }

    /// Whether all ground in the column is at least a step below `y`.
    [[nodiscard]] bool isHollow(ColumnId column, float y) const {
        return std::ranges::none_of(m_ground.samplesIn(column),
                                    [&](SampleId id) { return m_ground[id].y > y - m_ground.rules.step; });
    }

    void closeCracks() {
        std::vector<SampleId> closed;
        for (const SampleId id : m_allowed) {
            for (int heading = 0; heading < 2; ++heading) {
                if (neighbourOf(id, heading) != Sample::none)
                    continue;
                const ColumnId column = m_ground.beside(m_ground[id].column, heading);
                if (levelWith(m_ground.beside(column, heading), m_ground[id].y) != Sample::none &&
                    m_ground.findIn(column, [&](SampleId level) { return isFault(level); }) == Sample::none &&
                    !isHollow(column, m_ground[id].y))
                    closed.push_back(m_ground.airIn(column, m_ground[id].y, m_ground[id].triangle));
            }
        }
        for (const SampleId id : closed)
            if (!m_enclosure.holds(id) && m_closed.insert(id).second)
                m_allowed.push_back(id);
    }

    std::optional<Side> after(const Side& side) {
        const int along = (side.heading + 1) % 4;
        const SampleId next = neighbourOf(side.id, along);
        if (next == Sample::none)
            return Side{side.id, along};
        const SampleId corner = neighbourOf(next, side.heading);
        if (corner == Sample::none)
            return Side{next, side.heading};
        return neighbourOf(corner, opposite(along)) == Sample::none ? std::optional(Side{corner, opposite(along)})
                                                                    : std::nullopt;
    }

    /// The fraction of the way to the next cell at which the edge lies, and whether that is more exact than the grid.
    std::pair<float, bool> shareOf(const Side& side) {
        const Sample& sample = m_ground[side.id];
        const SampleId link = sample.links[side.heading];
        if (link >= Sample::blocked && link != Sample::none)
            return {static_cast<float>(link & (Sample::facesAway - 1)) / Sample::distanceSteps + 0.1F / m_ground.cell,
                    true};
        if (link == Sample::none || !sample.opens(side.heading))
            return {0.5F, false};
        const glm::vec3 at = m_ground.positionOf(side.id);
        const auto goesOn = [&](const Sample& level) {
            return std::abs(level.y - at.y) < m_ground.rules.step && !level.is(Sample::Steep) &&
                   level.role != Role::Outside && level.role != Role::Garage;
        };
        float share = 0.5F;
        for (const float step : {0.25F, 0.125F, 0.0625F})
            share +=
                std::ranges::any_of(
                    m_ground.levelsAt(onPlan(at) + glm::vec2(headings[side.heading]) * m_ground.cell * share), goesOn)
                    ? step
                    : -step;
        // A car's side reaches this far past its wheels, so all of a road can be used and no wheel leaves it.
        const auto overhang = static_cast<float>(sample.role == Role::Road ? m_ground.rules.carWidth / 8 : 0);
        return {share + overhang / m_ground.cell, true};
    }

    Outline follow(const Side& first) {
        Outline points;
        std::vector<bool> exact;
        for (std::optional<Side> side = first; side;
             side = m_traced.insert(side->key()).second ? after(*side) : std::nullopt) {
            const auto [share, isExact] = shareOf(*side);
            points.push_back(m_ground.positionOf(side->id) +
                             atHeight(headings[side->heading], 0) * m_ground.cell * share);
            exact.push_back(isExact);
        }
        Outline smooth = points;
        for (std::size_t i = 1; i + 1 < points.size(); ++i)
            if (!exact[i])
                smooth[i] = atHeight(onPlan(points[i - 1] + points[i] + points[i + 1]) / 3.0F, points[i].y);
        if (const std::size_t size = smooth.size();
            size > 1 && smooth.front() != smooth.back()) { // Extend an open outline to overlap what it stops at.
            const auto beyond = [&](const glm::vec3& end, const glm::vec3& before) {
                return end + atHeight(onPlan(end - before), 0) *
                                 (m_ground.cell / (glm::distance(onPlan(end), onPlan(before)) + 1e-3F) / 2);
            };
            const glm::vec3 last = beyond(smooth[size - 1], smooth[size - 2]);
            smooth.front() = beyond(smooth[0], smooth[1]);
            smooth.back() = last;
        }
        return smooth;
    }

    const Enclosure& m_enclosure;
    Ground& m_ground;
    std::vector<SampleId> m_allowed; ///< Enclosed samples that may be at an edge, and the closed cracks.
    std::unordered_set<SampleId> m_closed;
    std::unordered_set<std::uint64_t> m_traced;
};

} // namespace

std::vector<Outline> outlinesOf(const Enclosure& enclosure) {
    return OutlineTracer(enclosure).trace();
}

std::vector<std::size_t> cornersOf(const Outline& outline, double tolerance) {
    std::vector<glm::vec2> plan;
    std::ranges::transform(outline, std::back_inserter(plan), onPlan);
    return simplified(plan, static_cast<float>(tolerance));
}

} // namespace shakedown::containment
