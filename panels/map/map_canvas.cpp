#include "panels/map/map_canvas.h"

#include "core/base/text.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/map/map_picture.h"
#include "panels/map/trace_picture.h"
#include "panels/map/track_menu.h"
#include "workbench/changes.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace shakedown {

MapCanvas::MapCanvas(Workbench& workbench, bool showsFirst) : m_workbench(workbench), m_showsFirst(showsFirst) {
    setMinimumSize(200, 120);
    setMouseTracking(true);
    m_rest.setSingleShot(true);
    m_rest.setInterval(60);
    connect(&m_rest, &QTimer::timeout, this, [this] { setView(m_view); });
    connect(&workbench, &Workbench::mapChanged, this, &MapCanvas::follow);
    connect(&workbench, &Workbench::overlayChanged, this, &MapCanvas::followOverlay);
    connect(&workbench.cursor(), &TimeCursor::moved, this, qOverload<>(&QWidget::update));
    connect(&workbench, &Workbench::outcomeChanged, this, qOverload<>(&QWidget::update));
    connect(&workbench.selection(), &Selection::focused, this, &MapCanvas::bringIntoSight);
    connect(&workbench.selection(), &Selection::pointedAt, this, [this](const glm::vec3& point) {
        m_pointed = point;
        update();
    });
    connect(&workbench, &Workbench::documentReplaced, this, [this] {
        m_view = {size()};
        m_pointed.reset();
        m_fitted = true;
    });
}

void MapCanvas::follow() {
    const std::string file = m_map ? m_map->backdrop->file : "";
    m_map = m_showsFirst && m_workbench.map() ? m_workbench.outcome()->run.maps.front() : m_workbench.map();
    followOverlay();
    m_fitted |= m_map && m_map->backdrop->file != file;
    if (m_map && m_fitted)
        m_view.fit(*m_map);
    setView(m_view);
}

void MapCanvas::followOverlay() {
    m_overlay = m_map ? m_workbench.overlayOf(*m_map) : MapOverlay();
    m_picture = {};
    update();
}

void MapCanvas::setView(MapView view) {
    m_view = std::move(view);
    m_raster = m_picture = {};
    update();
}

void MapCanvas::moveLike(const MapCanvas& other) {
    m_view.centre = other.m_view.centre;
    m_view.metresPerPixel = other.m_view.metresPerPixel;
    m_fitted = other.m_fitted;
    if (!m_rest.isActive())
        m_rest.start();
    update();
}

void MapCanvas::setTool(Tool tool) {
    m_tool = tool;
    setCursor(tool == Tool::Look ? Qt::ArrowCursor : Qt::CrossCursor);
    update();
}

void MapCanvas::bringIntoSight() {
    m_pointed.reset();
    if (const std::optional<Spot>& spot = m_workbench.selection().spot();
        spot && !rect().contains(m_view.pixelOf(spot->at).toPoint())) {
        m_view.centre = {spot->at.x, spot->at.z};
        setView(m_view);
    }
    update();
}

void MapCanvas::moved() {
    m_fitted = false;
    if (!m_rest.isActive())
        m_rest.start();
    update();
    emit viewMoved();
}

void MapCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), currentTheme().window);
    if (!m_map)
        return;
    if (m_picture.isNull()) {
        if (m_raster.isNull())
            m_raster = rasterOf(*m_map, m_pictured = m_view, devicePixelRatioF(), currentTheme().window);
        m_picture = m_raster;
        QPainter onPicture(&m_picture);
        onPicture.setFont(font());
        paintMap(onPicture, *m_map, m_pictured, m_raster, m_overlay.traces,
                 !m_showsFirst || !m_overlay.traces.groups.empty());
        if (m_workbench.outcome()->run.maps.size() > 1 || m_workbench.setup()->scene.places.size() > 1)
            paintTitle(onPicture, m_map->name);
    }
    const glm::vec2 corner = m_pictured.pointAt({0, 0});
    const bool inPlace = m_pictured.centre == m_view.centre && m_pictured.metresPerPixel == m_view.metresPerPixel;
    painter.drawImage(QRectF(inPlace ? QPointF() : m_view.pixelOf({corner.x, 0, corner.y}),
                             m_pictured.size * m_pictured.metresPerPixel / m_view.metresPerPixel),
                      m_picture);
    if (m_workbench.selection().spot())
        paintSpot(painter, *m_workbench.selection().spot(), m_view);
    if (m_pointed)
        paintSpot(painter, {*m_pointed}, m_view);
    for (const glm::dvec3& point :
         m_tool == Tool::Lap ? m_workbench.requested()->lapPoints() : std::vector<glm::dvec3>())
        paintSpot(painter, {m_map->backdrop->space.fromFile(point)}, m_view);
    paintCut(painter);
    paintCar(painter);
}

void MapCanvas::paintCut(QPainter& painter) const {
    const std::vector<Profile>& profiles = m_workbench.outcome()->run.profiles;
    if (profiles.empty() || profiles.front().cut.empty())
        return;
    paintSpot(painter, {.at = profiles.front().cut.front(), .route = profiles.front().cut}, m_view);
    paintMarks(painter, *m_map, m_view); // Paint the marks again, so that the line does not cross out their labels.
}

