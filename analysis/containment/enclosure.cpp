#include "analysis/containment/enclosure.h"

namespace shakedown::containment {
namespace {

// Safety margins from the car's limits of slope, step height and hole width.
constexpr double slopeMargin = 2; // °
constexpr double stepShare = 0.9;
constexpr float holeShare = 0.75F;

class SureGround {
public:
    explicit SureGround(Audit& audit)
        : m_ground(audit.ground), m_footing(m_ground), m_samples(audit.regions.allowed), m_home(audit.regions.home),
          m_radius(static_cast<int>(std::ceil(m_ground.rules.carWidth / 2 / m_ground.cell - 0.01))),
          m_marks(m_ground.size()), m_marginalLinks(m_ground.size()) {}

    std::vector<SampleId> find() {
        addShoulders();
        markGentle();
        markCore();
        std::vector<SampleId> kept = mainCore();
        if (kept.empty())
            return m_samples;
        for (const SampleId id : kept)
            m_marks[id] |= Kept;
        addWayFromHome(kept);
        for (int pass = 2 * m_radius - 1; pass >= 0; --pass) // Grow the core back by the square that eroded it.
            for (std::size_t i = 0, end = kept.size(); i < end; ++i)
                for (const int heading : {pass % 2, pass % 2 + 2})
                    if (const SampleId next = m_ground[kept[i]].links[heading];
                        isSure(kept[i], heading) && !has(next, Kept))
                        m_marks[kept.emplace_back(next)] |= Kept;
        fillNotches(kept);
        return kept;
    }

private:
    enum Mark : std::uint8_t { Candidate = 1, Gentle = 2, Core = 4, Seen = 8, Kept = 16 };

    [[nodiscard]] bool has(SampleId id, Mark mark) const { return id < m_marks.size() && (m_marks[id] & mark) != 0; }

    /// Adds half a car's width beside a road that has no wall, so that the car's centre can still use all of the road.
    void addShoulders() {
        std::vector<SampleId> ring;
        for (const SampleId id : m_samples) {
            m_marks[id] = Candidate;
            if (m_ground[id].role == Role::Road)
                ring.push_back(id);
        }
        for (int count = 0; count < m_radius; ++count) {
            const auto before = static_cast<std::ptrdiff_t>(m_samples.size());
            for (const SampleId id : ring) {
                for (int heading = 0; heading < 4; ++heading) {
                    const SampleId next = m_ground[id].links[heading];
                    if (m_ground[id].opens(heading) && !has(next, Candidate) && m_ground[next].is(Sample::Reached) &&
                        !m_ground[next].is(Sample::Exit))
                        m_marks[m_samples.emplace_back(next)] = Candidate;
                }
            }
            ring.assign(m_samples.begin() + before, m_samples.end());
        }
    }

    void markGentle() {
        const double steepest = std::tan(glm::radians(std::max(m_ground.rules.slope - slopeMargin, 0.5)));
        for (const SampleId id : m_samples)
            if (!m_ground[id].is(Sample::Steep) && glm::length(m_ground.slopeAt(m_ground[id])) <= steepest &&
                !hasLowRoof(id))
                m_marks[id] |= Gentle;
        for (const SampleId id : m_samples) {
            for (int heading = 0; heading < 4; ++heading) {
                const SampleId next = m_ground[id].links[heading];
                if (isWalled(id, heading) || liesOnOneTriangle(id, heading))
                    continue;
                if (nearlyFalls(id, heading))
                    leaveOutHole(id, heading);
                if (has(next, Gentle) && hasMarginalStep(id, heading))
                    m_marginalLinks[id] |= 1U << static_cast<unsigned>(heading);
            }
        }
    }

    /// Whether a roof is so low over the sample that a car could climb onto it. Always false for road, which is kept.
    [[nodiscard]] bool hasLowRoof(SampleId id) const {
        const Sample& sample = m_ground[id];
        return sample.role != Role::Road && std::ranges::any_of(m_ground.samplesIn(sample.column), [&](SampleId other) {
                   const float headroom = m_ground[other].y - sample.y;
                   return headroom > 0 && headroom * holeShare < m_ground.rules.clearTo;
               });
    }

    /// Leaves out what lies across the hole at about the car's height, so that there is room for a wall.
    void leaveOutHole(SampleId id, int heading) {
        const Sample& from = m_ground[id];
        std::ignore = m_ground.findIn(m_ground.beside(from.column, heading), [&](SampleId across) {
            if (has(across, Gentle) && std::abs(m_ground[across].y - from.y) < m_ground.rules.clearTo + m_ground.sight)
                m_marks[across] &= ~Gentle;
            return false;
        });
    }

