#include "core/scene/track_settings.h"

#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace shakedown {

glm::dvec3 startOf(const Numbers& numbers, const Place& place) {
    if (numbers.size() != 3 ||
        !std::ranges::all_of(numbers, [](double value) { return std::abs(value) < limits::meshCoordinate; }))
        throw InputError(place, "a start is three numbers, X, Y and Z, in the mesh's own coordinates");
    return {numbers[0], numbers[1], numbers[2]};
}

Numbers startIn(const std::string& text, const Place& place) {
    std::string bare = text;
    std::erase_if(bare, [](char c) { return c == '(' || c == ')' || c == '[' || c == ']'; });
    for (std::size_t minus; (minus = bare.find("−")) != std::string::npos;)
        bare.replace(minus, std::string_view("−").size(), "-");
    Numbers numbers;
    for (const std::string& part : split(bare, ','))
        numbers.push_back(parseNumber(trimmed(part)).value_or(missing));
    startOf(numbers, place);
    return numbers;
}

bool readTrackSetting(const FieldReader& reader, const YamlNode& entry, TrackSettings& track) {
    if (entry.key == "scale") {
        track.scale = reader.number(entry, TrackSettings::scales);
    } else if (entry.key == "start") {
        track.startPlace = reader.placeOf(entry);
        track.start = startOf(reader.numbers(entry), track.startPlace);
    } else if (entry.key == "roles") {
        for (const YamlNode& role : reader.entries(entry, roleNames()))
            for (const YamlNode* pattern : reader.items(role))
                track.roles.push_back(
                    {static_cast<Role>(std::ranges::find(roleNames(), role.key) - roleNames().begin()),
                     reader.text(*pattern), reader.placeOf(*pattern)});
    } else {
        return false;
    }
    return true;
}

} // namespace shakedown
