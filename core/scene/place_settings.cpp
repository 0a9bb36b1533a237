#include "core/scene/place_settings.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/track_settings.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace shakedown {

namespace {

/// Reads a transform as in three.js: 16 numbers by columns; or a scale, then rotations about z, y and x, then a move.
glm::dmat4 transformIn(const FieldReader& reader, const YamlNode& entry) {
    if (entry.kind != YamlNode::Kind::Map) {
        const Numbers numbers = reader.numbers(entry);
        if (numbers.size() != 16 || numbers[3] != 0 || numbers[7] != 0 || numbers[11] != 0)
            reader.refuse(entry, "a transform is 16 numbers by columns, with the translation last; or `position`, "
                                 "`rotation` and `scale`");
        return glm::make_mat4(numbers.data());
    }
    std::map<std::string, glm::dvec3> parts{{"position", {}}, {"rotation", {}}, {"scale", glm::dvec3(1)}};
    for (const YamlNode& part : reader.entries(entry, {"position", "rotation", "scale"})) {
        const Numbers numbers =
            part.key == "scale" && !part.isCollection() ? Numbers(3, reader.number(part)) : reader.numbers(part);
        if (numbers.size() != 3)
            reader.refuse(part, inQuotes(part.key) + " is three numbers, for x, y and z");
        parts[part.key] = {numbers[0], numbers[1], numbers[2]};
    }
    glm::dmat4 transform = glm::translate(glm::dmat4(1), parts["position"]);
    for (int axis = 0; axis < 3; ++axis)
        transform = glm::rotate(transform, glm::radians(parts["rotation"][axis]), glm::dmat3(1)[axis]);
    return glm::scale(transform, parts["scale"]);
}

} // namespace

void setFloor(const std::string& text, const std::string& owner, SiteSettings& place) {
    place.floorPlane = parseNumber(text);
    place.floorFile = place.floorPlane ? "" : resolvedFrom(owner, text);
}

bool readPlaceSetting(const FieldReader& reader, const YamlNode& entry, SiteSettings& place) {
    const SourceLocation where = reader.locationOf(entry);
    if (entry.key == "capture")
        place.capture = resolvedFrom(where.file, reader.text(entry));
    else if (entry.key == "town")
        place.town = static_cast<int>(reader.integer(entry, {1, 1e9}));
    else if (entry.key == "transform")
        place.placing.transform = transformIn(reader, entry);
    else if (entry.key == "crs")
        place.placing.crs = reader.text(entry);
    else if (entry.key == "heading")
        place.heading = reader.number(entry, {-360, 360});
    else if (entry.key == "floor")
        setFloor(reader.text(entry), where.file, place);
    else
        return false;
    place.location = place.location.file.empty() ? where : place.location;
    return true;
}

std::vector<SiteSettings> readPlaces(const FieldReader& reader, const YamlNode& section) {
    std::vector<SiteSettings> places;
    for (const YamlNode& named : reader.entries(section)) {
        SiteSettings& place = places.emplace_back(
            SiteSettings{.name = named.key, .path = {section.key, named.key}, .location = reader.locationOf(named)});
        TrackSettings track;
        for (const YamlNode& entry : reader.entries(named, {"capture", "town", "up", "scale", "transform", "start",
                                                            "heading", "lap", "floor", "crs", "height_map"}))
            if (!readPlaceSetting(reader, entry, place) && !readTrackSetting(reader, entry, track))
                place.placing.up = reader.upAxis(entry);
        place.heightMap = track.heightMap;
        place.placing.scale = track.scale;
        place.start = track.start;
        place.lap = track.lap;
        place.lapFile = track.lapFile;
        if (place.capture.empty() == (place.town == 0))
            reader.refuse(named, "the place " + inQuotes(named.key) + " needs one of `capture: FILE` and `town: SEED`");
    }
    if (places.empty() || places.size() > limits::places)
        reader.refuse(section, "`places` lists from 1 to " + std::to_string(limits::places) +
                                   " places, each as `name: {capture: FILE}`");
    return places;
}

} // namespace shakedown
