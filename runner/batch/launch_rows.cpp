#include "runner/batch/launch_rows.h"

#include "core/mesh/triangle_mesh.h"
#include "runner/protocol/message.h"

#include <charconv>

namespace shakedown::parts {
namespace {

game::Message listed(std::span<const glm::vec3> points) {
    game::Message numbers = game::Message::array();
    for (const glm::vec3& point : points)
        numbers.insert(numbers.end(), {point.x, point.y, point.z});
    return numbers;
}

int wholeIn(const game::Message& row, const char* key, double least, double most) {
    const double number = game::numberIn(row, key);
    if (number < least || number > most)
        throw game::BadMessage(std::string("its `") + key + "` is out of range");
    return static_cast<int>(number);
}

template <class Enum>
Enum namedIn(const game::Message& row, const char* key, const Texts& names) {
    const auto found = std::ranges::find(names, game::textIn(row, key));
    if (found == names.end())
        throw game::BadMessage(std::string("its `") + key + "` is unknown");
    return static_cast<Enum>(found - names.begin());
}

} // namespace

std::string lineOf(const launches::Result& result) {
    using namespace launches;
    game::Message row{{"number", result.launch.number},
                      {"ending", nameIn(endingNames(), result.ending)},
                      {"way_back", result.confirmation.hasWayBack},
                      {"free_headings", result.confirmation.freeHeadings},
                      {"overturned", result.isOverturned},
                      {"end", listed({&result.end, 1})},
                      {"steps", result.steps},
                      {"hash", result.hashText()},
                      {"path", listed(result.path)},
                      {"loss", result.loss.substr(0, 4000)}};
    if (const Escape& escape = result.escape; result.ending == Ending::Escaped)
        row["escape"] = {{"at", listed({&escape.at, 1})},
                         {"time", escape.time},
                         {"distance", escape.distance},
                         {"height", escape.height},
                         {"way", nameIn(wayNames(), escape.way)},
                         {"cause", nameIn(causeNames(), escape.cause)},
                         {"part", escape.part},
                         {"leak", escape.leak}};
    return game::lineOf(row);
}

launches::Result launchIn(std::string_view line, const launches::ProvingGround& ground, const launches::Plan& plan,
                          std::span<const int> numbers) {
    using namespace launches;
    constexpr double most = std::numeric_limits<int>::max();
    const game::Message row = game::parseMessage(line);
    const int number = wholeIn(row, "number", 1, most);
    if (!std::ranges::binary_search(numbers, number))
        throw game::BadMessage("this audit has no launch " + std::to_string(number));

    Result result{{.launch = plan.launch(number),
                   .ending = namedIn<Ending>(row, "ending", endingNames()),
                   .confirmation = {game::numberIn(row, "way_back") != 0, wholeIn(row, "free_headings", 0, 8)},
                   .isOverturned = game::numberIn(row, "overturned") != 0,
                   .end = game::pointIn(row, "end"),
                   .steps = wholeIn(row, "steps", 0, most)}};
    const std::string hash = game::textIn(row, "hash");
    std::from_chars(hash.data(), hash.data() + hash.size(), result.hash, 16);
    std::ranges::copy(game::pointsIn(row, "path"), std::back_inserter(result.path));
    result.loss = game::textIn(row, "loss");
    if (result.ending != Ending::Escaped)
        return result;

    const game::Message& escape = row.at("escape");
    const auto measure = [&](const char* key) { return static_cast<float>(game::numberIn(escape, key, missing)); };
    result.escape = {game::pointIn(escape, "at"),
                     measure("time"),
                     measure("distance"),
                     measure("height"),
                     namedIn<Way>(escape, "way", wayNames()),
                     namedIn<Cause>(escape, "cause", causeNames()),
                     wholeIn(escape, "part", -1, static_cast<double>(ground.track->collision.mesh().parts.size()) - 1),
                     wholeIn(escape, "leak", -most, most)};
    return result;
}

} // namespace shakedown::parts
