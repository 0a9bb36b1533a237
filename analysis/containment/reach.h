#pragma once

#include "analysis/containment/footing.h"
#include "analysis/containment/surroundings.h"

#include <stop_token>

namespace shakedown::containment {

/// Where a car can drive: the samples of a ground, joined by one-way links as they are examined.
class Reach {
public:
    explicit Reach(Ground& floor) : ground(floor), m_surroundings(floor), m_footing(floor) {}

    Ground& ground;

    /// Finds a sample's room and links, and whether it is an exit, unless that has been done.
    void examine(SampleId id);
    /// Marks every sample that the full-width car can reach from `start`. Exits are marked, but not passed.
    void flood(SampleId start, const std::stop_token& stop);

    /// The reached samples, in the order in which the flood visited them.
    [[nodiscard]] const std::vector<SampleId>& reached() const { return m_reached; }
    [[nodiscard]] const std::vector<SampleId>& exits() const { return m_exits; }
    /// Area of the sample's cell in which the car's centre fits, in m².
    [[nodiscard]] double areaOf(SampleId id) const { return ground[id].room / 255.0 * ground.cell * ground.cell; }

    /// Calls `visit(from, heading)` for each open link into `id`, which must be a reached sample.
    template <class Visit>
    void forLinksInto(SampleId id, Visit visit) const {
        const Sample& sample = ground[id];
        for (int heading = 0; heading < 4; ++heading)
            if (isTwoWay(id, heading))
                visit(sample.links[heading], opposite(heading));
        if (sample.is(Sample::HasOneWayIn))
            for (const OneWay& link : std::ranges::equal_range(m_oneWays, id, {}, &OneWay::to))
                visit(link.from, link.heading);
    }

private:
    struct OneWay {
        SampleId to = 0;
        SampleId from = 0;
        int heading = 0;
    };

    [[nodiscard]] bool isTwoWay(SampleId id, int heading) const {
        const Sample& sample = ground[id];
        return sample.opens(heading) && ground[sample.links[heading]].links[opposite(heading)] == id &&
               ground[sample.links[heading]].opens(opposite(heading));
    }
    /// The sample that a move lands on, ignoring walls; `Sample::none` if the ground itself blocks the move.
    SampleId landingOf(SampleId id, int heading);
    SampleId unevenLandingOf(SampleId id, int heading, ColumnId column);
    /// Whether the ground itself rises to `y` by the next cell, so that a car cannot pass under that.
    bool climbsTo(SampleId id, int heading, float y);
    /// The landing of a move from `height` to where the ground is more than a step lower. `below` is that ground, or
    /// `Sample::none` for the void.
    SampleId landingOverHole(SampleId id, int heading, float height, SampleId below);
    void listOneWays();
    void judgeExit(SampleId id, bool nearWalls);
    /// True for a sample that bridges the corner of a hole, so close to a wall that the car itself would be over the
    /// hole.
    bool hangsBesideWall(SampleId id);
    void linkPastWalls(Sample& sample, int heading, SampleId landing);
    [[nodiscard]] float expectedHeight(const Sample& sample, int heading) const;

    Surroundings m_surroundings;
    Footing m_footing;
    std::vector<SampleId> m_reached;
    std::vector<SampleId> m_exits;
    std::vector<OneWay> m_oneWays;
};

} // namespace shakedown::containment
