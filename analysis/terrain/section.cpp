#include "analysis/terrain/ground_map.h"

namespace shakedown::terrain {

namespace {

/// The (distance along, height) of each point within `halfWidth` of `line`, thinned to a number that can be plotted.
std::vector<glm::vec2> pointsAlong(const Capture& capture, const Segment& line, float halfWidth) {
    constexpr std::size_t most = 20'000;
    const glm::vec2 ahead = (line.to - line.from) / line.length();
    const float stride = std::max(4 * halfWidth, line.length() / 4000);
    std::vector<glm::vec2> points;
    std::vector<std::size_t> near;
    for (int step = 0; static_cast<float>(step) * stride < line.length(); ++step) {
        const float from = static_cast<float>(step) * stride;
        near.clear();
        capture.findNear(line.from + ahead * (from + stride / 2), stride / 2 + halfWidth, near);
        for (const std::size_t index : near) {
            const glm::vec2 offset = onPlan(capture.points[index]) - line.from;
            if (const float along = glm::dot(offset, ahead); along >= from &&
                                                             along < std::min(from + stride, line.length()) &&
                                                             std::abs(crossOf(ahead, offset)) <= halfWidth)
                points.emplace_back(along, capture.points[index].y);
        }
    }
    std::erase_if(points, [every = points.size() / most + 1, seen = std::size_t{0}](const glm::vec2&) mutable {
        return seen++ % every != 0;
    });
    return points;
}

} // namespace

Profile sectionOf(const Floors& floors, glm::vec2 from, glm::vec2 to, double halfWidth) {
    constexpr double ticksPerMetre = 1000;
    constexpr int samples = 2000;
    const Bake& bake = *floors.bake;
    const Segment line{from, to};
    std::vector<glm::vec2> rows = pointsAlong(*bake.capture, line, static_cast<float>(halfWidth));
    for (int sample = 0; sample <= samples; ++sample)
        rows.emplace_back(line.length() * static_cast<float>(sample) / samples, missing);
    std::ranges::stable_sort(rows, {}, [](const glm::vec2& row) { return row.x; });

    std::vector<std::pair<ChannelInfo, std::shared_ptr<const Floor>>> curves{
        {{.name = "points", .meaning = "Height of the capture's points", .colour = 7, .isScatter = true}, nullptr},
        {{.name = "backstop", .meaning = "Height of the backstop, the flat plane that catches the car", .colour = 3},
         planeFloor(floors.backstop)},
        {{.name = "top", .meaning = "Height of the capture's highest point in each cell", .colour = 1},
         topFloor(floors.bake)},
        {{.name = "ground", .meaning = "Height of the baked ground", .colour = 0}, groundFloor(floors.bake)}};
    if (!floors.isOwn)
        curves.push_back(
            {{.name = "floor", .meaning = "Height of the floor that the car drives on", .colour = 2}, floors.used});
    Profile profile{.name = "section", .cut = {atHeight(from, 0), atHeight(to, 0)}};
    TickWriter ticks;
    for (const glm::vec2& row : rows)
        ticks.append(std::llround(row.x * ticksPerMetre));
    profile.table.axis = {"distance", "m", ticksPerMetre, ticks.snapshot()};
    const Space& space = bake.capture->space;
    for (auto& [info, floor] : curves) {
        ColumnWriter column;
        for (const glm::vec2& row : rows) {
            const glm::vec2 point = glm::mix(from, to, row.x / line.length());
            const float ground = bake.near(point).ground;
            const float y =
                floor ? floor->heightAt(atHeight(point, std::isnan(ground) ? floors.backstop : ground)) : row.y;
            column.append(std::isnan(y) ? missing : space.heightInFile(y) * space.heightSign() * space.scale);
        }
        info.unit = "m";
        profile.shown.push_back(info.name);
        profile.table.channels.push_back({info, column.snapshot()});
    }
    return profile;
}

Profile sectionAlong(const Floors& floors, const Numbers& ends, const Segment& usual, double width) {
    const Capture& capture = *floors.bake->capture;
    const auto pointOf = [&](std::size_t first) {
        const glm::dvec2 given(ends[first], ends[first + 1]);
        return onPlan(capture.space.fromFile(capture.space.pointAt(given)));
    };
    const Segment drawn = ends.empty() ? usual : Segment{pointOf(0), pointOf(2)};
    const Segment& line = drawn.length() > 0.01F && drawn.length() < 1e5F ? drawn : usual;
    return sectionOf(floors, line.from, line.to, std::max<double>(width, std::min(capture.spacing * 1.5, 50.0)) / 2);
}

} // namespace shakedown::terrain
