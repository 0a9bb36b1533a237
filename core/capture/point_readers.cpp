#include "core/base/text.h"
#include "core/capture/capture_reader.h"
#include "core/mesh/ply_file.h"

namespace shakedown {

namespace {

struct Splat {
    glm::vec3 at{};
    float size = 0; ///< Size along the splat's longest axis.
    float opacity = 0;
    std::uint32_t colour = 0;
};

/// Adds splats as points, except faint ones (haze) and huge ones (sky, or a blur of many surfaces).
void addSplats(const std::vector<Splat>& splats, CaptureBuilder& capture) {
    constexpr float faintest = 0.3F;
    constexpr float timesUsual = 8;
    std::vector<float> sizes{0};
    for (std::size_t i = 0; i < splats.size(); i += splats.size() / 5000 + 1)
        if (splats[i].opacity >= faintest && std::isfinite(splats[i].size))
            sizes.push_back(splats[i].size);
    std::ranges::nth_element(sizes, sizes.begin() + std::ssize(sizes) / 2);
    const float largest = timesUsual * sizes[sizes.size() / 2];
    std::array<std::size_t, 2> left{};
    capture.declareUp(UpAxis::Y, CaptureBuilder::UpClaim::Usual);
    for (const Splat& splat : splats) {
        if (splat.opacity >= faintest && splat.size <= largest) {
            capture.add(splat.at, splat.colour);
        } else {
            capture.skip();
            ++left.at(splat.opacity >= faintest ? 1 : 0);
        }
    }
    capture.note("of " + counted(splats.size(), "splat") + ", left out " + std::to_string(left[0]) +
                 " that are faint and " + std::to_string(left[1]) + " that are huge");
}

/// The indices of the three named properties, if `element` has them all.
std::optional<std::array<std::size_t, 3>> plyTriple(const PlyFile::Element& element,
                                                    const std::array<std::string, 3>& names) {
    std::array<std::size_t, 3> numbers{};
    for (std::size_t i = 0; i < 3; ++i) {
        const auto found = std::ranges::find(element.properties, names.at(i),
                                             [](const PlyFile::Property& each) { return lowered(each.name); });
        if (found == element.properties.end() || found->countType.bytes > 0)
            return std::nullopt;
        numbers.at(i) = found - element.properties.begin();
    }
    return numbers;
}

void readPlyVertices(PlyFile& ply, const PlyFile::Element& element, std::size_t fileBytes, CaptureBuilder& capture) {
    constexpr double firstHarmonic = 0.28209479;
    const auto place = plyTriple(element, {"x", "y", "z"});
    if (!place)
        throw InputError(
            {capture.file()},
            "its vertices have no `x`, `y` and `z`; if they are compressed splats, export them uncompressed");
    const auto colour = plyTriple(element, {"red", "green", "blue"});
    const auto tint = plyTriple(element, {"f_dc_0", "f_dc_1", "f_dc_2"});
    const auto scales = plyTriple(element, {"scale_0", "scale_1", "opacity"});
    const auto thirdScale = plyTriple(element, {"scale_0", "scale_1", "scale_2"});
    const auto read = [](const PlyFile::Row& row, const std::array<std::size_t, 3>& numbers) {
        return glm::dvec3(row[numbers[0]][0], row[numbers[1]][0], row[numbers[2]][0]);
    };
    const PlyFile::Type type = colour ? element.properties[(*colour)[0]].type : PlyFile::Type();
    const double brightness = type.kind == 'f' ? 255 : (type.bytes == 2 ? 1.0 / 256 : 1);
    capture.expect(std::min(element.count, fileBytes / 6)); // A false count is later reported as truncation.
    std::vector<Splat> splats;
    ply.readRows(element, [&](const PlyFile::Row& row) {
        if (!tint || !scales)
            return capture.add(read(row, *place),
                               colour ? packedColour(read(row, *colour) * brightness) : CaptureBuilder::noColour);
        const glm::dvec3 raw = read(row, *scales);
        splats.push_back(
            {read(row, *place),
             static_cast<float>(std::exp(std::max({raw.x, raw.y, thirdScale ? read(row, *thirdScale).z : raw.x}))),
             static_cast<float>(1 / (1 + std::exp(-raw.z))),
             packedColour((read(row, *tint) * firstHarmonic + 0.5) * 255.0)});
    });
    if (!splats.empty())
        addSplats(splats, capture);
}

} // namespace

void readPlyPoints(std::string_view bytes, CaptureBuilder& capture) {
    PlyFile ply(bytes, capture.file());
    for (const PlyFile::Element& element : ply.elements()) {
        if (element.name == "vertex")
            return readPlyVertices(ply, element, bytes.size(), capture);
        ply.readRows(element, [](const PlyFile::Row&) {});
    }
}

void readSplats(std::string_view bytes, CaptureBuilder& capture) {
    constexpr std::size_t length = 32; // Bytes per splat: position, three sizes, RGBA and rotation.
    if (bytes.size() % length != 0)
        throw InputError({capture.file()}, "the file is truncated: a splat takes 32 bytes, and " +
                                               std::to_string(bytes.size() % length) +
                                               " are left over; export or copy it again");
    capture.expect(bytes.size() / length);
    std::vector<Splat> splats;
    for (std::size_t at = 0; at < bytes.size(); at += length) {
        const auto sizes = valueAt<glm::vec3>(bytes, at + 12);
        const auto colour = valueAt<glm::u8vec4>(bytes, at + 24);
        splats.push_back({valueAt<glm::vec3>(bytes, at), std::max({sizes.x, sizes.y, sizes.z}),
                          static_cast<float>(colour.a) / 255, packedColour(colour)});
    }
    addSplats(splats, capture);
}

} // namespace shakedown
