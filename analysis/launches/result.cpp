#include "analysis/launches/result.h"

#include "core/base/hash.h"
#include "core/base/text.h"

#include <cstring>

namespace shakedown::launches {

const Texts& endingNames() {
    static const Texts names{"contained", "escaped", "pinned", "perched", "no room", "lost"};
    return names;
}

const Texts& wayNames() {
    static const Texts names{"through", "over", "under"};
    return names;
}

const Texts& causeNames() {
    static const Texts names{"gap", "hole", "jump", "lone panel", "thin wall", "wall as ramp", "high wall", "seal"};
    return names;
}

Colour colourOf(Ending ending) {
    return std::array{rgb(0xdfeaf5), rgb(0xff3b30), rgb(0xffc233), rgb(0xc58bff), rgb(0x8a919c), rgb(0x8a919c)}.at(
        static_cast<std::size_t>(ending));
}

std::string wallOf(const Escape& escape, const TriangleMesh& mesh) {
    const Texts names = escape.part < 0 ? Texts() : mesh.parts[escape.part].names();
    return names.empty() ? "" : names.back();
}

std::string escapeText(const Escape& escape, const TriangleMesh& mesh) {
    if (escape.part < 0)
        return std::array{"escaped through a gap", "jumped out of the track", "fell through the ground"}.at(
            static_cast<std::size_t>(escape.way));
    const std::string wall = wallOf(escape, mesh);
    const std::string past = nameIn(wayNames(), escape.way) + " " + (wall.empty() ? "a wall" : inQuotes(wall));
    if (escape.cause == Cause::Jump)
        return "jumped " + past;
    return "escaped " + past + " (" + nameIn(causeNames(), escape.cause) + ")";
}

std::string Result::text(const TriangleMesh& mesh) const {
    const std::string place = (isOverturned ? ", overturned, at " : " at ") + mesh.space.text(end);
    switch (ending) {
    case Ending::Contained:
        return "contained";
    case Ending::Escaped:
        return escapeText(escape, mesh) + " at " + mesh.space.text(escape.at) + ", and got " +
               fixedText(escape.distance, 0) + " m away";
    case Ending::Pinned:
        return "pinned" + place + (confirmation.hasWayBack ? ";" : "; there is no way back to the track, and") +
               " a car placed there can drive away in " + std::to_string(confirmation.freeHeadings) +
               " of 8 directions";
    case Ending::Perched:
        return "perched" + place;
    case Ending::NoRoom:
        return "not run, because the car has no room at its starting point";
    case Ending::Lost:
        break;
    }
    return "lost, because its worker process " + loss;
}

std::string Result::hashText() const {
    return hexadecimalOf(hash);
}

std::string bytesOf(const Result& result) {
    static_assert(std::is_trivially_copyable_v<Verdict>);
    const auto head = std::bit_cast<std::array<char, sizeof(Verdict)>>(static_cast<const Verdict&>(result));
    std::string bytes(head.begin(), head.end());
    for (const glm::vec3& point : result.path)
        std::ranges::copy(std::bit_cast<std::array<char, sizeof point>>(point), std::back_inserter(bytes));
    return bytes;
}

Result resultIn(std::string_view bytes) {
    Verdict verdict;
    std::memcpy(&verdict, bytes.data(), sizeof verdict);
    Result result{verdict};
    for (bytes.remove_prefix(sizeof verdict); !bytes.empty(); bytes.remove_prefix(sizeof(glm::vec3)))
        std::memcpy(&result.path.emplace_back(), bytes.data(), sizeof(glm::vec3));
    return result;
}

} // namespace shakedown::launches
