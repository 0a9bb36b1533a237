#include "core/base/portable_math.h"
#include "core/base/random.h"
#include "core/draw/trees.h"
#include "sim/circuit/model.h"

#include <algorithm>

namespace shakedown::circuit {
namespace {

constexpr double landCell = 10; // m
constexpr double landMargin = 170;

struct LandPoint {
    glm::dvec3 position{};
    double pastWall = 0; ///< Distance outside the wall, in metres; negative under the track.
    bool isHidden = false;
};

LandPoint landPointAt(const Layout& layout, glm::dvec2 point) {
    const Layout::Station* nearest = &layout[0];
    const auto squared = [&](const Layout::Station& station) {
        return glm::dot(station.centre - point, station.centre - point);
    };
    for (std::size_t i = 0; i < layout.stations().size(); i += 2)
        nearest = squared(layout.stations()[i]) < squared(*nearest) ? &layout.stations()[i] : nearest;
    const double pastWall = glm::distance(point, nearest->centre) -
                            nearest->wallOn(glm::dot(point - nearest->centre, nearest->right) < 0 ? -1 : 1);
    const double hills = 11 + 8 * portable::sin(point.x / 67 + 2 * portable::sin(point.y / 110)) +
                         3 * portable::cos(point.y / 43 + point.x / 90);
    const double height =
        landAt(point) - 0.45 + hills * portable::smoothStep((glm::distance(point, nearest->centre) - 62) / 130);
    return {{point.x, height, point.y}, pastWall, pastWall < 3.5 && nearest->lift < 0.2};
}

void addField(Modeller& modeller, const std::array<LandPoint, 4>& corners, Random& random, Mesh& trees) {
    constexpr std::array fields{Material{"land", "terrain", 0x6c9f4c}, Material{"land", "terrain_dry", 0x74a650},
                                Material{"land", "terrain_high", 0x80ad55}};
    if (std::ranges::all_of(corners, &LandPoint::isHidden))
        return;
    const glm::dvec3& first = corners[0].position;
    const double over = first.y - landAt({first.x, first.z});
    modeller.quad(fields.at(std::min(static_cast<int>(std::max(over, 0.0) / 6), 2)),
                  {first, corners[1].position, corners[2].position, corners[3].position});
    const bool inWood = portable::sin(first.x / 53 + 1) * portable::sin(first.z / 41) > 0.45;
    if (random.next() < (inWood ? 0.16 : 0.004) && corners[0].pastWall > 32)
        addTree(trees, glm::mix(first, corners[2].position, random.next()), static_cast<int>(trees.vertices.size()));
}

} // namespace

void addLand(Modeller& modeller) {
    glm::dvec2 low(unbounded);
    glm::dvec2 high(-unbounded);
    for (const Layout::Station& station : modeller.layout.stations()) {
        low = glm::min(low, station.centre - landMargin);
        high = glm::max(high, station.centre + landMargin);
    }
    const glm::ivec2 cells = (high - low) / landCell;
    Random random(6);
    Mesh trees;
    std::vector<LandPoint> before;
    for (int z = 0; z <= cells.y; ++z) {
        std::vector<LandPoint> row;
        for (int x = 0; x <= cells.x; ++x)
            row.push_back(landPointAt(modeller.layout, low + glm::dvec2(x, z) * landCell));
        for (std::size_t x = 1; x < before.size(); ++x)
            addField(modeller, {before[x - 1], row[x - 1], row[x], before[x]}, random, trees);
        before = std::move(row);
    }
    modeller.add("trees", trees);
}

} // namespace shakedown::circuit
