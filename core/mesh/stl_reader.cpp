#include "core/base/text.h"
#include "core/mesh/mesh_reader.h"
#include "core/mesh/word_reader.h"

namespace shakedown {
namespace {

constexpr std::size_t stlHeaderBytes = 84;
constexpr std::size_t stlTriangleBytes = 50;

void closeFacet(std::uint32_t part, RawMesh& mesh) {
    const auto end = static_cast<std::uint32_t>(mesh.points.size());
    mesh.addPolygon(std::array{end - 3, end - 2, end - 1}, part);
}

void readTextStl(std::string_view text, RawMesh& mesh) {
    WordReader words(text, mesh.file);
    std::optional<std::uint32_t> part;
    bool open = false;
    while (words.nextLine()) {
        const std::string keyword = lowered(words.word());
        if (keyword == "solid")
            part = mesh.partFor({{words.rest()}});
        if (keyword == "solid" || keyword == "endsolid")
            open = keyword == "solid";
        if (keyword == "endloop" && mesh.points.size() % 3 != 0)
            words.refuse("a facet must have three vertices");
        if (keyword != "vertex")
            continue;
        mesh.points.push_back(words.vertex());
        if (mesh.points.size() % 3 == 0)
            closeFacet(part ? *part : mesh.partFor({}), mesh);
    }
    if (open)
        throw InputError(words.location(),
                         "the file is truncated: it ends with no `endsolid`; export or copy it again");
}

} // namespace

bool isTextStl(std::string_view start) {
    // A binary file's header may start with `solid` too, but it holds a zero byte before its first triangle.
    const std::string header = lowered(start.substr(0, stlHeaderBytes));
    return trimmed(header).starts_with("solid") && header.find('\0') == std::string::npos;
}

void readStl(std::string_view bytes, RawMesh& mesh) {
    if (isTextStl(bytes))
        return readTextStl(bytes, mesh);
    const std::size_t count = bytes.size() < stlHeaderBytes ? 0 : valueAt<std::uint32_t>(bytes, stlHeaderBytes - 4);
    if (bytes.size() < stlHeaderBytes + count * stlTriangleBytes)
        throw InputError({mesh.file}, "the file is truncated: " + counted(count, "triangle") + " need " +
                                          std::to_string(stlHeaderBytes + count * stlTriangleBytes) +
                                          " bytes, and it has " + std::to_string(bytes.size()) +
                                          "; export or copy it again");
    mesh.requireRoomFor(count);
    const std::uint32_t part = mesh.partFor({});
    for (std::size_t triangle = 0; triangle < count; ++triangle) {
        for (std::size_t corner = 1; corner <= 3; ++corner)
            mesh.points.emplace_back(
                valueAt<glm::vec3>(bytes, stlHeaderBytes + triangle * stlTriangleBytes + corner * sizeof(glm::vec3)));
        closeFacet(part, mesh);
    }
}

} // namespace shakedown
