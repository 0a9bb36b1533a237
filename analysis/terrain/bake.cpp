#include "analysis/terrain/bake.h"

#include "analysis/terrain/fine_ground.h"
#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"

#include <mutex>
#include <set>

namespace shakedown::terrain {

namespace {

float fineCellFor(const Capture& capture, const BakeRules& rules) {
    const double cell =
        rules.cell > 0 ? std::max(rules.cell, 0.05) : niceCeiling(std::max(0.5, 0.75 * capture.spacing));
    const auto blocks = static_cast<double>(std::ranges::count(capture.blocks, false, &Capture::Block::isStray));
    if (const double fitting = Capture::blockSide * std::sqrt(blocks / limits::floorCells); cell < fitting)
        throw InputError({capture.file}, "its floor is past the limit of " +
                                             std::to_string(limits::floorCells / 1'000'000) + " million cells of " +
                                             exactText(cell) + " m; set bake.cell=" + exactText(niceCeiling(fitting)) +
                                             ", or check its scale");
    return static_cast<float>(cell);
}

/// Windows that cover every block: as few as possible, with at most `longest` blocks a side to keep their grids small.
std::vector<Window> windowsOver(const Capture& capture, int longest) {
    glm::ivec2 first(INT32_MAX);
    glm::ivec2 end(INT32_MIN);
    for (const Capture::Block& block : capture.blocks)
        if (!block.isStray) {
            first = glm::min(first, block.at);
            end = glm::max(end, block.at + 1);
        }
    const glm::ivec2 count = (end - first + longest - 1) / longest;
    const glm::ivec2 side = (end - first + count - 1) / count;
    std::set<std::pair<int, int>> used;
    for (const Capture::Block& block : capture.blocks)
        if (!block.isStray)
            used.emplace((block.at.x - first.x) / side.x, (block.at.y - first.y) / side.y);
    std::vector<Window> windows;
    for (const auto& [x, z] : used)
        windows.push_back({capture, first + side * glm::ivec2(x, z), first + side * glm::ivec2(x + 1, z + 1)});
    return windows;
}

} // namespace

std::shared_ptr<const Bake> bake(const std::shared_ptr<const Capture>& capture, const BakeRules& rules,
                                 const std::stop_token& stop) {
    const auto made = std::make_shared<Bake>(Bake{capture, fineCellFor(*capture, rules)});
    made->isGround.resize(capture->points.size());
    const float roughCell = RoughGround::cellFor(*capture);
    // Each window gets a margin as wide as the widest object that may lie across its edge.
    const int margin = static_cast<int>(std::max<double>(rules.widest, 4 * roughCell) / Capture::blockSide) + 1;
    const std::vector<Window> windows =
        windowsOver(*capture, std::max(static_cast<int>(std::min(12 * roughCell, 48 * made->cell)), 2));
    std::mutex writing;
    forEachCase(windows.size(), coreCount(), [&](std::size_t number) {
        if (stop.stop_requested())
            return;
        const Window about = windows[number].grown(margin).tight();
        const FineGround fine(windows[number], about, RoughGround(about, rules), rules, made->cell, made->isGround);
        const std::scoped_lock lock(writing);
        fine.forOwnNodes([&](glm::ivec2 place, const BakedNode& node) {
            made->nodes.at(place) = node;
            const glm::vec3 point = atHeight(glm::vec2(place) * made->cell, node.ground);
            made->low = glm::min(made->low, point);
            made->high = glm::max(made->high, point);
            ++made->nodeCount;
            made->guessedCount += node.isGuessed() ? 1 : 0;
        });
    });
    if (made->nodeCount == 0 && !stop.stop_requested())
        throw InputError({capture->file},
                         "none of its points makes any ground; check its scale and its up axis, and bake.cell");
    return stop.stop_requested() ? nullptr : made;
}

} // namespace shakedown::terrain
