#include "analysis/containment/regions.h"

#include <cmath>

namespace shakedown::containment {
namespace {

constexpr double smallestAnnex = 25;    // m²
constexpr double largestAnnex = 30'000; // m²; more than this, unless it is road, is the world beyond.

/// Flood-fills ground by height alone, as the walls inside an annex do not matter.
class AnnexFinder {
public:
    explicit AnnexFinder(Ground& ground) : m_ground(ground) {}

    void spreadFrom(SampleId first) {
        if (!isFree(first))
            return;
        const bool isRoad = m_ground[first].role == Role::Road;
        Patch patch{{first}};
        m_ground[first].flags |= Sample::Annex;
        bool isBeyond = false;
        for (std::size_t i = 0; i < patch.samples.size() && !isBeyond; ++i) {
            for (int heading = 0; heading < 4; ++heading)
                isBeyond |= !spread(m_ground[patch.samples[i]], heading, isRoad, patch) && !isRoad;
            patch.area += m_ground.cell * m_ground.cell;
            isBeyond |= patch.area > largestAnnex * (isRoad ? 10 : 1);
        }
        if (!isBeyond && patch.area >= smallestAnnex && isRoomy(patch))
            return annexes.push_back(withMiddle(std::move(patch), m_ground));
        for (const SampleId id : patch.samples)
            m_ground[id].flags = (m_ground[id].flags & ~Sample::Annex) | Sample::Beyond;
    }

    std::vector<Patch> annexes;

private:
    [[nodiscard]] bool isFree(SampleId id) const {
        return !m_ground[id].is(Sample::Reached | Sample::Allowed | Sample::Annex | Sample::Beyond | Sample::Steep |
                                Sample::Covered) &&
               m_ground[id].role != Role::Outside && m_ground[id].role != Role::Garage;
    }

    /// Whether most of the patch's samples are interior. This rejects the top of a wall, or a strip behind one.
    bool isRoomy(const Patch& patch) {
        const auto isInner = [&](SampleId id) {
            return std::ranges::all_of(std::array{0, 1, 2, 3}, [&](int heading) {
                return std::ranges::any_of(m_ground.samplesIn(m_ground.beside(m_ground[id].column, heading)),
                                           [&](SampleId next) { return m_ground[next].is(Sample::Annex); });
            });
        };
        return 2 * std::ranges::count_if(patch.samples, isInner) > std::ssize(patch.samples);
    }

    /// Adds the neighbour at `heading` to `patch`, if free. Returns false on meeting the void or the world beyond.
    bool spread(const Sample& sample, int heading, bool isRoad, Patch& patch) {
        const auto levels = m_ground.samplesIn(m_ground.beside(sample.column, heading));
        for (const SampleId next : levels) {
            Sample& level = m_ground[next];
            if (std::abs(level.y - sample.y) > std::max<double>(m_ground.rules.step, m_ground.cell))
                continue;
            if (isFree(next) && (!isRoad || level.role == Role::Road))
                m_ground[patch.samples.emplace_back(next)].flags |= Sample::Annex;
            return !level.is(Sample::Beyond) && level.role != Role::Outside;
        }
        return !levels.empty();
    }

    Ground& m_ground;
};

} // namespace

std::vector<Patch> annexesOf(Ground& ground, const std::vector<SampleId>& allowed) {
    constexpr int lookedBehind = 3; // Cells past a wall.
    AnnexFinder finder(ground);
    for (const SampleId id : allowed) {
        for (const SampleId level : ground.samplesIn(ground[id].column))
            if (level != id)
                finder.spreadFrom(level);
        for (int heading = 0; heading < 4; ++heading) {
            ColumnId column = ground[id].column;
            for (int step = 0; step < lookedBehind && !ground[id].leads(heading); ++step)
                for (const SampleId level : ground.samplesIn(column = ground.beside(column, heading)))
                    finder.spreadFrom(level);
        }
    }
    std::ranges::stable_sort(finder.annexes, std::greater(), &Patch::area);
    return std::move(finder.annexes);
}

} // namespace shakedown::containment
