#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/capture/capture_reader.h"
#include "core/mesh/word_reader.h"
#include "core/platform/unpacking.h"
#include "core/tuning/tunable.h"

namespace shakedown {

namespace {

/// The bodies of the coordinate system records, by record ID. They may come before or after the points.
std::map<int, std::string_view> projectionRecordsOf(std::string_view bytes) {
    std::map<int, std::string_view> bodies;
    const auto take = [&](std::string_view records, bool areExtended) {
        for (const std::size_t head = areExtended ? 60 : 54; records.size() >= head;) {
            const std::string_view body = records.substr(head, areExtended ? valueAt<std::uint64_t>(records, 20)
                                                                           : valueAt<std::uint16_t>(records, 20));
            if (records.substr(2).starts_with("LASF_Projection") || records.substr(2).starts_with("liblas"))
                bodies.emplace(valueAt<std::uint16_t>(records, 18), body);
            records.remove_prefix(head + body.size());
        }
    };
    const std::size_t header = valueAt<std::uint16_t>(bytes, 94);
    take(bytes.substr(header, valueAt<std::uint32_t>(bytes, 96) - header), false);
    if (bytes[25] >= 4 && valueAt<std::uint32_t>(bytes, 243) > 0)
        take(bytes.substr(std::min<std::size_t>(valueAt<std::uint64_t>(bytes, 235), bytes.size())), true);
    return bodies;
}

/// Reads a coordinate system from GeoTIFF keys, whose values are EPSG codes or indices into `doubles`.
CoordinateSystem systemOfGeoKeys(std::string_view directory, std::string_view doubles) {
    enum Key {
        Model = 1024,
        Geographic = 2048,
        Projected = 3072,
        LevelUnit = 3076,
        LevelUnitSize,
        Vertical = 4096,
        HeightUnit = 4099
    };
    constexpr int userDefined = 32767;
    std::map<int, int> keys;
    for (std::size_t at = 8; at + 8 <= directory.size(); at += 8)
        keys[valueAt<std::uint16_t>(directory, at)] = valueAt<std::uint16_t>(directory, at + 6);
    const auto systemOf = [&](int code) {
        const bool isCode = code > 0 && code < userDefined;
        return (isCode ? CoordinateSystem::from("EPSG:" + std::to_string(code)) : std::nullopt)
            .value_or(CoordinateSystem());
    };
    CoordinateSystem system = systemOf(keys[Projected]);
    const bool isOnGlobe = keys[Model] > 1 || (keys[Model] == 0 && keys[Projected] == 0 && keys[LevelUnit] == 0);
    if (isOnGlobe && system.kind == CoordinateSystem::Kind::Unknown)
        system = systemOf(keys[Geographic]);
    if (keys[Model] > 1 && keys[Model] <= 3 && system.kind == CoordinateSystem::Kind::Unknown)
        system = systemOf(keys[Model] == 2 ? 4326 : 4978);
    double levelUnit = keys[LevelUnit] == 0 ? 0 : metresInUnit(keys[LevelUnit]);
    if (const std::size_t at = 8UL * keys[LevelUnitSize]; keys[LevelUnit] == userDefined && at + 8 <= doubles.size())
        levelUnit = valueAt<double>(doubles, at);
    if (Range{1e-4, 1e4}.contains(levelUnit) && system.kind <= CoordinateSystem::Kind::Flat) {
        system.kind = CoordinateSystem::Kind::Flat;
        system.levelUnit = levelUnit;
    }
    for (const double unit :
         {systemOf(keys[Vertical]).heightUnit, keys[HeightUnit] == 0 ? 0 : metresInUnit(keys[HeightUnit])})
        system.heightUnit = unit > 0 ? unit : system.heightUnit;
    return system;
}

void declareSystemOfLas(std::string_view bytes, CaptureBuilder& capture) {
    enum Record { Wkt = 2112, GeoKeys = 34735, GeoDoubles };
    std::map<int, std::string_view> records = projectionRecordsOf(bytes);
    const std::string wkt = validUtf8(records[Wkt].substr(0, records[Wkt].find('\0')));
    const auto ofWkt = wkt.find('[') == std::string::npos ? std::nullopt : CoordinateSystem::from(wkt);
    std::array systems{systemOfGeoKeys(records[GeoKeys], records[GeoDoubles]), ofWkt.value_or(CoordinateSystem())};
    if ((valueAt<std::uint16_t>(bytes, 6) & 16U) != 0) // The header says that the WKT takes priority.
        std::swap(systems[0], systems[1]);
    auto& [system, other] = systems;
    if (system.levelUnit > 0 && other.levelUnit > 0 && std::abs(system.levelUnit / other.levelUnit - 1) > 1e-4)
        capture.note("its GeoKeys and its WKT give different units; if the one taken is wrong, give `crs` or `scale` "
                     "in the scene");
    system.completeWith(other);
    const bool triedToSay = wkt.find('[') != std::string::npos || records[GeoKeys].size() > 16;
    if (system.kind == CoordinateSystem::Kind::Unknown && triedToSay && capture.placing().crs.empty() &&
        !capture.placing().scale)
        capture.note("its header names no coordinate system that PROJ knows, so it is taken to be in metres; if it is "
                     "not, give `crs` or `scale` in the scene");
    capture.declareSystem(system);
}

/// Decompresses a LAZ file's point records. Damage can decode to nonsense, so points must be near the header's bounds.
std::string unpackedRows(std::string_view bytes, std::size_t count, std::size_t length, const std::string& file) {
    auto rows = count * length > limits::captureBytes
                    ? std::nullopt
                    : Unpacker(file).unpack("{\"laz\":" + jsonQuoted(realPathOf(file)) + "}", count * length);
    const auto scale = valueAt<glm::dvec3>(bytes, 131);
    const auto offset = valueAt<glm::dvec3>(bytes, 155);
    const auto bounds = valueAt<std::array<double, 6>>(bytes, 179); // The greatest x, the least x, and so on.
    const glm::dvec3 high(bounds[0], bounds[2], bounds[4]);
    const glm::dvec3 low(bounds[1], bounds[3], bounds[5]);
    bool isValid = rows.has_value();
    for (std::size_t at = 0; isValid && high != low && at < rows->size(); at += length) {
        const glm::dvec3 point = glm::dvec3(valueAt<glm::ivec3>(*rows, at)) * scale + offset;
        isValid = glm::distance(point, glm::clamp(point, low, high)) <= glm::distance(low, high);
    }
    if (!isValid)
        throw InputError({file}, "its LAZ data is damaged, cut short, or holds waveforms; copy it again, or convert it "
                                 "with `laszip -i scan.laz -o scan.las`");
    return std::move(*rows);
}

/// The factor that scales colours to 0-255, as some writers put 0-255 in the 16-bit fields. 0 if every point is black.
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
    const bool isLaz = valueAt<std::uint8_t>(bytes, 104) >= 64;
    const std::size_t format = valueAt<std::uint8_t>(bytes, 104) % 64;
    const std::size_t length = valueAt<std::uint16_t>(bytes, 105);
    const std::size_t header = valueAt<std::uint16_t>(bytes, 94);
    const std::size_t start = valueAt<std::uint32_t>(bytes, 96);
    if (format >= lengths.size() || length < lengths.at(format) || start < header)
        refuse("its header is damaged, or its point format " + std::to_string(format) +
               " is not one of 0 to 10; export it again");
    const std::size_t count = lasPointCount(bytes);
    if (const std::size_t held = (bytes.size() - std::min(start, bytes.size())) / length;
        (held < count && !isLaz) || start > bytes.size())
        refuse("the file is truncated: its header promises " + counted(count, "point") + ", and it holds " +
               std::to_string(held) + "; export or copy it again");