void MapCanvas::cutTo(QPointF pixel) {
    const Space& space = m_map->backdrop->space;
    Numbers ends;
    for (const QPointF& end : {*m_pressedAt, pixel}) {
        const Numbers point = space.listed(atHeight(m_view.pointAt(end), 0));
        const glm::dvec2 level = space.levelOf({point[0], point[1], point[2]});
        ends.insert(ends.end(), {level.x, level.y});
    }
    if ((pixel - *m_pressedAt).manhattanLength() >= 4)
        m_workbench.showSection(ends);
}

void MapCanvas::paintCar(QPainter& painter) const {
    const Outcome* outcome = m_workbench.outcome();
    if (!m_workbench.hasFrames() || !outcome->animator)
        return;
    if (const std::vector<glm::vec3>& path = m_overlay.chosenPath; !path.empty())
        paintSpot(painter, {.at = path.front(), .route = path}, m_view);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Qt::white, 1.5));
    painter.setBrush(QColor(0xf2762e));
    const Drawing drawing = outcome->animator->drawingAt(*outcome->simulated, m_workbench.cursor().time(), false);
    painter.drawEllipse(m_view.pixelOf(drawing.subject.position), 4.5, 4.5);
}

void MapCanvas::resizeEvent(QResizeEvent* /*event*/) {
    m_view.size = size();
    follow();
}

void MapCanvas::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        setView(m_view);
}

QString MapCanvas::describe(QPointF pixel) const {
    if (const Finding* mark = markAt(*m_map, m_view, pixel))
        return qt(mark->message);
    if (const std::optional<int> id = traceAt(m_overlay.traces, m_view, pixel))
        return qt(m_overlay.describe(*id));
    const MapReading reading = readMap(*m_map, m_view, pixel);
    if (!reading.hasGround())
        return "No ground here";
    Texts words{m_map->backdrop->space.text(reading.position)};
    if (reading.value) {
        const Map::Layer& layer = m_map->layers[*m_view.layer];
        words.push_back(layer.classes.empty() ? quantityText(*reading.value, layer.unit)
                                              : layer.classes[static_cast<std::size_t>(*reading.value)].label);
    }
    if (!reading.part)
        return qt(joined(words, "  ·  "));
    if (const Texts names = m_map->backdrop->parts[*reading.part].names(); !names.empty())
        words.push_back(onOneLine(joined(names, " / ")));
    if (const Role role = m_map->partRoles[*reading.part]; role != Role::Plain)
        words.back() += " (" + roleNames().at(static_cast<std::size_t>(role)) + ")";
    return qt(joined(words, "  ·  "));
}

void MapCanvas::mousePressEvent(QMouseEvent* event) {
    m_pressedAt = m_mouse = event->position();
    if (!m_map || m_tool != Tool::Start || event->button() != Qt::LeftButton)
        return;
    m_pressedAt.reset();
    if (const MapReading reading = readMap(*m_map, m_view, m_mouse); reading.hasGround())
        place(reading.position);
}

void MapCanvas::place(const glm::vec3& point) {
    const Setup& setup = *m_workbench.requested();
    const Numbers listed = m_map->backdrop->space.listed(point);
    if (m_tool == Tool::Start) {
        m_workbench.change(startChange(setup, listed));
        return emit startPlaced();
    }
    std::vector<glm::dvec3> lap = setup.lapPoints();
    lap.push_back(startOf(listed, {}));
    m_workbench.change(pointsChange(setup, "lap", lap));
}

void MapCanvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF step = event->position() - std::exchange(m_mouse, event->position());
    if (m_map && event->buttons() == Qt::NoButton) {
        emit hovered(describe(m_mouse));
    } else if (m_map && m_pressedAt && m_tool == Tool::Section && event->buttons() == Qt::LeftButton) {
        cutTo(m_mouse);
    } else if (m_map && m_pressedAt) {
        m_view.centre -= glm::dvec2(step.x(), step.y()) * m_view.metresPerPixel;
        moved();
    }
}

void MapCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_map || !m_pressedAt || (event->position() - *m_pressedAt).manhattanLength() >= 4)
        return;
    const MapReading reading = readMap(*m_map, m_view, event->position());
    const Finding* mark = markAt(*m_map, m_view, event->position());
    if (event->button() == Qt::RightButton)
        showTrackMenu(*this, m_workbench, reading.position, static_cast<float>(4 * m_view.metresPerPixel));
    else if (m_tool == Tool::Lap && (reading.part ? reading.value.has_value() : reading.hasGround()))
        place(reading.position);
    else if (m_tool == Tool::Lap)
        emit hovered("Put lap points where cars are allowed.");
    else if (const auto id = mark ? std::nullopt : traceAt(m_overlay.traces, m_view, event->position()))
        std::function(m_overlay.choose)(*id); // A copy, because choosing replaces the overlay.
    else if (mark || reading.hasGround())
        m_workbench.focusOn(mark ? *mark : Finding{.spot = Spot{reading.position, 15}});
}

void MapCanvas::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    m_pressedAt.reset();
    m_fitted = true;
    follow();
    emit viewMoved();
}

void MapCanvas::wheelEvent(QWheelEvent* event) {
    const glm::dvec2 under = m_view.pointAt(event->position());
    const double wanted =
        std::clamp(m_view.metresPerPixel * std::pow(0.75, event->angleDelta().y() / 120.0), 0.01, 1e4);
    m_view.centre = under + (m_view.centre - under) * wanted / m_view.metresPerPixel;
    m_view.metresPerPixel = wanted;
    moved();
}

} // namespace shakedown
