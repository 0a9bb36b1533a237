#include "core/recording/stored_map.h"

#include "core/base/limits.h"
#include "core/recording/bytes.h"
#include "core/recording/packing.h"

namespace shakedown {

void bytesOf(MeshPart& it, auto& bytes) {
    bytes(it.nodes);
    bytes(it.mesh);
    bytes(it.material);
}
void bytesOf(TriangleMesh& it, auto& bytes) {
    bytes(it.space.origin);
    bytes(it.space.scale);
    bytes(it.space.up);
    bytes(it.points);
    bytes(it.triangles);
    bytes(it.parts);
    bytes(it.low);
    bytes(it.high);
}
void bytesOf(Spot& it, auto& bytes) {
    bytes(it.at);
    bytes(it.size);
    bytes(it.inFile);
    bytes(it.route);
    bytes(it.label);
    bytes(it.edge);
}
void bytesOf(Finding& it, auto& bytes) {
    bytes(it.kind);
    bytes(it.severity);
    bytes(it.message);
    bytes(it.why);
    bytes(it.remedy);
    bytes(it.spot);
}
void bytesOf(Map::Class& it, auto& bytes) {
    bytes(it.label);
    bytes(it.colour);
}
void bytesOf(Map::Layer& it, auto& bytes) {
    bytes(it.name);
    bytes(it.unit);
    bytes(it.classes);
    bytes(it.isHeight);
    bytes(it.range);
    bytes(it.quiet);
}
void bytesOf(Map::Level& it, auto& bytes) {
    bytes(it.heights);
    bytes(it.values);
    bytes(it.colours);
}
void bytesOf(Map::Tile& it, auto& bytes) {
    bytes(it.at);
    bytes(it.levels);
}
void bytesOf(Map::Lines& it, auto& bytes) {
    bytes(it.layer);
    bytes(it.colour);
    bytes(it.weight);
    bytes(it.draped);
    bytes(it.segments);
}
void bytesOf(Map& it, auto& bytes) {
    bytes(it.name);
    bytes(it.partColours);
    bytes(it.partRoles);
    bytes(it.anchor);
    bytes(it.cell);
    bytes(it.layers);
    bytes(it.tiles);
    bytes(it.lines);
    bytes(it.marks);
    bytes(it.start);
    bytes(it.low);
    bytes(it.high);
}

namespace {

/// An optional is stored as a list of none or one.
struct MapOut : BytesWriter<MapOut> {
    template <class T>
    void operator()(const T& it) {
        BytesWriter::operator()(it);
    }
    template <class T>
    void operator()(const std::optional<T>& it) {
        (*this)(it ? std::vector{*it} : std::vector<T>());
    }
};

struct MapIn : BytesReader<MapIn> {
    template <class T>
    void operator()(T& it) {
        BytesReader::operator()(it);
    }
    template <class T>
    void operator()(std::optional<T>& it) {
        for (T& given : next<std::vector<T>>())
            it = std::move(given);
    }
};

bool isInReach(const glm::vec3& point) {
    return glm::all(glm::lessThan(glm::abs(point), glm::vec3(limits::meshCoordinate)));
}

bool fitsItsLayers(const Map::Level& level, const Map& map) {
    if (level.heights.size() != Map::tileCells || level.values.size() > map.layers.size() ||
        (!level.colours.empty() && level.colours.size() != Map::tileCells))
        return false;
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        const auto classes = static_cast<float>(map.layers[i].classes.size());
        const auto hasNoClass = [&](float value) { return classes > 0 && (value < 0 || value >= classes); };
        if (map.layers[i].isHeight ? classes > 0
                                   : i >= level.values.size() || level.values[i].size() != Map::tileCells ||
                                         std::ranges::any_of(level.values[i], hasNoClass))
            return false;
    }
    return true;
}

/// Whether the views can index the map without leaving its lists.
bool isWhole(const Map& map) {
    const TriangleMesh& mesh = *map.backdrop;
    const auto fits = [&](const Triangle& triangle) {
        return triangle.part < mesh.parts.size() && std::ranges::max(triangle.corners) < mesh.points.size();
    };
    const auto isSound = [&](const Map::Tile& tile) {
        return std::max(std::abs(1.0 * tile.at.x), std::abs(1.0 * tile.at.y)) < 1e7 &&
               std::ranges::all_of(tile.levels, [&](const Map::Level& level) { return fitsItsLayers(level, map); });
    };
    return map.cell > 0 && isInReach({map.anchor, map.cell}) && isInReach(map.low) && isInReach(map.high) &&
           static_cast<std::size_t>(mesh.space.up) <= upAxisNames().size() &&
           map.partColours.size() == mesh.parts.size() && map.partRoles.size() == mesh.parts.size() &&
           std::ranges::all_of(mesh.points, isInReach) && std::ranges::all_of(mesh.triangles, fits) &&
           std::ranges::all_of(map.tiles, isSound) &&
           std::ranges::all_of(map.partRoles,
                               [](Role role) { return static_cast<std::size_t>(role) < roleNames().size(); }) &&
           std::ranges::all_of(map.marks, [](const Finding& mark) { return mark.spot.has_value(); });
}

} // namespace

std::string packedMap(const Map& map) {
    MapOut out;
    out(map);
    out(*map.backdrop);
    return packed(out.bytes);
}

std::shared_ptr<const Map> unpackedMap(std::string_view frame) {
    const std::string bytes = unpacked(frame);
    MapIn in{{bytes}};
    auto map = in.next<Map>();
    map.backdrop = std::make_shared<const TriangleMesh>(in.next<TriangleMesh>());
    if (!isWhole(map))
        throw Damage("a map does not fit together");
    return std::make_shared<const Map>(std::move(map));
}

} // namespace shakedown
