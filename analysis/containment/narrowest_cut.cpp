#include "analysis/containment/narrowest_cut.h"

namespace shakedown::containment {
namespace {

/// Finds a maximum flow, where each link carries one unit. Each round searches depth first from every edge of the road,
/// towards the nearest exit, and visits no sample twice. So a round costs one pass, and finds many paths.
class CutFinder {
public:
    explicit CutFinder(const Reach& reach)
        : m_reach(reach), m_ground(reach.ground), m_toExit(m_ground.size(), far), m_visited(m_ground.size()),
          m_flows(m_ground.size()) {}

    std::vector<bool> find(const std::stop_token& stop) {
        measureToExits();

        // Most of the flow is found near the exits, where rounds are cheap.
        for (const std::uint32_t horizon : {12U, 48U, 192U, far}) {
            for (bool flowed = true; flowed && !stop.stop_requested();) {
                ++m_round;
                m_horizon = horizon;
                flowed = false;
                for (std::size_t i = 0; i < m_edges.size() && m_edges[i].first < horizon; ++i)
                    flowed |= sendFrom(m_edges[i].second);
            }
        }
        std::vector<bool> side(m_ground.size());
        for (const SampleId id : m_reach.reached())
            side[id] = m_toExit[id] == far || m_visited[id] == m_round;
        return side;
    }

private:
    static constexpr std::uint32_t far = UINT32_MAX;

    /// A step forward along a link with no flow, or backward along a link with flow.
    struct Move {
        SampleId to = Sample::none;
        SampleId owner = 0;
        int heading = 0;
    };

    [[nodiscard]] bool isRoad(SampleId id) const {
        return m_ground[id].role == Role::Road && !m_ground[id].is(Sample::Exit);
    }
    [[nodiscard]] bool flows(SampleId id, int heading) const { return (m_flows[id] >> heading & 1) != 0; }

    /// Fills `m_toExit` with each sample's distance to an exit, without crossing road. Road stays at `far`.
    void measureToExits() {
        std::vector<SampleId> queue = m_reach.exits();
        for (const SampleId exit : queue)
            m_toExit[exit] = 0;
        for (std::size_t i = 0; i < queue.size(); ++i) {
            m_reach.forLinksInto(queue[i], [&, distance = m_toExit[queue[i]] + 1](SampleId from, int) {
                if (isRoad(from))
                    m_edges.emplace_back(distance - 1, from);
                else if (m_toExit[from] == far)
                    m_toExit[queue.emplace_back(from)] = distance;
            });
        }
    }

    [[nodiscard]] Move bestMoveFrom(SampleId id) const {
        Move best;
        std::uint32_t nearest = m_horizon;
        const auto offer = [&](const Move& move) {
            if (m_toExit[move.to] < nearest && m_visited[move.to] != m_round) {
                nearest = m_toExit[move.to];
                best = move;
            }
        };
        if ((m_flows[id] & entered) != 0) {
            m_reach.forLinksInto(id, [&](SampleId from, int heading) {
                if (flows(from, heading))
                    offer({from, from, heading});
            });
        }
        for (int heading = 0; heading < 4; ++heading)
            if (m_ground[id].opens(heading) && !flows(id, heading))
                offer({m_ground[id].links[heading], id, heading});
        return best;
    }

    bool sendFrom(SampleId road) {
        m_path.clear();
        for (SampleId id = road; !m_ground[id].is(Sample::Exit); id = m_path.empty() ? road : m_path.back().to) {
            if (const Move move = bestMoveFrom(id); move.to != Sample::none) {
                m_visited[move.to] = m_ground[move.to].is(Sample::Exit) ? 0 : m_round;
                m_path.push_back(move);
            } else if (m_path.empty()) {
                return false;
            } else {
                m_path.pop_back();
            }
        }
        for (const Move& move : m_path) {
            m_flows[move.owner] ^= 1 << move.heading;
            m_flows[move.to] |= entered;
        }
        return true;
    }

    static constexpr std::uint8_t entered = 16; ///< Bit of `m_flows`, above the heading bits: flow may come in.

    const Reach& m_reach;
    const Ground& m_ground;
    std::vector<std::uint32_t> m_toExit;
    std::vector<std::uint32_t> m_visited; ///< The round in which each sample was last visited.
    std::vector<std::uint8_t> m_flows;
    std::vector<Move> m_path;
    /// Road samples that border other ground, each after its distance to an exit. The nearest come first.
    std::vector<std::pair<std::uint32_t, SampleId>> m_edges;
    std::uint32_t m_horizon = far;
    std::uint32_t m_round = 0;
};

} // namespace

std::vector<bool> roadSideOfCut(const Reach& reach, const std::stop_token& stop) {
    return CutFinder(reach).find(stop);
}

} // namespace shakedown::containment
