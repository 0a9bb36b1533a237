#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/road/road_formats.h"

#include <QXmlStreamReader>

#include <cmath>

namespace shakedown {
namespace {

/// A track or a route.
struct GpxPoints {
    bool isTrack = false;
    std::string name;
    std::size_t segments = 0;
    std::vector<glm::dvec3> points;
    std::size_t withoutHeight = 0;
    int firstLineWithoutHeight = 0;
};

double xmlNumber(QStringView text) {
    const std::string digits = text.trimmed().toString().toStdString();
    return parseNumber(digits).value_or(parseNumber(digits, ',').value_or(missing));
}

void readPoint(QXmlStreamReader& xml, const std::string& file, GpxPoints& into) {
    const SourceLocation location{file, static_cast<int>(xml.lineNumber())};
    glm::dvec3 point(xmlNumber(xml.attributes().value("lon")), missing, xmlNumber(xml.attributes().value("lat")));
    requireOnGlobe(point.z, point.x, location);
    while (xml.readNextStartElement()) {
        const bool isHeight = xml.name() == u"ele";
        const QString text = xml.readElementText(QXmlStreamReader::SkipChildElements).trimmed();
        if (!isHeight || text.isEmpty() || xml.hasError())
            continue;
        point.y = xmlNumber(text);
        if (std::isnan(point.y))
            throw InputError({file, static_cast<int>(xml.lineNumber())},
                             "the height " + inQuotes(text.toStdString()) + " is not a number; give it in metres");
    }
    if (!std::isnan(point.y))
        into.points.push_back(point);
    else if (into.withoutHeight++ == 0)
        into.firstLineWithoutHeight = location.line;
}

/// The file's tracks and routes that have points, tracks first.
std::vector<GpxPoints> linesIn(std::string_view text, const std::string& file) {
    QXmlStreamReader xml(QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())));
    xml.setNamespaceProcessing(false); // Devices often use prefixes that they never declare.
    std::vector<GpxPoints> lines(1);
    bool isInLine = false;
    while (!xml.atEnd()) {
        const bool opens = xml.readNext() == QXmlStreamReader::StartElement;
        if (xml.name() == u"trk" || xml.name() == u"rte") {
            isInLine = opens;
            lines.push_back({.isTrack = xml.name() == u"trk"});
        } else if (opens && (xml.name() == u"trkpt" || xml.name() == u"rtept")) {
            readPoint(xml, file, lines.back());
        } else if (opens && isInLine && xml.name() == u"name" && lines.back().name.empty()) {
            lines.back().name = xml.readElementText(QXmlStreamReader::SkipChildElements).trimmed().toStdString();
        } else if (opens && xml.name() == u"trkseg") {
            ++lines.back().segments;
        }
    }
    if (xml.hasError())
        throw InputError({file, static_cast<int>(xml.lineNumber())}, "broken GPX: " + xml.errorString().toStdString());
    std::erase_if(lines, [](const GpxPoints& line) { return line.points.size() + line.withoutHeight == 0; });
    std::ranges::stable_partition(lines, &GpxPoints::isTrack);
    return lines;
}

/// Joins the tracks end to end, or the routes if there is no track.
GpxPoints joinedLines(const std::vector<GpxPoints>& lines) {
    GpxPoints all;
    for (const GpxPoints& line : lines) {
        if (line.isTrack != lines.front().isTrack)
            break;
        all.points.insert(all.points.end(), line.points.begin(), line.points.end());
        all.firstLineWithoutHeight = all.withoutHeight > 0 ? all.firstLineWithoutHeight : line.firstLineWithoutHeight;
        all.withoutHeight += line.withoutHeight;
        all.segments += std::max<std::size_t>(line.segments, 1);
    }
    return all;
}

GpxPoints chosenLine(const std::vector<GpxPoints>& lines, const std::string& route, const std::string& file,
                     std::vector<Diagnostic>& notices) {
    if (lines.empty() || route == "all")
        return joinedLines(lines);
    Texts names;
    for (const GpxPoints& line : lines)
        names.push_back(line.name.empty() ? std::to_string(names.size() + 1) : line.name);
    if (route.empty()) {
        const auto withHeights =
            std::ranges::find_if(lines, [](const GpxPoints& line) { return !line.points.empty(); });
        const std::size_t first = withHeights == lines.end() ? 0 : withHeights - lines.begin();
        if (lines.size() > 1)
            notices.push_back({{file},
                               "the file holds " + std::to_string(lines.size()) + " tracks and routes, " +
                                   someOf(names) + ", and " + inQuotes(names[first]) +
                                   " is read; for another, give its name or "
                                   "number as `route` in the scene, or --route; `all` joins them"});
        return lines[first];
    }
    for (const bool byName : {true, false})
        for (std::size_t i = 0; i < lines.size(); ++i)
            if (route == (byName ? names[i] : std::to_string(i + 1)))
                return lines[i];
    throw InputError({file}, "the file has no track or route " + inQuotes(route) + ", only " + someOf(names));
}

} // namespace

RoadPoints readGpxRoad(std::string_view text, const std::string& file, const std::string& route) {
    RoadPoints road;
    GpxPoints chosen = chosenLine(linesIn(text, file), route, file, road.notices);
    const SourceLocation firstGap{file, chosen.firstLineWithoutHeight};
    if (chosen.points.empty() && chosen.withoutHeight > 0)
        throw InputError(firstGap, "no point has a height; export the track again with elevation (<ele>)");
    road.points = std::move(chosen.points);
    projectFromGlobe(road.points);
    if (chosen.withoutHeight > 0)
        road.notices.push_back({firstGap, "skipped " + counted(chosen.withoutHeight, "point") + " with no height"});
    if (chosen.segments > 1)
        road.notices.push_back({{file}, "joined " + counted(chosen.segments, "track segment") + " end to end"});
    return road;
}

} // namespace shakedown
