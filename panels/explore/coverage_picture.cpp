#include "panels/explore/coverage_picture.h"

#include "panels/common/theme.h"
#include "panels/common/widgets.h"

#include <QPainter>
#include <QPainterPath>

namespace shakedown {
namespace {

constexpr double badgeRadius = 9;   // px
constexpr double margin = 18;       // px
constexpr double legendHeight = 20; // px

} // namespace

CoveragePicture::CoveragePicture(const explore::Exploration& exploration, QSizeF size,
                                 std::optional<std::size_t> closeUp)
    : m_exploration(exploration), m_size(size) {
    const explore::Coverage& map = exploration.map;
    physics::Bounds bounds;
    const auto include = [&](glm::vec3 point, float sizes) {
        for (const float side : {-sizes, sizes})
            bounds.add(glm::vec3(map.onMap(point) + side * map.size, 0));
    };
    if (const auto& spot = closeUp ? exploration.found[*closeUp].finding.spot : std::nullopt) {
        include(spot->at, 9);
    } else {
        include(map.start, 4);
        for (const explore::Coverage::Cell& cell : map.cells)
            include(cell.at, 2);
        for (const explore::Discovery& discovery : exploration.found)
            include(discovery.finding.spot.value_or(Spot{map.start}).at, 1);
    }
    const double scale = std::max(std::min((size.width() - 2 * margin) / bounds.size().x,
                                           (size.height() - 2 * margin - legendHeight) / bounds.size().y),
                                  1e-30);
    m_toPixels.translate(size.width() / 2, (size.height() - legendHeight) / 2)
        .scale(scale, scale)
        .translate(-bounds.centre().x, -bounds.centre().y);
}

QPointF CoveragePicture::pixelOf(glm::vec3 point) const {
    const glm::vec2 flat = m_exploration.map.onMap(point);
    return m_toPixels.map(QPointF(flat.x, flat.y));
}

void CoveragePicture::paint(QPainter& painter, std::optional<std::size_t> chosen) const {
    painter.fillRect(QRectF({}, m_size), currentTheme().window);
    if (m_exploration.map.cells.empty())
        return;
    paintLevel(painter, true);
    paintPlaces(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLevel(painter, false);
    paintFindings(painter, chosen);
    paintLegend(painter);
}

/// Seen from above, floors lie under the places and walls are lines over them. From the side, all is solid.
void CoveragePicture::paintLevel(QPainter& painter, bool floors) const {
    const explore::Coverage& map = m_exploration.map;
    const Theme& theme = currentTheme();
    const QRectF whole({}, m_size);
    painter.setPen(floors ? QPen(Qt::NoPen) : QPen(map.isSeenFromSide ? theme.muted : withAlpha(theme.muted, 70), 0.8));
    painter.setBrush(map.isSeenFromSide ? QBrush(theme.muted) : QBrush());
    for (const auto& [a, b, c] : map.level->triangles) {
        const glm::vec3 normal = glm::cross(b - a, c - a);
        const bool isFloor = !map.isSeenFromSide && std::abs(normal.y) > 0.5F * glm::length(normal);
        const QPolygonF corners({pixelOf(a), pixelOf(b), pixelOf(c)});
        if (isFloor != floors || !corners.boundingRect().adjusted(-1, -1, 1, 1).intersects(whole))
            continue;
        if (isFloor) { // The higher, the nearer to the colour of a wall.
            const auto share =
                static_cast<float>(0.28 + 0.17 * std::atan((a.y + b.y + c.y - 3 * map.start.y) / 6 / map.size));
            painter.setBrush(QColor::fromRgbF(std::lerp(theme.window.redF(), theme.muted.redF(), share),
                                              std::lerp(theme.window.greenF(), theme.muted.greenF(), share),
                                              std::lerp(theme.window.blueF(), theme.muted.blueF(), share)));
        }
        painter.drawPolygon(corners);
    }
    for (const auto& [from, to] : map.level->lines)
        painter.drawLine(pixelOf(from), pixelOf(to));
}

void CoveragePicture::paintPlaces(QPainter& painter) const {
    const explore::Coverage& map = m_exploration.map;
    const double side = std::max(map.size * m_toPixels.m11(), 2.0);
    std::map<std::pair<int, int>, int> visits; // The places above each other share a square.
    int most = 1;
    for (const explore::Coverage::Cell& cell : map.cells) {
        const QPointF at = (pixelOf(cell.at) - pixelOf({})) / side;
        int& count = visits[{qRound(at.x()), qRound(at.y())}];
        most = std::max(most, count = std::max(count, cell.visits));
    }
    for (const auto& [square, count] : visits) {
        const auto corner = [&](double offset) {
            return (pixelOf({}) + (QPointF(square.first, square.second) + QPointF(offset, offset)) * side).toPoint();
        };
        painter.fillRect(
            QRect(corner(-0.5), corner(0.5) - QPoint(1, 1)),
            withAlpha(currentTheme().accent, static_cast<int>(55 + 170 * std::log(count) / std::log(most + 1))));
    }
}

void CoveragePicture::paintFindings(QPainter& painter, std::optional<std::size_t> chosen) const {
    const Theme& theme = currentTheme();
    painter.setPen(QPen(theme.window, 1.5));
    painter.setBrush(theme.success);
    painter.drawEllipse(pixelOf(m_exploration.map.start), 5, 5);
    QFont font = painter.font();
    font.setBold(true);
    for (std::size_t i = m_exploration.found.size(); i-- > 0;) {
        const explore::Discovery& discovery = m_exploration.found[i];
        painter.setPen(QPen(theme.window, 1.5));
        painter.setBrush(theme.of(discovery.finding.severity));
        for (const Spot& spot : discovery.alike)
            painter.drawEllipse(pixelOf(spot.at), 4, 4);
        if (!discovery.finding.spot)
            continue;
        const QPointF centre = pixelOf(discovery.finding.spot->at);
        painter.setPen(chosen == i ? QPen(theme.text, 2) : QPen(theme.window, 1.5));
        painter.drawEllipse(centre, badgeRadius, badgeRadius);
        painter.save();
        painter.setFont(font);
        painter.setPen(theme.window);
        painter.drawText(QRectF(centre - QPointF(12, 12), QSizeF(24, 24)), Qt::AlignCenter, QString::number(i + 1));
        painter.restore();
    }
}

void CoveragePicture::paintLegend(QPainter& painter) const {
    const Theme& theme = currentTheme();
    const QRectF strip(0, m_size.height() - legendHeight, m_size.width(), legendHeight);
    painter.fillRect(strip, theme.window);
    const double length = niceCeiling(m_size.width() / 10 / m_toPixels.m11());
    const double right = strip.right() - 10;
    const double left = right - length * m_toPixels.m11();
    painter.setPen(theme.muted);
    painter.drawLine(QPointF(left, strip.center().y()), QPointF(right, strip.center().y()));
    painter.drawText(strip.adjusted(0, 0, left - 6 - strip.right(), 0), Qt::AlignRight | Qt::AlignVCenter,
                     qt(roundedText(length) + " " + m_exploration.map.unit));
    double x = 10;
    for (const auto& [text, colour] :
         {std::pair("start", theme.success), {"reached", withAlpha(theme.accent, 150)}, {"fault", theme.failure}}) {
        painter.fillRect(QRectF(x, strip.center().y() - 4, 8, 8), colour);
        painter.drawText(strip.adjusted(x + 12, 0, 0, 0), Qt::AlignVCenter, text);
        x += 24 + painter.fontMetrics().horizontalAdvance(text);
    }
}

std::optional<std::size_t> CoveragePicture::findingAt(QPointF pixel) const {
    const auto isUnder = [&](const Spot& spot) { return QLineF(pixelOf(spot.at), pixel).length() <= badgeRadius; };
    for (std::size_t i = 0; i < m_exploration.found.size(); ++i)
        if (const explore::Discovery& it = m_exploration.found[i];
            (it.finding.spot && isUnder(*it.finding.spot)) || std::ranges::any_of(it.alike, isUnder))
            return i;
    return std::nullopt;
}

QImage coveragePictureOf(const explore::Exploration& exploration, QSize size, std::optional<std::size_t> closeUp) {
    constexpr double ratio = 1.5;
    QImage image(size * ratio, QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    QPainter painter(&image);
    CoveragePicture(exploration, size, closeUp).paint(painter, closeUp);
    return image;
}

} // namespace shakedown
