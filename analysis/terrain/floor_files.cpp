#include "analysis/terrain/floor_files.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/mesh/glb_writer.h"
#include "core/mesh/mesh_reader.h"

#include <ranges>

namespace shakedown::terrain {

namespace {

/// Whether all four cells around the node have all their corners.
bool isWellInside(const Bake& bake, glm::ivec2 place) {
    return std::ranges::all_of(std::views::iota(0, 9), [&](int near) {
        return bake.nodes[place + glm::ivec2(near % 3, near / 3) - 1].exists();
    });
}

} // namespace

HeightField heightFieldOf(const Bake& bake, float outside) {
    const Space& space = bake.capture->space;
    const glm::ivec2 first = bake.nodeNear(onPlan(bake.low));
    const glm::ivec2 last = bake.nodeNear(onPlan(bake.high));
    HeightField field{.up = space.up, .cell = snapped(bake.cell, 1e-6) / space.scale, .size = last - first + 1};
    if (static_cast<std::size_t>(field.size.x) * field.size.y > limits::floorCells)
        throw InputError({bake.capture->file}, "the rectangle round its floor is past the limit of " +
                                                   std::to_string(limits::floorCells / 1'000'000) +
                                                   " million samples; export a GLB, or raise bake.cell");
    const bool rowsRunBack = space.rowSign() < 0;
    field.origin = space.levelOf(space.origin) + glm::dvec2(first.x, rowsRunBack ? -last.y : first.y) * field.cell;
    for (int row = 0; row < field.size.y; ++row) {
        for (int x = first.x; x <= last.x; ++x) {
            const BakedNode& node = bake.nodes[{x, rowsRunBack ? last.y - row : first.y + row}];
            field.heights.push_back(static_cast<float>(space.heightInFile(node.exists() ? node.ground : outside)));
        }
    }
    return field;
}

std::string groundGlbOf(const Bake& bake) {
    TriangleMesh mesh{.space = bake.capture->space};
    mesh.parts = {{{"floor"}, "", "ground", rgb(0x8f9a86)}, {{"floor"}, "", "guessed", rgb(0xd9b35c)}};
    Field<std::uint32_t> numbers(UINT32_MAX);
    const auto numberOf = [&](glm::ivec2 place) {
        std::uint32_t& number = numbers.at(place);
        if (number == UINT32_MAX) {
            number = static_cast<std::uint32_t>(mesh.points.size());
            mesh.points.push_back(atHeight(glm::vec2(place) * bake.cell, bake.nodes[place].ground));
        }
        return number;
    };
    const auto addTriangle = [&](const std::array<glm::ivec2, 3>& corners) {
        const auto count = [&](bool (BakedNode::*holds)() const) {
            return std::ranges::count_if(corners, [&](glm::ivec2 place) { return (bake.nodes[place].*holds)(); });
        };
        if (count(&BakedNode::exists) == 3)
            mesh.triangles.push_back({{numberOf(corners[0]), numberOf(corners[1]), numberOf(corners[2])},
                                      count(&BakedNode::isGuessed) > 1 ? 1U : 0U});
    };
    if (2 * bake.nodeCount > limits::meshTriangles)
        throw InputError({bake.capture->file},
                         "its floor is too fine for a mesh; export a height field, or raise bake.cell");
    for (const auto& [at, tile] : bake.nodes.tiles()) {
        for (std::size_t i = 0; i < tile->size();
             ++i) { // A triangle belongs to its corner of least z, and then of least x.
            const glm::ivec2 node = Field<BakedNode>::nodeOf(at, i);
            addTriangle({node, node + glm::ivec2(0, 1), node + glm::ivec2(1, 0)});
            addTriangle({node, node + glm::ivec2(-1, 1), node + glm::ivec2(0, 1)});
        }
    }
    if (mesh.triangles.empty())
        throw InputError({bake.capture->file},
                         "its floor is too small to have a triangle; check its scale, or lower bake.cell");
    return uprightGlbOf(mesh);
}

std::shared_ptr<const Floor> floorOf(HeightField field, const Space& space) {
    const glm::vec3 corner = space.fromFile(space.pointAt(field.origin));
    const auto cell = static_cast<float>(field.cell * space.scale);
    return gridFloor(onPlan(corner), cell, [space, field = std::move(field)](glm::ivec2 node) {
        const int row = space.rowSign() < 0 ? -node.y : node.y;
        const bool isInside = node.x >= 0 && row >= 0 && node.x < field.size.x && row < field.size.y;
        const float height = isInside ? field.heights[static_cast<std::size_t>(row) * field.size.x + node.x]
                                      : static_cast<float>(missing);
        return std::isfinite(height) ? space.heightFromFile(height) : static_cast<float>(missing);
    });
}

std::shared_ptr<const Floor> readFloor(const std::string& file, const Space& space,
                                       const HeightMapSettings& heightMap) {
    if (extensionOf(file) != ".json") {
        RawMesh mesh = readMesh(readBytes(file, limits::meshBytes), file, {.up = space.up, .heightMap = heightMap});
        // The mesh may declare its own up axis and unit, as a baked floor does.
        const Space own{{}, mesh.scale.value_or(space.scale), mesh.up == UpAxis::Guess ? space.up : mesh.up};
        if (own.scale != space.scale || own.up != space.up)
            for (glm::dvec3& point : mesh.points)
                point = space.fromUpright(own.upright(point));
        return meshFloor(placeMesh(std::move(mesh), space.up, space.scale, space.origin));
    }
    HeightField field = readHeightField(file);
    if (field.up != space.up)
        throw InputError({file}, "the height field has " + upAxisLabel(field.up) +
                                     " up, but the capture does not; give the place a `transform` into the game's "
                                     "coordinates, or set its `up`");
    return floorOf(std::move(field), space);
}

Agreement agreementOf(const Floor& floor, const Bake& bake) {
    constexpr std::size_t samples = 5000;
    Agreement agreement;
    const auto apart = [&](const glm::vec3& point) {
        return std::fmin(std::abs(floor.heightAt(point) - point.y), unbounded);
    };
    std::size_t seen = 0;
    for (const auto& [at, tile] : bake.nodes.tiles())
        for (std::size_t i = 0; i < tile->size(); ++i)
            if (const glm::ivec2 place = Field<BakedNode>::nodeOf(at, i);
                (*tile)[i].exists() && seen++ % (bake.nodeCount / samples + 1) == 0 && isWellInside(bake, place))
                agreement.worstFromBake =
                    std::max(agreement.worstFromBake, apart(atHeight(glm::vec2(place) * bake.cell, (*tile)[i].ground)));
    Numbers gaps;
    for (std::size_t i = 0; i < bake.isGround.size(); i += bake.isGround.size() / samples + 1)
        if (bake.isGround[i] != 0)
            gaps.push_back(apart(bake.capture->points[i]));
    std::ranges::nth_element(gaps, gaps.begin() + std::ssize(gaps) / 2);
    agreement.medianFromCapture = gaps.empty() ? missing : gaps[gaps.size() / 2];
    return agreement;
}

} // namespace shakedown::terrain
