#include "panels/map/map_picture.h"

#include "panels/common/pictures.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/map/trace_picture.h"

#include <QPainter>

#include <ranges>

namespace shakedown {
namespace {

constexpr double mapMargin = 8;
constexpr double markRadius = 9;

QColor colourFrom(const Colour& colour) {
    return QColor::fromRgbF(colour.r, colour.g, colour.b);
}

/// The centre of a spot's badge: above the spot, so that the badge does not hide it.
QPointF badgeOf(const Spot& spot, const MapView& view) {
    return view.pixelOf(spot.at) + QPointF(0, -2 * markRadius);
}

void paintPlate(QPainter& painter, const QRectF& box) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(currentTheme().panel, 225));
    painter.drawRoundedRect(box, 6, 6);
    painter.setPen(currentTheme().text);
}

void paintLines(QPainter& painter, const Map::Lines& lines, const MapView& view) {
    const QRectF sight = QRectF({0, 0}, view.size).adjusted(-4, -4, 4, 4);
    QList<QLineF> shown;
    for (const auto& [from, to] : lines.segments)
        if (const QLineF line(view.pixelOf(from), view.pixelOf(to));
            sight.intersects(QRectF(line.p1(), line.p2()).normalized().adjusted(-1, -1, 1, 1)))
            shown << line;
    painter.setPen(QPen(colourFrom(lines.colour), lines.weight, Qt::SolidLine, Qt::SquareCap));
    painter.drawLines(shown);
}

void paintBadge(QPainter& painter, QPointF centre, QPointF place, const QColor& colour, const QString& label) {
    painter.setPen(QPen(Qt::white, 1.2));
    painter.drawLine(centre, place);
    painter.setBrush(colour);
    const double half = std::max(markRadius, painter.fontMetrics().horizontalAdvance(label) / 2.0 + 5);
    const QRectF box(centre - QPointF(half, markRadius), QSizeF(2 * half, 2 * markRadius));
    painter.drawRoundedRect(box, markRadius, markRadius);
    painter.drawText(box, Qt::AlignCenter, label);
}

/// The centre of the start's badge: above the start, or on the side with most room if another badge is in the way.
QPointF startBadgeOf(glm::vec3 start, const std::vector<const Spot*>& others, const MapView& view) {
    constexpr double clear = 4 * markRadius;
    const auto roomAt = [&](QPointF centre) {
        double room = clear;
        for (const Spot* other : others)
            room = std::min(room, QLineF(centre, badgeOf(*other, view)).length());
        return room;
    };
    const QPointF place = view.pixelOf(start);
    return std::ranges::max({badgeOf({start}, view), place + QPointF(0, 3 * markRadius), place - QPointF(clear, 0),
                             place + QPointF(clear, 0)},
                            {}, roomAt);
}

/// The legend entries for a layer: five steps of its colour ramp, or only the classes that occur in the map.
std::vector<Map::Class> legendOf(const Map& map, std::size_t layer) {
    const Map::Layer& about = map.layers[layer];
    std::vector<Map::Class> entries;
    if (about.classes.empty()) {
        const auto [low, high] = rangeOf(map, layer);
        for (const float share : {1.0F, 0.75F, 0.5F, 0.25F, 0.0F})
            entries.push_back({fixedText(glm::mix(low, high, share), high - low < 2 ? 2 : (high - low < 20 ? 1 : 0)) +
                                   " " + about.unit,
                               rampColour(share, about.hasTwoHues())});
        return entries;
    }
    std::vector<char> occurs(about.classes.size());
    for (const Map::Tile& tile : map.tiles)
        for (const Map::Level& level : tile.levels)
            for (std::size_t cell = 0; cell < Map::tileCells; ++cell)
                if (!std::isnan(level.heights[cell] + level.values[layer][cell]))
                    occurs[static_cast<std::size_t>(level.values[layer][cell])] = 1;
    for (std::size_t i = 0; i < occurs.size(); ++i)
        if (occurs[i] != 0)
            entries.push_back(about.classes[i]);
    return entries;
}