    capture.expect(count);
    capture.declareUp(UpAxis::Z, CaptureBuilder::UpClaim::Defined);
    declareSystemOfLas(bytes, capture);

    const std::string unpacked = isLaz && count > 0 ? unpackedRows(bytes, count, length, capture.file()) : "";
    const std::string_view rows = isLaz ? unpacked : bytes.substr(start, count * length);
    const auto scale = valueAt<glm::dvec3>(bytes, 131);
    const auto offset = valueAt<glm::dvec3>(bytes, 155);
    const double brightness = colourFactorOf(rows, length, colours.at(format));
    const unsigned withheldBit = bytes[25] == 0 ? 0 : (format < 6 ? 128 : 4); // In byte 15. LAS 1.0 has none.
    std::size_t withheld = 0;
    for (std::size_t at = 0; at < rows.size(); at += length) {
        if ((valueAt<std::uint8_t>(rows, at + 15) & withheldBit) != 0) {
            capture.skip();
            ++withheld;
            continue;
        }
        capture.add(glm::dvec3(valueAt<glm::ivec3>(rows, at)) * scale + offset,
                    brightness == 0
                        ? CaptureBuilder::noColour
                        : packedColour(glm::dvec3(valueAt<glm::u16vec3>(rows, at + colours.at(format))) * brightness));
    }
    if (withheld > 0)
        capture.note("left out " + counted(withheld, "point") + " that the file marks as withheld");
}

} // namespace shakedown