    /// True if a link and the sample beside it are all on one triangle, so that there is nothing between them.
    [[nodiscard]] bool liesOnOneTriangle(SampleId id, int heading) const {
        const Sample& from = m_ground[id];
        return std::ranges::all_of(std::array{id, from.links[heading], from.links[(heading + 1) % 4]},
                                   [&](SampleId other) {
                                       return has(other, Candidate) && m_ground[other].triangle == from.triangle &&
                                              !m_ground[other].is(Sample::Air);
                                   });
    }

    /// Whether a link crosses or passes a hole that the car only just avoids falling into.
    bool nearlyFalls(SampleId id, int heading) {
        const Sample& from = m_ground[id];
        const int side = (heading + 1) % 4;
        const bool isBridged = from.leads(heading) && m_ground[from.links[heading]].is(Sample::Air);
        const glm::vec2 slope = m_ground.slopeAt(from);
        const auto pointAt = [&](float along, float aside) {
            const glm::vec2 way =
                (glm::vec2(headings[heading]) * along + glm::vec2(headings[side]) * aside) * m_ground.cell;
            return m_ground.positionOf(id) + atHeight(way, glm::dot(slope, way));
        };
        const auto isHole = [&](const glm::vec3& point) {
            return std::ranges::none_of(m_ground.levelsAt(onPlan(point)), [&](const Sample& level) {
                return level.y < point.y + holeShare * m_ground.rules.clearTo &&
                       (!isBridged || level.y > point.y - m_ground.rules.step);
            });
        };
        const bool hasGroundBeside =
            has(from.links[side], Candidate) &&
            (!from.leads(heading) || has(m_ground[from.links[heading]].links[side], Candidate));
        for (const float along : {0.25F, 0.5F, 0.75F, 1.0F}) {
            if (!isHole(pointAt(along, 0)) && !(hasGroundBeside && along < 1 && isHole(pointAt(along, 0.4F))))
                continue;
            for (const float aside : {0.0F, 0.4F, -0.4F, 0.8F, -0.8F})
                if (const glm::vec3 point = pointAt(along, aside);
                    isHole(point) && !m_footing.bridgeAt(point, slope, from.triangle, holeShare))
                    return true;
        }
        return false;
    }

    /// Whether a link has a step that the car might not climb if it came at it straight up the slope.
    bool hasMarginalStep(SampleId id, int heading) {
        constexpr int parts = 4;
        const Sample& from = m_ground[id];
        const Sample& to = m_ground[from.links[heading]];
        float highestRise = 0;
        float height = from.y;
        int steepParts = 0;
        for (int part = 1; part <= parts; ++part) {
            const float share = static_cast<float>(part) / parts;
            const float before = std::exchange(height, glm::mix(from.y, to.y, share));
            const auto levels = m_ground.levelsAt(onPlan(m_ground.positionOf(id)) +
                                                  glm::vec2(headings[heading]) * m_ground.cell * share);
            const auto under = std::ranges::find_if(
                levels, [&](const Sample& level) { return level.y < height + m_ground.rules.clearTo; });
            if (under != levels.end() && under->y > std::min(from.y, to.y) - m_ground.rules.clearFrom) {
                height = under->y;
                steepParts += under->is(Sample::Steep) ? 1 : 0;
            }
            highestRise = std::max(highestRise, std::abs(height - before));
        }
        const float gradient = std::max(glm::length(m_ground.slopeAt(from)), glm::length(m_ground.slopeAt(to)));
        if ((steepParts > 0 && gradient * m_ground.cell > m_ground.rules.step) ||
            (steepParts > 1 && std::abs(to.y - from.y) > stepShare * m_ground.rules.step))
            return true;
        return highestRise > std::tan(glm::radians(m_ground.rules.slope)) * m_ground.cell / parts &&
               highestRise + gradient * m_ground.cell / parts > stepShare * m_ground.rules.step;
    }

    /// Marks the core: samples round which a square wider than the car has only gentle ground, sure links or walls.
    void markCore() {
        std::vector<SampleId> core;
        std::ranges::copy_if(m_samples, std::back_inserter(core), [&](SampleId id) { return has(id, Gentle); });
        for (const SampleId id : core)
            m_marks[id] |= Core;
        for (int ring = 0; ring < m_radius; ++ring)
            erode(core);
        // Beside a wall the car's centre is pushed aside, so it needs a cell more on its other side.
        std::erase_if(core, [&](SampleId id) { return m_ground[id].room >= 192 || m_ground[id].role == Role::Road; });
        erode(core);
    }