void paintLegend(QPainter& painter, const Map& map, const MapView& view, const Traces& traces) {
    constexpr double row = 17;
    std::vector<Map::Class> entries =
        view.layer && *view.layer < map.layers.size() ? legendOf(map, *view.layer) : std::vector<Map::Class>();
    std::size_t areas = entries.size();
    for (const Map::Lines& lines : map.lines)
        if (!view.hiddenLines.contains(lines.layer))
            entries.push_back({lines.layer, lines.colour});
    if (view.size.height() < 260) // Leave out the lines' entries, or the legend would hide the track.
        entries.resize(areas);
    if (!traces.groups.empty()) // The traces' entries matter most, and a small view has no room for the others.
        entries.resize(view.size.height() < 500 ? areas = 0 : entries.size());
    for (const Traces::Group& group : traces.groups | std::views::reverse)
        entries.push_back({group.label, group.colour});
    double width = 0;
    for (const Map::Class& entry : entries)
        width = std::max<double>(width, painter.fontMetrics().horizontalAdvance(qt(entry.label)) + 36);
    const QSizeF size(width, row * static_cast<double>(entries.size()) + 8);
    const QRectF box(
        QPointF(view.size.width() - size.width() - mapMargin, view.size.height() - size.height() - mapMargin), size);
    if (!entries.empty())
        paintPlate(painter, box);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const QRectF line(box.left() + 8, box.top() + 4 + row * static_cast<double>(i), width, row);
        const QRectF swatch(line.left(), line.center().y() - (i < areas ? 5 : 1.5), 14, i < areas ? 10 : 3);
        painter.fillRect(swatch.adjusted(-1, -1, 1, 1),
                         QColor(0, 0, 0, 110)); // An outline, or a white swatch is lost in the light theme.
        painter.fillRect(swatch, colourFrom(entries[i].colour));
        painter.drawText(line.adjusted(20, 0, 0, 0), Qt::AlignVCenter, qt(entries[i].label));
    }
}

void paintScaleBar(QPainter& painter, const MapView& view) {
    const double metres = niceCeiling(view.metresPerPixel * 50);
    const QRectF box(mapMargin, view.size.height() - mapMargin - 30, metres / view.metresPerPixel + 16, 30);
    paintPlate(painter, box);
    painter.drawText(box.adjusted(0, 2, 0, 0), Qt::AlignHCenter, qt(roundedText(metres) + " m"));
    const QRectF bar = box.adjusted(8, 19, -8, -6);
    painter.drawPolyline(QPolygonF({bar.topLeft(), bar.bottomLeft(), bar.bottomRight(), bar.topRight()}));
}

} // namespace

void paintMarks(QPainter& painter, const Map& map, const MapView& view) {
    const QColor red(0xd92d24);
    painter.save();
    QFont font = painter.font();
    font.setPixelSize(11);
    font.setBold(true);
    painter.setFont(font);
    std::vector<const Spot*> badged;
    painter.setPen(QPen(Qt::white, 1));
    painter.setBrush(red);
    for (const Finding& mark : map.marks) { // A badge that would overlap an earlier one is drawn as a dot.
        const auto isInTheWay = [&](const Spot* other) {
            return QLineF(badgeOf(*other, view), badgeOf(*mark.spot, view)).length() < 2.3 * markRadius;
        };
        if (mark.spot->label.empty())
            continue;
        if (std::ranges::any_of(badged, isInTheWay))
            painter.drawEllipse(view.pixelOf(mark.spot->at), 2.5, 2.5);
        else
            badged.push_back(&*mark.spot);
    }
    if (map.start)
        paintBadge(painter, startBadgeOf(*map.start, badged, view), view.pixelOf(*map.start), QColor(0x14171c),
                   "Start");
    for (const Spot* spot : badged | std::views::reverse)
        paintBadge(painter, badgeOf(*spot, view), view.pixelOf(spot->at), red, qt(spot->label));
    painter.restore();
}

