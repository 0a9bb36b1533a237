#include "analysis/terrain/rough_ground.h"

namespace shakedown::terrain {

namespace {

/// Finds a low point for each cell, and decides which of those points are ground.
class Sieve {
public:
    Sieve(const Window& window, const BakeRules& rules, float cell)
        : m_window(window), m_rules(rules), m_cell(cell), m_lows(glm::ceil(window.size() / cell)),
          m_places(m_lows.values.size()), m_isGround(m_places.size()),
          m_reach(std::clamp(static_cast<int>(2 * window.capture.spacing / cell + 0.7F), 1, 4)) {}

    Grid ground() {
        findLows(Grid());
        findLows(strayLimits());
        dropIslands();
        shave();
        dropRoofs();
        grow();
        Grid heights(m_lows.size);
        for (std::size_t i = 0; i < m_places.size(); ++i) // Extrapolate from the low point to the cell's middle.
            if (const glm::ivec2 cell = m_lows.cellOf(i); m_isGround[i] != 0)
                heights.values[i] =
                    m_lows.values[i] + glm::dot(slopeOf(cell), (glm::vec2(cell) + 0.5F) * m_cell - m_places[i]);
        return filled(heights);
    }

private:
    static constexpr int strayCells = 5;

    /// Picks each cell's low point. In a cell with many points it skips the very lowest, which may be strays.
    void findLows(const Grid& limits) {
        struct Lowest {
            std::array<const glm::vec3*, 4> points{};
            std::size_t count = 0;
        };
        std::vector<Lowest> cells(m_places.size());
        m_window.forBlocks([&](const Capture::Block& block) {
            for (const glm::vec3& point : m_window.capture.pointsIn(block)) {
                const glm::ivec2 cell =
                    glm::min(glm::ivec2((onPlan(point) - m_window.low()) / m_cell), m_lows.size - 1);
                if (!limits.values.empty() && point.y < limits[cell / strayCells])
                    continue;
                Lowest& lowest = cells[m_lows.indexOf(cell)];
                const glm::vec3* next = &point;
                if (++lowest.count > lowest.points.size() && point.y >= lowest.points.back()->y)
                    continue;
                for (const glm::vec3*& kept : lowest.points)
                    if (next && (!kept || next->y < kept->y))
                        std::swap(kept, next);
            }
        });
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const glm::vec3* low = cells[i].points.at(std::min<std::size_t>(cells[i].count / 10, 3));
            m_lows.values[i] = low ? low->y : static_cast<float>(missing);
            m_places[i] = low ? onPlan(*low) - m_window.low() : glm::vec2();
        }
    }

    /// For each square of cells, the height under which a point is a stray: well below the 3rd percentile of the low
    /// points nearby.
    [[nodiscard]] Grid strayLimits() const {
        Grid limits((m_lows.size + strayCells - 1) / strayCells);
        std::vector<float> near;
        for (std::size_t i = 0; i < limits.values.size(); ++i) {
            near.clear();
            m_lows.forAround(limits.cellOf(i) * strayCells + strayCells / 2, 7, [&](glm::ivec2 cell) {
                if (!std::isnan(m_lows[cell]))
                    near.push_back(m_lows[cell]);
            });
            const auto rank = near.begin() + std::ssize(near) * 3 / 100;
            std::ranges::nth_element(near, rank);
            limits.values[i] = near.empty() ? -1e30F : *rank - static_cast<float>(m_rules.strayDepth);
        }
        return limits;
    }

    /// Drops small isolated clumps. `shave` has no ground to compare them with, and they are seldom ground.
    void dropIslands() {
        constexpr float largest = 50; // m²
        std::vector<std::vector<glm::ivec2>> islands;
        Grid unseen = m_lows;
        for (std::size_t first = 0; first < unseen.values.size(); ++first) {
            if (std::isnan(std::exchange(unseen.values[first], missing)))
                continue;
            std::vector<glm::ivec2>& cells = islands.emplace_back(1, unseen.cellOf(first));
            for (std::size_t done = 0; done < cells.size(); ++done)
                unseen.forAround(cells[done], m_reach, [&](glm::ivec2 other) {
                    if (!std::isnan(std::exchange(unseen[other], missing)))
                        cells.push_back(other);
                });
        }
        const auto main = std::ranges::max_element(islands, {}, &std::vector<glm::ivec2>::size);
        for (const std::vector<glm::ivec2>& cells : islands)
            if (static_cast<float>(cells.size()) * m_cell * m_cell < largest && cells.size() * 20 < main->size())
                for (const glm::ivec2& cell : cells)
                    m_lows[cell] = missing;
    }

    /// A morphological opening with ever wider octagons. A cell that one lowers too much for its width is not ground.
    /// Each octagon must be centred on the scan, or a roof at the edge would seem to go on for ever.
    void shave() {
        Grid cover(m_lows.size, -1e30F);
        for (std::size_t i = 0; i < m_isGround.size(); ++i)
            if (!std::isnan(m_lows.values[i])) {
                m_isGround[i] = 1;
                cover.values[i] = 0;
            }
        for (int step = 1; step <= m_reach; ++step)
            dilate(cover, step);
        Grid last = filled(m_lows);
        Grid eroded = last;
        for (int radius = 1; radius <= m_rules.widest / 2 / m_cell; ++radius) {
            erode(eroded, radius);
            Grid opened(eroded.size);
            std::ranges::transform(eroded.values, cover.values, opened.values.begin(), std::plus());
            for (int step = 1; step <= radius; ++step)
                dilate(opened, step);
            const auto most = static_cast<float>(m_rules.slope * radius * m_cell);
            for (std::size_t i = 0; i < m_isGround.size(); ++i)
                m_isGround[i] &= last.values[i] - opened.values[i] > most ? 0 : 1;
            last = std::move(opened);
        }
    }