    /// Removes the samples at the edge of `core`, along x and then along z. A wall does not count as an edge.
    void erode(std::vector<SampleId>& core) {
        const auto goesOn = [&](SampleId id, int heading) {
            return isWalled(id, heading) || (isSure(id, heading) && has(m_ground[id].links[heading], Core));
        };
        for (const int heading : {0, 1}) {
            const auto lost = std::ranges::stable_partition(
                core, [&](SampleId id) { return goesOn(id, heading) && goesOn(id, opposite(heading)); });
            for (const SampleId id : lost)
                m_marks[id] &= ~Core;
            core.erase(lost.begin(), lost.end());
        }
    }

    [[nodiscard]] bool isWalled(SampleId id, int heading) const {
        const SampleId link = m_ground[id].links[heading];
        return link >= Sample::blocked && link != Sample::none;
    }

    /// True if a link goes both ways, to gentle ground, and by no marginal step.
    [[nodiscard]] bool isSure(SampleId id, int heading) const {
        const SampleId next = m_ground[id].links[heading];
        return has(next, Gentle) && m_ground[next].links[opposite(heading)] == id &&
               (m_marginalLinks[id] >> static_cast<unsigned>(heading) & 1U) == 0;
    }

    /// The connected part of the core that has the most road, or else the largest part.
    std::vector<SampleId> mainCore() {
        std::vector<SampleId> best;
        std::ptrdiff_t mostRoad = 0;
        for (const SampleId first : m_samples) {
            if ((m_marks[first] & (Core | Seen)) != Core || !m_ground[first].is(Sample::Inside))
                continue;
            m_marks[first] |= Seen;
            std::vector<SampleId> core{first};
            for (std::size_t i = 0; i < core.size(); ++i) { // NOLINT(modernize-loop-convert): it grows.
                for (int heading = 0; heading < 4; ++heading)
                    if (const SampleId next = m_ground[core[i]].links[heading]; m_ground[core[i]].opens(heading) &&
                                                                                isSure(core[i], heading) &&
                                                                                has(next, Core) && !has(next, Seen))
                        m_marks[core.emplace_back(next)] |= Seen;
            }
            const auto road = std::ranges::count(core, Role::Road, [&](SampleId id) { return m_ground[id].role; });
            if (std::pair(road, core.size()) > std::pair(mostRoad, best.size())) {
                mostRoad = road;
                best = std::move(core);
            }
        }
        return best;
    }

    /// Keeps a lone gentle sample among kept ones. It is too small to be a trap, and walling it would make a pillar.
    void fillNotches(std::vector<SampleId>& kept) const {
        std::ranges::copy_if(m_samples, std::back_inserter(kept), [&](SampleId id) {
            return has(id, Gentle) && !has(id, Kept) &&
                   std::ranges::count_if(m_ground[id].links, [&](SampleId next) { return has(next, Kept); }) >= 3;
        });
    }

    /// Keeps a path from the start, which must be inside the seal even if it is on a ledge or in a nook.
    void addWayFromHome(std::vector<SampleId>& kept) {
        std::unordered_map<SampleId, SampleId> before{{m_home, m_home}};
        std::vector<SampleId> open{m_home};
        std::size_t i = 0;
        for (; i < open.size() && (m_marks[open[i]] & Kept) == 0; ++i)
            for (int heading = 0; heading < 4; ++heading)
                if (const Sample& sample = m_ground[open[i]]; sample.opens(heading) &&
                                                              m_ground[sample.links[heading]].is(Sample::Allowed) &&
                                                              before.emplace(sample.links[heading], open[i]).second)
                    open.push_back(sample.links[heading]);
        for (SampleId id = i < open.size() ? open[i] : m_home; id != m_home;)
            m_marks[kept.emplace_back(id = before[id])] |= Kept;
    }

    Ground& m_ground;
    Footing m_footing;
    std::vector<SampleId> m_samples; ///< The allowed region, and the road's shoulders.
    SampleId m_home;
    int m_radius; ///< Cells in half the car's width.
    std::vector<std::uint8_t> m_marks;
    std::vector<std::uint8_t> m_marginalLinks; ///< A bit for each heading.
};

} // namespace

Enclosure::Enclosure(Ground& whole, const std::vector<SampleId>& samples) : ground(whole), m_holds(whole.size()) {
    for (const SampleId id : samples)
        m_holds[id] = true;
}

std::vector<SampleId> sureGroundOf(Audit& audit) {
    return SureGround(audit).find();
}

} // namespace shakedown::containment
