#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/geometry/road_formats.h"

#include <QXmlStreamReader>

#include <cmath>

namespace shakedown {
namespace {

struct GpxPoints {
    std::vector<glm::dvec3> points;
    std::size_t withoutHeight = 0;
    int firstLineWithoutHeight = 0;
};

double xmlNumber(QStringView text) {
    const std::string digits = text.trimmed().toString().toStdString();
    return parseNumber(digits).value_or(parseNumber(digits, ',').value_or(missing));
}

void readPoint(QXmlStreamReader& xml, const std::string& file, GpxPoints& into) {
    const Place place{file, static_cast<int>(xml.lineNumber())};
    glm::dvec3 point(xmlNumber(xml.attributes().value("lon")), missing, xmlNumber(xml.attributes().value("lat")));
    requireOnGlobe(point.z, point.x, place);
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
        into.firstLineWithoutHeight = place.line;
}

} // namespace

RoadPoints readGpxRoad(std::string_view text, const std::string& file) {
    QXmlStreamReader xml(QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())));
    xml.setNamespaceProcessing(false); // Devices often use prefixes that they never declare.
    GpxPoints track;
    GpxPoints route;
    std::size_t segments = 0;
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        segments += xml.name() == u"trkseg" ? 1 : 0;
        if (xml.name() == u"trkpt" || xml.name() == u"rtept")
            readPoint(xml, file, xml.name() == u"trkpt" ? track : route);
    }
    if (xml.hasError())
        throw InputError({file, static_cast<int>(xml.lineNumber())}, "broken GPX: " + xml.errorString().toStdString());

    GpxPoints& chosen = track.points.empty() && route.points.size() + route.withoutHeight > 0 ? route : track;
    const Place firstGap{file, chosen.firstLineWithoutHeight};
    if (chosen.points.empty() && chosen.withoutHeight > 0)
        throw InputError(firstGap, "no point has a height; export the track again with elevation (<ele>)");
    RoadPoints road{std::move(chosen.points)};
    projectFromGlobe(road.points);
    if (chosen.withoutHeight > 0)
        road.notices.push_back({firstGap, "skipped " + counted(chosen.withoutHeight, "point") + " with no height"});
    if (segments > 1)
        road.notices.push_back({{file}, "joined " + counted(segments, "track segment") + " end to end"});
    return road;
}

} // namespace shakedown
