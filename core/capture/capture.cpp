#include "core/capture/capture.h"

#include "core/base/text.h"
#include "core/geometry/plan.h"

#include <numeric>

namespace shakedown {

namespace {

constexpr int captureRows = Capture::rowsInBlock;

glm::ivec2 captureCellOf(glm::vec2 point) {
    return cellUnder(point * (captureRows / Capture::blockSide));
}
glm::ivec2 captureBlockOf(glm::ivec2 cell) {
    return (cell - (cell & (captureRows - 1))) / captureRows;
}
int placeInBlock(glm::ivec2 cell) {
    return (cell.y & (captureRows - 1)) * captureRows + (cell.x & (captureRows - 1));
}

/// Moves the item at `first + i` to `first + places[i]`.
template <class Item>
void scatter(std::vector<Item>& items, std::size_t first, const std::vector<std::uint32_t>& places) {
    if (items.empty())
        return;
    const std::span part = std::span(items).subspan(first, places.size());
    const std::vector<Item> before(part.begin(), part.end());
    for (std::size_t i = 0; i < places.size(); ++i)
        part[places[i]] = before[i];
}

/// Replaces each key by its position in a stable sort. Returns where each key's items end.
std::vector<std::uint32_t> rankKeys(std::vector<std::uint32_t>& keys, std::size_t count) {
    std::vector<std::uint32_t> next(count);
    for (const std::uint32_t key : keys)
        ++next[key];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    for (std::uint32_t& key : keys)
        key = next[key]++;
    return next;
}

} // namespace

void Capture::sortBlock(const Block& block) {
    std::vector<std::uint32_t> places;
    places.reserve(block.end - block.first);
    for (const glm::vec3& point : pointsIn(block))
        places.push_back(placeInBlock(captureCellOf(onPlan(point))));
    if (places.size() < 2)
        return;
    rankKeys(places, std::size_t{captureRows} * captureRows);
    scatter(points, block.first, places);
    scatter(colours, block.first, places);
    scatter(numbers, block.first, places);
}

void Capture::sort() {
    std::vector<std::uint32_t> places;
    places.reserve(points.size());
    std::size_t last = 0;
    for (const glm::vec3& point : points) {
        if (const glm::ivec2 at = captureBlockOf(captureCellOf(onPlan(point)));
            blocks.empty() || blocks[last].at != at) {
            last = m_blockNumbers.try_emplace(keyOf(at), blocks.size()).first->second;
            if (last == blocks.size())
                blocks.push_back({at});
        }
        places.push_back(static_cast<std::uint32_t>(last));
    }
    const std::vector<std::uint32_t> ends = rankKeys(places, blocks.size());
    scatter(points, 0, places);
    scatter(colours, 0, places);
    scatter(numbers, 0, places);
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        blocks[i].first = i == 0 ? 0 : ends[i - 1];
        blocks[i].end = ends[i];
        sortBlock(blocks[i]);
    }
    markStrays();
    measureSpacing();
}

void Capture::markStrays() {
    // A group of touching blocks is stray if the largest group has over this many times as many points.
    constexpr std::size_t oneIn = 200;
    std::vector<std::pair<std::size_t, std::vector<std::size_t>>> groups;
    std::vector<bool> seen(blocks.size());
    for (std::size_t first = 0; first < blocks.size(); ++first) {
        if (seen[first])
            continue;
        auto& [count, members] = groups.emplace_back(0, std::vector{first});
        seen[first] = true;
        for (std::size_t i = 0; i < members.size(); ++i) {
            const Block& block = blocks[members[i]];
            count += block.end - block.first;
            for (int near = 0; near < 9; ++near)
                if (const Block* other = blockAt(block.at + glm::ivec2(near % 3, near / 3) - 1);
                    other && !seen[other - blocks.data()])
                    seen[members.emplace_back(other - blocks.data())] = true;
        }
    }
    const std::size_t largest = std::ranges::max(groups).first;
    std::size_t strays = 0;
    const Block* example = nullptr;
    for (const auto& [count, members] : groups) {
        for (const std::size_t member : count* oneIn < largest ? std::span(members) : std::span<const std::size_t>()) {
            blocks[member].isStray = true;
            example = &blocks[member];
            strays += example->end - example->first;
        }
    }
    if (example)
        notices.push_back({{file},
                           "the floor leaves out " + counted(strays, "point") + " far from the rest, for example at " +
                               space.text(points[example->first])});
}

/// Estimates the point spacing from grid squares that are large enough to hold a few points each.
void Capture::measureSpacing() {
    for (int side = 2; side <= captureRows; side *= 2) {
        std::vector<int> counts;
        for (std::size_t i = 0; i < blocks.size(); i += blocks.size() / 64 + 1) {
            std::vector<int> inBlock(std::size_t{captureRows} * captureRows);
            for (const glm::vec3& point : pointsIn(blocks[i]))
                ++inBlock[placeInBlock(captureCellOf(onPlan(point)) & ~(side - 1))];
            std::ranges::copy_if(inBlock, std::back_inserter(counts), [](int count) { return count > 0; });
        }
        std::ranges::nth_element(counts, counts.begin() + std::ssize(counts) / 2);
        spacing = static_cast<float>(side) * blockSide / captureRows /
                  std::sqrt(static_cast<float>(counts[counts.size() / 2]));
        if (counts[counts.size() / 2] >= 8)
            return;
    }
}

const Capture::Block* Capture::blockAt(glm::ivec2 at) const {
    const auto found = m_blockNumbers.find(keyOf(at));
    return found == m_blockNumbers.end() ? nullptr : &blocks[found->second];
}

void Capture::findNear(glm::vec2 centre, float radius, std::vector<std::size_t>& found) const {
    const glm::ivec2 first = captureCellOf(centre - radius);
    const glm::ivec2 last = captureCellOf(centre + radius);
    const auto placeOf = [](const glm::vec3& point) { return placeInBlock(captureCellOf(onPlan(point))); };
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; x = (x | (captureRows - 1)) + 1) {
            const Block* block = blockAt(captureBlockOf({x, z}));
            const std::span<const glm::vec3> all = block ? pointsIn(*block) : std::span<const glm::vec3>();
            const int end = placeInBlock({std::min(last.x, x | (captureRows - 1)), z});
            for (auto point = std::ranges::lower_bound(all, placeInBlock({x, z}), {}, placeOf);
                 point != all.end() && placeOf(*point) <= end; ++point)
                if (glm::distance(onPlan(*point), centre) <= radius)
                    found.push_back(&*point - points.data());
        }
    }
}

} // namespace shakedown
