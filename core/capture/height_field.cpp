#include "core/capture/height_field.h"

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/png_mark.h"
#include "core/base/text.h"
#include "core/mesh/height_map.h"
#include "core/tuning/field_reader.h"
#include "core/yaml/parse.h"

#include <cstring>
#include <filesystem>
#include <png.h>

namespace shakedown {

namespace {

constexpr double pngLevels = 65535;

std::string pngOfHeights(const HeightField& field, Range range) {
    std::vector<std::uint16_t> levels;
    for (const float height : field.heights)
        levels.push_back(static_cast<std::uint16_t>(
            std::lround(std::clamp((height - range.low) / range.width(), 0.0, 1.0) * pngLevels)));
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(field.size.x),
                    .height = static_cast<png_uint_32>(field.size.y),
                    .format = PNG_FORMAT_LINEAR_Y};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    png_image_write_to_memory(&image, bytes.data(), &size, 0, levels.data(), 0, nullptr);
    bytes.resize(size);
    return bytes;
}

std::vector<float> heightsInPng(const std::string& file, glm::ivec2 size, Range range) {
    const GreyImage image = readGreyPng(readBytes(file, limits::meshBytes), file, limits::floorCells);
    if (image.size != size)
        throw InputError({file}, "this is not a PNG of " + std::to_string(size.x) + " by " + std::to_string(size.y) +
                                     ", as its header says");
    std::vector<float> heights;
    std::ranges::transform(image.levels, std::back_inserter(heights),
                           [&](std::uint16_t level) { return range.low + range.width() * level / pngLevels; });
    return heights;
}

std::vector<float> heightsInRaw(const std::string& file, glm::ivec2 size) {
    const std::string bytes = readBytes(file, limits::meshBytes);
    std::vector<float> heights(static_cast<std::size_t>(size.x) * size.y);
    if (bytes.size() != heights.size() * sizeof(float))
        throw InputError({file}, "its header promises " + counted(heights.size(), "float") + ", and it holds " +
                                     std::to_string(bytes.size() / sizeof(float)) + "; export or copy it again");
    std::memcpy(heights.data(), bytes.data(), bytes.size());
    return heights;
}

} // namespace

std::vector<std::pair<std::string, std::string>> filesOf(const HeightField& field, const std::string& header) {
    const auto [lowest, highest] = std::ranges::minmax(field.heights);
    const Range range{std::floor(lowest * 100.0) / 100, std::ceil(highest * 100.0 + 0.5) / 100};
    const std::string raw = std::filesystem::path(header).replace_extension(".f32").string();
    const std::string png = std::filesystem::path(header).replace_extension(".png").string();
    const std::vector<std::pair<std::string, std::string>> keys{
        {"format", "\"shakedown-heightfield\""},
        {"version", "1"},
        {"up", jsonQuoted(upAxisName(field.up))},
        {"columns", std::to_string(field.size.x)},
        {"rows", std::to_string(field.size.y)},
        {"cell", exactText(field.cell)},
        {"origin", "[" + exactText(field.origin.x) + ", " + exactText(field.origin.y) + "]"},
        {"data", jsonQuoted(fileNameOf(raw))},
        {"png", jsonQuoted(fileNameOf(png))},
        {"low", exactText(range.low)},
        {"high", exactText(range.high)}};
    Texts lines;
    for (const auto& [key, value] : keys)
        lines.push_back("  " + jsonQuoted(key) + ": " + value);
    std::string floats(field.heights.size() * sizeof(float), '\0');
    std::memcpy(floats.data(), field.heights.data(), floats.size());
    return {{raw, std::move(floats)},
            {png, withPngMark(pngOfHeights(field, range))},
            {header, "{\n" + joined(lines, ",\n") + "\n}\n"}};
}

HeightField readHeightField(const std::string& header, HeightData data) {
    const std::string text = decodeText(readBytes(header, limits::yamlBytes), header);
    const YamlNode root = parseYaml(text, header);
    const FieldReader reader(text, header);
    const auto field = [&](const char* key) -> const YamlNode& {
        if (root.kind != YamlNode::Kind::Map || !root.child(key))
            throw InputError({header, 1}, "a height field's header needs " + inQuotes(key) +
                                              "; `shakedown bake --out floor.json` writes one to copy");
        return *root.child(key);
    };
    HeightField made{.size = {reader.integer(field("columns"), {1, 1e6}), reader.integer(field("rows"), {1, 1e6})}};
    if (root.child("version") && reader.number(field("version")) > 1)
        reader.refuse(field("version"), "this height field is of a newer version; use a newer Shakedown");
    made.up = root.child("up") ? reader.upAxis(field("up")) : UpAxis::Y;
    made.cell = reader.number(field("cell"), {1e-6, 1e9});
    const Numbers origin = reader.numbers(field("origin"));
    if (origin.size() != 2)
        reader.refuse(field("origin"), "'origin' must be two numbers: x, and the other horizontal coordinate");
    made.origin = {origin[0], origin[1]};
    if (static_cast<std::size_t>(made.size.x) * made.size.y > limits::floorCells)
        reader.refuse(field("rows"), "the height field is over the limit of " +
                                         std::to_string(limits::floorCells / 1'000'000) + " million samples");
    made.heights = data == HeightData::Either && (root.child("data") || !root.child("png"))
                       ? heightsInRaw(resolvedFrom(header, reader.text(field("data"))), made.size)
                       : heightsInPng(resolvedFrom(header, reader.text(field("png"))), made.size,
                                      {reader.number(field("low")), reader.number(field("high"))});
    return made;
}

bool belongsToBakedHeightField(const std::string& file) {
    const std::string header = std::filesystem::path(file).replace_extension(".json").string();
    if (startOfFile(header, 200).find("shakedown-heightfield") == std::string::npos)
        return false;
    bool belongs = false;
    std::ignore = attempt([&] {
        const auto files = filesOf(readHeightField(header), header);
        const auto holds = [](const std::pair<std::string, std::string>& made) {
            std::string bytes = readBytes(made.first, limits::meshBytes);
            if (extensionOf(made.first) == ".json") // Git may have checked it out with CRLF.
                std::erase(bytes, '\r');
            return (extensionOf(made.first) == ".png" ? withPngMark(bytes) : bytes) == made.second;
        };
        const auto own = std::ranges::find(files, file, &std::pair<std::string, std::string>::first);
        belongs = own != files.end() && holds(*own) && holds(files.back());
    });
    return belongs;
}

Texts heightFieldCompanions(const std::string& header) {
    Texts files;
    std::ignore = attempt([&] {
        for (const YamlNode root = parseYaml(decodeText(readBytes(header, limits::yamlBytes), header), header);
             const YamlNode& entry : root.children)
            if (entry.key == "data" || entry.key == "png")
                files.push_back(resolvedFrom(header, entry.text));
    });
    return files;
}

} // namespace shakedown
