#include "core/scene/track_settings.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/scene/file_settings.h"

#include <algorithm>
#include <cmath>

namespace shakedown {

glm::dvec3 startOf(const Numbers& numbers, const SourceLocation& location) {
    if (numbers.size() != 3 ||
        !std::ranges::all_of(numbers, [](double value) { return std::abs(value) < limits::meshCoordinate; }))
        throw InputError(location, "a start is three numbers, X, Y and Z, in the mesh's own coordinates");
    return {numbers[0], numbers[1], numbers[2]};
}

Numbers startIn(const std::string& text, const SourceLocation& location) {
    std::string bare = text;
    std::erase_if(bare, [](char c) { return c == '(' || c == ')' || c == '[' || c == ']'; });
    for (std::size_t minus; (minus = bare.find("−")) != std::string::npos;)
        bare.replace(minus, std::string_view("−").size(), "-");
    Numbers numbers;
    for (const std::string& part : split(bare, ','))
        numbers.push_back(parseNumber(trimmed(part)).value_or(missing));
    startOf(numbers, location);
    return numbers;
}

std::optional<Value> listOf(const std::vector<glm::dvec3>& points) {
    Numbers numbers;
    for (const glm::dvec3& point : points)
        numbers.insert(numbers.end(), {point.x, point.y, point.z});
    return points.empty() ? std::nullopt : std::optional<Value>(numbers);
}

namespace {

std::vector<glm::dvec3> pointsIn(const FieldReader& reader, const YamlNode& entry) {
    Numbers numbers;
    for (const YamlNode* item : reader.items(entry))
        std::ranges::copy(item->isCollection() ? reader.numbers(*item) : Numbers{reader.number(*item)},
                          std::back_inserter(numbers));
    if (numbers.size() % 3 != 0)
        reader.refuse(entry, inQuotes(entry.key) + " must list x, y and z for each point, but has " +
                                 counted(numbers.size(), "number"));
    std::vector<glm::dvec3> points;
    for (std::size_t i = 0; i < numbers.size(); i += 3)
        points.emplace_back(numbers[i], numbers[i + 1], numbers[i + 2]);
    return points;
}

} // namespace

bool readTrackSetting(const FieldReader& reader, const YamlNode& entry, TrackSettings& track) {
    if (entry.key == "scale") {
        track.scale = reader.number(entry, TrackSettings::scales);
    } else if (entry.key == "height_map") {
        track.heightMap = readHeightMapSettings(reader, entry);
    } else if (entry.key == "start") {
        track.startLocation = reader.locationOf(entry);
        track.start = startOf(reader.numbers(entry), track.startLocation);
    } else if (entry.key == "lap") {
        track.lapLocation = reader.locationOf(entry);
        if (entry.isCollection())
            track.lap = pointsIn(reader, entry);
        else
            track.lapFile = resolvedFrom(track.lapLocation.file, reader.text(entry));
    } else if (entry.key == "sealed_file") {
        track.sealedFile = resolvedFrom(reader.locationOf(entry).file, reader.text(entry));
    } else if (entry.key == "seal_against") {
        track.escapes = pointsIn(reader, entry);
    } else if (entry.key == "roles") {
        for (const YamlNode& role : reader.entries(entry, roleNames()))
            for (const YamlNode* pattern : reader.items(role))
                track.roles.push_back(
                    {static_cast<Role>(std::ranges::find(roleNames(), role.key) - roleNames().begin()),
                     reader.text(*pattern), reader.locationOf(*pattern)});
    } else {
        return false;
    }
    return true;
}

} // namespace shakedown
