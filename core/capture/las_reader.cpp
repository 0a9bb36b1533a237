#include "core/base/text.h"
#include "core/capture/capture_reader.h"
#include "core/mesh/word_reader.h"
#include "core/tuning/tunable.h"

namespace shakedown {

namespace {

constexpr double foot = 0.3048;
constexpr double surveyFoot = 1200.0 / 3937;

/// In metres: the unit on the level, and that of heights. Each is 0 if the file does not say.
struct LasUnits {
    double level = 0;
    double height = 0;
};

void readGeoKeys(std::string_view keys, LasUnits& units) {
    constexpr int linearUnitsKey = 3076;
    constexpr int verticalUnitsKey = 4099;
    const std::map<int, double> metres{{9001, 1}, {9002, foot}, {9003, surveyFoot}};
    for (std::size_t at = 8; at + 8 <= keys.size(); at += 8) {
        const int key = valueAt<std::uint16_t>(keys, at);
        if (const auto unit = metres.find(valueAt<std::uint16_t>(keys, at + 6));
            unit != metres.end() && (key == linearUnitsKey || key == verticalUnitsKey))
            (key == linearUnitsKey ? units.level : units.height) = unit->second;
    }
}

/// The last unit of each part of a WKT text is that of its axes.
void readWkt(std::string_view text, LasUnits& units) {
    const auto lastUnitIn = [](std::string_view part) {
        const std::size_t unit = part.rfind("UNIT[");
        const std::size_t from = part.find("\",", unit);
        return unit == std::string_view::npos || from == std::string_view::npos
                   ? 0
                   : parseNumber(trimmed(part.substr(from + 2, part.find_first_of(",]", from + 2) - from - 2)))
                         .value_or(0);
    };
    const std::size_t vertical = std::min(text.find("VERT_CS["), text.find("VERTCRS["));
    if (text.find("PROJC") != std::string_view::npos)
        units = {lastUnitIn(text.substr(0, vertical)),
                 vertical == std::string_view::npos ? 0 : lastUnitIn(text.substr(vertical))};
}

LasUnits unitsOf(std::string_view records) {
    constexpr std::size_t head = 54;
    LasUnits units;
    while (records.size() >= head) {
        const int id = valueAt<std::uint16_t>(records, 18);
        const std::string_view body = records.substr(head, valueAt<std::uint16_t>(records, 20));
        if (id == 34735)
            readGeoKeys(body, units);
        else if (id == 2112 && records.substr(2).starts_with("LASF_Projection"))
            readWkt(body, units);
        records.remove_prefix(head + body.size());
    }
    units.level = Range{1e-4, 1e4}.contains(units.level) ? units.level : 1;
    units.height = Range{1e-4, 1e4}.contains(units.height) ? units.height : units.level;
    return units;
}

/// Some writers put 0 to 255 in the 16-bit fields. 0 if every point is black.
double colourFactorOf(std::string_view rows, std::size_t length, std::size_t colourAt) {
    int brightest = 0;
    for (std::size_t at = 0; colourAt > 0 && at < rows.size(); at += length * (rows.size() / length / 4096 + 1))
        for (std::size_t part = 0; part < 3; ++part)
            brightest = std::max<int>(brightest, valueAt<std::uint16_t>(rows, at + colourAt + 2 * part));
    return brightest == 0 ? 0 : (brightest > 255 ? 1.0 / 256 : 1);
}

} // namespace

std::size_t lasPointCount(std::string_view wholeHeader) {
    return std::max<std::size_t>(valueAt<std::uint32_t>(wholeHeader, 107),
                                 wholeHeader[25] >= 4 ? valueAt<std::uint64_t>(wholeHeader, 247) : 0);
}

void readLas(std::string_view bytes, CaptureBuilder& capture) {
    constexpr std::size_t shortestHeader = 227;
    constexpr std::size_t headerOf14 = 375;
    constexpr std::array<std::size_t, 11> lengths{20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67}; // By point format.
    constexpr std::array<std::size_t, 11> colours{0, 0, 20, 28, 0, 28, 0, 30, 30, 0, 30};
    const auto refuse = [&](const std::string& message) { throw InputError({capture.file()}, message); };
    if (!bytes.starts_with("LASF"))
        refuse("a LAS file starts with `LASF`, and this does not; export it again");
    const bool is14 = bytes.size() > 25 && bytes[25] >= 4;
    if (bytes.size() < (is14 ? headerOf14 : shortestHeader))
        refuse("the file is truncated in its header; export or copy it again");
    const auto format = valueAt<std::uint8_t>(bytes, 104);
    if (format >= 64)
        refuse("this is compressed LAZ; convert it with `laszip -i scan.laz -o scan.las`, or `pdal translate scan.laz "
               "scan.las`");
    const std::size_t length = valueAt<std::uint16_t>(bytes, 105);
    const std::size_t header = valueAt<std::uint16_t>(bytes, 94);
    const std::size_t start = valueAt<std::uint32_t>(bytes, 96);
    if (format >= lengths.size() || length < lengths.at(format) || start < header)
        refuse("its header is damaged, or its point format " + std::to_string(format) +
               " is not one of 0 to 10; export it again");
    const std::size_t count = lasPointCount(bytes);
    if (const std::size_t held = (bytes.size() - std::min(start, bytes.size())) / length;
        held < count || start > bytes.size())
        refuse("the file is truncated: its header promises " + counted(count, "point") + ", and it holds " +
               std::to_string(held) + "; export or copy it again");

    const LasUnits units = unitsOf(bytes.substr(header, start - header));
    capture.declare(UpAxis::Z, units.level);
    if (units.level != 1 || units.height != 1)
        capture.note(
            "its header gives a unit of " + roundedText(units.level, 7) + " m" +
            (units.height == units.level ? "" : ", and another for heights, which are converted to the first"));
    const glm::dvec3 stretch(1, 1, units.height / units.level);
    const glm::dvec3 scale = valueAt<glm::dvec3>(bytes, 131) * stretch;
    const glm::dvec3 offset = valueAt<glm::dvec3>(bytes, 155) * stretch;
    const std::string_view rows = bytes.substr(start, count * length);
    const double brightness = colourFactorOf(rows, length, colours.at(format));
    capture.expect(count);
    for (std::size_t at = 0; at < rows.size(); at += length)
        capture.add(glm::dvec3(valueAt<glm::ivec3>(rows, at)) * scale + offset,
                    brightness == 0
                        ? CaptureBuilder::noColour
                        : packedColour(glm::dvec3(valueAt<glm::u16vec3>(rows, at + colours.at(format))) * brightness));
}

} // namespace shakedown