void paintMap(QPainter& painter, const Map& map, const MapView& view, const QImage& raster, const Traces& traces,
              bool withLegend) {
    painter.drawImage(QPointF(0, 0), raster);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Map::Lines& lines : map.lines)
        if (!view.hiddenLines.contains(lines.layer))
            paintLines(painter, lines, view);
    paintTraces(painter, traces, view);
    paintMarks(painter, map, view);
    if (withLegend)
        paintLegend(painter, map, view, traces);
    paintScaleBar(painter, view);
}

void paintSpot(QPainter& painter, const Spot& spot, const MapView& view) {
    QPolygonF route;
    for (const glm::vec3& point : spot.route)
        route << view.pixelOf(point);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 170), 4.5), QPen(QColor(0xffe14d), 2)}) {
        painter.setPen(pen);
        painter.drawPolyline(route);
        painter.drawEllipse(view.pixelOf(spot.at), 8, 8);
    }
}

const Finding* markAt(const Map& map, const MapView& view, QPointF pixel) {
    const auto distanceTo = [&](const Finding& mark) {
        const double toPlace = QLineF(view.pixelOf(mark.spot->at), pixel).length();
        return mark.spot->label.empty() ? toPlace
                                        : std::min(toPlace, QLineF(badgeOf(*mark.spot, view), pixel).length());
    };
    const auto nearest = std::ranges::min_element(map.marks, {}, distanceTo);
    return nearest != map.marks.end() && distanceTo(*nearest) <= markRadius + 2 ? &*nearest : nullptr;
}

void paintTitle(QPainter& painter, const std::string& name) {
    const QRectF title(mapMargin, mapMargin, painter.fontMetrics().horizontalAdvance(qt(name)) + 20, 24);
    paintPlate(painter, title);
    painter.drawText(title, Qt::AlignCenter, qt(name));
}

QImage pictureOf(const Map& map, const MapView& view, double ratio, const Traces& traces, bool withLegend,
                 const Spot* spot) {
    const QImage raster = rasterOf(map, view, ratio, currentTheme().window);
    QImage image = raster;
    QPainter painter(&image);
    paintMap(painter, map, view, raster, traces, withLegend);
    if (spot)
        paintSpot(painter, *spot, view);
    return image;
}

MapView wholeViewOf(const Map& map, double width) {
    const glm::vec3 extent = map.high - map.low + 1.0F;
    MapView view{{width, std::round(std::clamp(width * extent.z / extent.x + 100, 400.0, 1300.0))}};
    view.fit(map);
    view.metresPerPixel *= 1.08;
    return view;
}

QImage layerSheetOf(const Map& map) {
    constexpr int columns = 3;
    MapView view = wholeViewOf(map, 640);
    const auto count = static_cast<int>(map.layers.size());
    QImage sheet(view.size.toSize().width() * columns, view.size.toSize().height() * (count / columns + 1),
                 QImage::Format_RGB32);
    sheet.fill(currentTheme().window);
    QPainter painter(&sheet);
    for (int i = 0; i <= count; ++i) {
        view.layer = i == 0 ? std::nullopt : std::optional<std::size_t>(i - 1);
        const int row = i / columns;
        painter.setTransform(QTransform::fromTranslate(i % columns * view.size.width(), row * view.size.height()));
        painter.drawImage(QPointF(), pictureOf(map, view, 1, {}));
        paintTitle(painter, view.layer ? map.layers[*view.layer].name : map.name);
    }
    return sheet;
}

std::string mapAsPng(const std::vector<std::shared_ptr<const Map>>& maps,
                     const std::function<Traces(const Map&)>& tracesOn) {
    constexpr double ratio = 2;
    const MapView view = wholeViewOf(*maps.front(), 1200);
    QImage image((QSizeF(view.size.width(), view.size.height() * static_cast<double>(maps.size())) * ratio).toSize(),
                 QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const std::shared_ptr<const Map>& map : maps) {
        painter.drawImage(QPointF(), pictureOf(*map, view, ratio, tracesOn(*map)));
        paintTitle(painter, map->name);
        painter.translate(0, view.size.height());
    }
    painter.end();
    return pngOf(image);
}

} // namespace shakedown