    struct Surface {
        std::vector<std::size_t> cells;
        std::size_t ground = 0;
        std::size_t stepsUp = 0; ///< Steps of over a metre to another surface.
        std::size_t stepsDown = 0;
    };

    /// The surface of all cells that can be reached from `first` by gentle steps.
    Surface surfaceFrom(std::size_t first, std::vector<bool>& seen) const {
        const float longest = 2 * std::max(m_cell, m_window.capture.spacing);
        Surface surface{{first}};
        seen[first] = true;
        for (std::size_t done = 0; done < surface.cells.size(); ++done) {
            const std::size_t i = surface.cells[done];
            surface.ground += m_isGround[i];
            m_lows.forAround(m_lows.cellOf(i), m_reach, [&](glm::ivec2 other) {
                const std::size_t next = m_lows.indexOf(other);
                const glm::vec3 step = stepBetween(i, next);
                const float length = glm::length(onPlan(step));
                if (!seen[next] && length < longest && std::abs(step.y) < 0.3F + 0.2F * length)
                    seen[surface.cells.emplace_back(next)] = true;
                surface.stepsUp += step.y > 1 + length / 2 ? 1 : 0;
                surface.stepsDown += step.y < -1 - length / 2 ? 1 : 0;
            });
        }
        return surface;
    }

    /// Judges each surface as a whole: if it was mostly shaved off, or has almost only drops round it, it is a roof.
    void dropRoofs() {
        std::vector<bool> seen(m_places.size());
        std::vector<Surface> surfaces;
        for (std::size_t first = 0; first < m_places.size(); ++first)
            if (!seen[first] && !std::isnan(m_lows.values[first]))
                surfaces.push_back(surfaceFrom(first, seen));
        const auto main = std::ranges::max_element(surfaces, {}, &Surface::ground);
        for (const Surface& surface : surfaces)
            if (&surface != &*main &&
                (2 * surface.ground < surface.cells.size() || surface.stepsDown > 9 * surface.stepsUp + 20))
                for (const std::size_t i : surface.cells)
                    m_isGround[i] = 0;
    }

    [[nodiscard]] glm::vec3 stepBetween(std::size_t from, std::size_t to) const {
        return atHeight(m_places[to] - m_places[from], m_lows.values[to] - m_lows.values[from]);
    }

    /// Gradient of the ground around a cell, ignoring what lies beyond a cliff.
    [[nodiscard]] glm::vec2 slopeOf(glm::ivec2 cell) const {
        glm::mat2 spread(m_cell * m_cell / 2);
        glm::vec2 rise{};
        m_lows.forAround(cell, m_reach, [&](glm::ivec2 other) {
            if (m_isGround[m_lows.indexOf(other)] == 0)
                return;
            const glm::vec3 step = stepBetween(m_lows.indexOf(cell), m_lows.indexOf(other));
            if (std::abs(step.y) > glm::length(onPlan(step)) + 0.1F)
                return;
            spread += glm::outerProduct(onPlan(step), onPlan(step));
            rise += onPlan(step) * step.y;
        });
        return glm::inverse(spread) * rise;
    }

    /// Restores the terrace edges and ridge tops that `shave` removed. They continue smoothly from the ground beside
    /// them, as a bridge does, and a roof or a car does not.
    void grow() {
        std::vector<std::size_t> fresh;
        for (std::size_t i = 0; i < m_isGround.size(); ++i)
            if (m_isGround[i] != 0)
                fresh.push_back(i);
        std::vector<std::uint8_t> votes(m_isGround.size());
        constexpr int needed = 3;
        constexpr int rounds = 30;
        constexpr float perMetre = 0.03F;
        const float tolerance = m_rules.join * std::min(m_window.capture.spacing + 0.3F, 1.0F);
        for (int round = 0; round < rounds && !fresh.empty(); ++round) {
            std::vector<std::size_t> joined;
            for (const std::size_t i : fresh) {
                std::optional<glm::vec2> slope;
                m_lows.forAround(m_lows.cellOf(i), m_reach, [&](glm::ivec2 other) {
                    const std::size_t next = m_lows.indexOf(other);
                    if (m_isGround[next] != 0 || std::isnan(m_lows.values[next]))
                        return;
                    slope = slope ? slope : slopeOf(m_lows.cellOf(i));
                    const glm::vec3 step = stepBetween(i, next);
                    if (std::abs(step.y - glm::dot(*slope, onPlan(step))) <
                            tolerance + perMetre * glm::length(onPlan(step)) &&
                        ++votes[next] == needed)
                        joined.push_back(next);
                });
            }
            for (const std::size_t i : joined)
                m_isGround[i] = 1;
            fresh = std::move(joined);
        }
    }

    const Window& m_window;
    const BakeRules& m_rules;
    float m_cell;
    Grid m_lows;
    std::vector<glm::vec2> m_places; ///< Positions of the low points, from the window's corner.
    std::vector<std::uint8_t> m_isGround;
    int m_reach; ///< Radius, in cells, that holds a point's nearest neighbours.
};

} // namespace

RoughGround::RoughGround(const Window& window, const BakeRules& rules)
    : low(window.low()), cell(cellFor(window.capture)), heights(Sieve(window, rules, cell).ground()),
      slopes(heights.size) {
    for (std::size_t i = 0; i < slopes.values.size(); ++i)
        slopes.values[i] = glm::length(heights.slopeAt(heights.cellOf(i))) / cell;
}

} // namespace shakedown::terrain
