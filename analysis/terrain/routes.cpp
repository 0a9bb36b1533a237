#include "analysis/terrain/routes.h"

#include "analysis/driving/standing.h"

namespace shakedown::terrain {

namespace {

driving::Lap onTheGround(driving::Lap lap, const Bake& bake) {
    float y = bake.low.y;
    for (glm::vec3& point : lap.points)
        point.y = y = bake.near(onPlan(point)).exists() ? bake.near(onPlan(point)).ground : y;
    return lap;
}

float clearRunFrom(const Bake& bake, glm::vec2 start, glm::vec2 heading) {
    constexpr int longest = 64; // m
    constexpr float steepest = 0.2F;
    const glm::vec2 right(-heading.y, heading.x);
    int guessedFor = 0;
    for (int run = 1; run < longest; ++run) {
        bool isGuessed = false;
        for (const float across : {-1.3F, 0.0F, 1.3F}) {
            const glm::vec2 point = start + heading * static_cast<float>(run) + right * across;
            const BakedNode& node = bake.near(point);
            isGuessed |= node.isGuessed();
            if (!(std::abs(node.ground - bake.near(point - heading).ground) < steepest * std::max(bake.cell, 1.0F)) ||
                (node.isGuessed() && node.top > node.ground + 0.25F && bake.cell < 1))
                return static_cast<float>(run);
        }
        if (guessedFor = isGuessed ? guessedFor + 1 : 0; guessedFor > 4)
            return static_cast<float>(run - guessedFor);
    }
    return longest;
}

} // namespace

glm::vec2 openGroundIn(const Bake& bake) {
    constexpr std::size_t candidates = 1500;
    const glm::vec2 middle = onPlan(bake.low + bake.high) / 2.0F;
    const int reach = static_cast<int>(3 / bake.cell) + 1;
    std::pair<float, glm::vec2> best{1e30F, middle};
    std::size_t seen = 0;
    for (const auto& [at, nodes] : bake.nodes.tiles()) {
        for (std::size_t i = 0; i < nodes->size(); ++i) {
            if (!(*nodes)[i].exists() || seen++ % ((bake.nodeCount / candidates) | 1U) != 0)
                continue;
            const glm::ivec2 place = Field<BakedNode>::nodeOf(at, i);
            float cost = 0.004F * glm::distance(glm::vec2(place) * bake.cell, middle) /
                         glm::distance(bake.low, bake.high + 1.0F);
            for (int near = 0; near < 49; ++near) {
                const BakedNode& node = bake.nodes[place + (glm::ivec2(near % 7, near / 7) - 3) * reach / 3];
                cost += (node.isGuessed() ? 1
                                          : std::min(node.top - node.ground, 1.0F) +
                                                std::abs(node.ground - (*nodes)[i].ground) / 10) /
                        49;
            }
            if (cost < best.first)
                best = {cost, glm::vec2(place) * bake.cell};
        }
    }
    return best.second;
}

std::optional<driving::Lap> straightRouteFrom(const Bake& bake, glm::vec2 start, std::optional<glm::vec2> heading) {
    constexpr int headings = 72;
    constexpr float spare = 4; // m, for the car's nose.
    glm::vec2 best = heading.value_or(glm::vec2(1, 0));
    for (int turn = 1; turn < headings && !heading; ++turn)
        if (const glm::vec2 other = driving::turnedBy({1, 0}, 360.0 * turn / headings);
            clearRunFrom(bake, start, other) > clearRunFrom(bake, start, best))
            best = other;
    const float length = clearRunFrom(bake, start, best) - spare;
    if (length < spare)
        return std::nullopt;
    return onTheGround(driving::Lap::along({atHeight(start, 0), atHeight(start + best * length, 0)}, false), bake);
}

std::optional<driving::Lap> routeThrough(const Bake& bake, const std::vector<glm::vec2>& points) {
    constexpr int rounds = 6;
    std::vector<glm::vec3> line;
    float longest = 0;
    for (const glm::vec2& point : points) {
        longest = line.empty() ? 0 : std::max(longest, glm::distance(point, onPlan(line.back())));
        line.push_back(atHeight(point, 0));
    }
    if (longest == 0)
        return std::nullopt;
    driving::Lap lap =
        driving::Lap::along(line, points.size() > 2 && glm::distance(points.front(), points.back()) <= 1.2F * longest);
    for (int round = 0; round < rounds; ++round) {
        const std::vector<glm::vec3> before = lap.points;
        for (std::ptrdiff_t i = lap.closed ? 0 : 1; i < std::ssize(before) - (lap.closed ? 0 : 1); ++i)
            lap.points[i] = (before[lap.indexOf(i - 1)] + before[lap.indexOf(i + 1)]) / 4.0F + before[i] / 2.0F;
    }
    return onTheGround(driving::Lap::along(lap.points, lap.closed), bake);
}

} // namespace shakedown::terrain
