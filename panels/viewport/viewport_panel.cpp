#include "panels/viewport/viewport_panel.h"

#include "core/run/map.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/map/track_menu.h"
#include "panels/viewport/overlay.h"
#include "panels/viewport/pick_card.h"
#include "workbench/changes.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace shakedown {

ViewportPanel::ViewportPanel(Workbench& workbench)
    : m_workbench(workbench), m_cameras(new QActionGroup(this)), m_layersMenu(new QMenu("&Layers", this)),
      m_toolsMenu(new QMenu("&Tools of the View", this)), m_card(new PickCard(workbench, this)) {
    setMinimumSize(280, 160);
    setFocusPolicy(Qt::ClickFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    addControls();
    m_rest.setSingleShot(true);
    m_rest.setInterval(250);
    connect(&m_rest, &QTimer::timeout, this, [this] { render(true); });
    m_flight.setDuration(600);
    m_flight.setStartValue(0.0F);
    m_flight.setEndValue(1.0F);
    connect(&m_flight, &QVariantAnimation::valueChanged, this, [this](const QVariant& share) {
        m_rig.flown = share.toFloat();
        invalidate();
    });
    connect(m_card, &PickCard::pickChanged, this, [this] {
        if (m_frame)
            m_card->follow(*m_frame);
        update();
    });
    followWorkbench();
}

ViewportPanel::~ViewportPanel() {
    m_workbench.writing().finish(); // A clip may be using the renderer.
}

void ViewportPanel::followWorkbench() {
    Workbench& workbench = m_workbench;
    // The read-outs do not wait for the picture.
    const auto refresh = [this] {
        invalidate();
        if (!m_workbench.cursor().running() && !m_workbench.runs().live())
            update();
    };
    connect(&workbench, &Workbench::outcomeChanged, this, refresh);
    connect(&workbench.cursor(), &TimeCursor::moved, this, [this, refresh] {
        m_rig.visits.reset();
        refresh();
    });
    const auto followTraces = [this] {
        const std::shared_ptr<const Map> map = m_workbench.replayed() == 0 ? m_workbench.map() : nullptr;
        m_traces = map ? std::make_shared<const Traces>(m_workbench.overlayOf(*map).traces) : nullptr;
        invalidate();
    };
    connect(&workbench, &Workbench::mapChanged, this, followTraces);
    connect(&workbench, &Workbench::overlayChanged, this, followTraces);
    connect(&workbench.selection(), &Selection::bodyChosen, this, &ViewportPanel::invalidate);
    connect(&workbench.selection(), &Selection::nameChosen, this, [this](const std::string& name) {
        m_litName = name;
        invalidate();
    });
    connect(&workbench.selection(), &Selection::focused, this, &ViewportPanel::focusOn);
    const auto followTheCar = [this] {
        m_owner.clear();
        const bool follows = m_workbench.replayed() > 0 || m_workbench.runs().live();
        if (m_workbench.setup() && m_workbench.setup()->hasMap() && follows && m_rig.mode != CameraRig::Mode::Chase)
            m_cameras->actions().front()->trigger();
    };
    connect(&workbench, &Workbench::replayChanged, this, followTheCar);
    connect(&workbench.runs(), &Runs::drivingChanged, this, followTheCar);
    connect(&workbench, &Workbench::documentReplaced, this, [this] {
        m_frame.reset();
        m_card->setPick(std::nullopt);
        m_cameraChosen = false;
        m_owner.clear();
        m_litName.clear();
        m_measure->setChecked(false);
        setCamera({});
        update();
    });
}

void ViewportPanel::focusOn(const Finding& finding) {
    if (!finding.message.empty() && m_frame) {
        const auto isAbout = [&](const Shape& shape) {
            return m_frame->owners.contains(shape.id) &&
                   std::ranges::find_first_of(finding.channels, shape.about.channels) != finding.channels.end();
        };
        const auto shape = std::ranges::find_if(m_frame->drawing.shapes, isAbout);
        m_owner = shape == m_frame->drawing.shapes.end() ? "" : shape->id;
        invalidate();
    }
    if (finding.placeNumber)
        m_cameras->actions().front()->trigger();
    if (finding.spot)
        flyTo(*finding.spot);
    if (finding.stretch && !(finding.time && finding.distance && !m_owner.empty()))
        setCamera({.mode = m_rig.mode == CameraRig::Mode::Top ? CameraRig::Mode::Chase : m_rig.mode,
                   .visits = finding.stretch});
}

ViewRequest ViewportPanel::currentRequest() const {
    return {.outcome = m_workbench.runs().current(),
            .time = m_workbench.cursor().time(),
            .rig = m_rig,
            .hiddenLayers = m_switchedLayers,
            .pixels = size() * devicePixelRatioF(),
            .map = m_workbench.map(),
            .spot = m_workbench.selection().spot(),
            .isDark = currentTheme().dark,
            .body = m_workbench.selection().body(),
            .owner = m_owner,
            .litName = m_litName,
            .traces = m_traces,
            .isWireframe = m_wireframe->isChecked(),
            .isXRay = m_xRay->isChecked()};
}

void ViewportPanel::setCamera(CameraRig rig) {
    m_rig = rig;
    m_cameras->actions().at(static_cast<int>(rig.mode))->setChecked(true);
    invalidate();
}

/// Flies the camera to the spot, to face the direction in which a car would arrive.
void ViewportPanel::flyTo(const Spot& spot) {
    const std::optional<Subject> here =
        m_frame && m_frame->drawing.overview ? std::optional(m_rig.inFlight(*m_frame->drawing.overview)) : std::nullopt;
    const auto before = std::find_if(spot.route.rbegin(), spot.route.rend(),
                                     [&](const glm::vec3& point) { return glm::distance(point, spot.at) > 0.9F; });
    const glm::vec3 way = (before == spot.route.rend() ? glm::vec3() : spot.at - *before) * glm::vec3(1, 0, 1);
    const glm::vec3 ahead = glm::length(way) > 0.1F ? glm::normalize(way) : glm::vec3(-0.3F, 0, -0.95F);
    m_cameraChosen = true;
    m_card->setPick(std::nullopt);
    m_flight.stop();
    Subject goal{spot.at, glm::normalize(ahead - glm::vec3(0, 0.75F, 0)),
                 std::clamp(spot.size * 1.3F + 16, 20.0F, 250.0F)};
    if (m_frame && m_frame->request.outcome->run.world) // A body is seen from the side, among a few of its neighbours.
        goal = {spot.at, glm::normalize(glm::vec3(ahead.z, -0.45F, -ahead.x)),
                std::max(spot.size, m_frame->drawing.subject.size / 2) * (m_frame->drawing.flat ? 14.0F : 8.0F)};
    setCamera({.mode = CameraRig::Mode::Orbit, .leaves = here, .goal = goal, .flown = 0});
    m_flight.start();
}

void ViewportPanel::clickTrack(const QMouseEvent& event) {
    const std::optional<Pick> pick = pickAt(*m_frame, event.position(), size());
    const std::shared_ptr<const Map> map = m_workbench.map();
    if (!pick)
        return;
    const auto isNear = [&](const Finding& mark) {
        return glm::distance(glm::vec2(mark.spot->at.x, mark.spot->at.z), glm::vec2(pick->spot.x, pick->spot.z)) < 2;
    };
    if (event.button() == Qt::RightButton)
        showTrackMenu(*this, m_workbench, pick->spot, 0.05F);
    else if (!map->start && m_workbench.setup()->hasMap())
        m_workbench.change(startChange(*m_workbench.setup(), map->backdrop->space.listed(pick->spot)));
    else if (const auto mark = std::ranges::find_if(map->marks, isNear); mark != map->marks.end())
        m_workbench.focusOn(*mark);
    else {
        m_card->setPick(pick);
        emit m_workbench.selection().pointedAt(pick->spot);
    }
}

void ViewportPanel::invalidate() {
    m_stale = true;
    m_rest.stop();
    if (!m_renderer || !m_renderer->busy())
        render(false);
}

void ViewportPanel::render(bool fine) {
    m_stale = false;
    const std::shared_ptr<const Outcome>& outcome = m_workbench.runs().current();
    if (!outcome || !outcome->animator || !isVisible())
        return;
    if (!m_renderer) {
        m_renderer = std::make_unique<RenderThread>();
        connect(m_renderer.get(), &RenderThread::finished, this, &ViewportPanel::accept);
    }
    ViewRequest request = currentRequest();
    // Rendering larger and shrinking smooths the edges; multisampling costs as much in software.
    const float finest = request.pixels.width() * request.pixels.height() > 2'000'000 ? 1 : 2;
    request.quality = fine ? finest : std::min(m_movingQuality, finest);
    request.isMoving = !fine;
    m_fine = fine;
    m_renderer->start(std::move(request));
}

void ViewportPanel::adaptQuality(double seconds) {
    constexpr double tooSlow = 0.025;    // Seconds per frame.
    constexpr double fastEnough = 0.012; // Seconds per frame. Only below this is supersampling worth its cost.
    constexpr float notch = 0.25F;
    m_usualSeconds += (std::min(seconds, 2 * tooSlow) - m_usualSeconds) / 12;
    const float finer = m_movingQuality + notch;
    const bool hasRoom = m_usualSeconds * finer / m_movingQuality < (finer > 1 ? fastEnough : 0.85 * tooSlow);
    const float wanted = std::clamp(
        m_usualSeconds > tooSlow ? m_movingQuality - notch : (hasRoom ? finer : m_movingQuality), 0.5F, 1.5F);
    m_usualSeconds *= wanted / std::exchange(m_movingQuality, wanted);
}

void ViewportPanel::accept(const ViewFrame& frame) {
    if (!m_fine && !frame.drawing.flat)
        adaptQuality(frame.seconds);
    const Setup* open = m_workbench.setup();
    if (open && open->opening.file == frame.request.outcome->setup->opening.file) {
        if (!std::exchange(m_cameraChosen, true) && frame.drawing.overview && m_workbench.replayed() == 0)
            return setCamera({.mode = CameraRig::Mode::Orbit});
        m_frame = frame;
        nameCameras(frame.drawing.flat.has_value());
        m_card->follow(frame);
    }
    update();
    emit frameShown();
    if (m_stale)
        render(false);
    else if (!m_fine && m_renderer->hasOpenGl() && !frame.drawing.flat)
        m_rest.start();
}

void ViewportPanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (m_frame && !m_frame->image.isNull()) {
        painter.drawImage(rect(), m_frame->image);
    } else {
        painter.fillRect(rect(), currentTheme().window);
        painter.setPen(currentTheme().muted);
        painter.drawText(rect().adjusted(12, 54, -12, 0), Qt::AlignHCenter | Qt::TextWordWrap,
                         m_frame ? "There is no 3D view, as OpenGL 3.3 is not available here. Everything else works."
                                 : "Building the scene…");
    }
    if (m_frame)
        paintOverlay(painter, *m_frame, size(),
                     (m_workbench.outcome() ? m_workbench.outcome() : m_frame->request.outcome.get())->run,
                     m_workbench.cursor().time());
    if (m_frame && m_measure->isChecked())
        m_ruler.paint(painter, *m_frame, size());
    const auto place = m_frame && m_card->pick() ? positionOf(*m_card->pick(), m_frame->drawing)
                                                 : (m_frame ? m_frame->chosenAt : std::nullopt);
    if (const auto at = place ? m_frame->camera.project(*place, size()) : std::nullopt) {
        painter.setBrush(Qt::NoBrush);
        for (const QPen& pen : {QPen(QColor(0, 0, 0, 170), 4), QPen(Qt::white, 2)}) {
            painter.setPen(pen);
            painter.drawEllipse(*at, 11, 11);
        }
    }
}

void ViewportPanel::resizeEvent(QResizeEvent* /*event*/) {
    invalidate();
}

void ViewportPanel::showEvent(QShowEvent* /*event*/) {
    invalidate();
}

bool ViewportPanel::playWith(const QMouseEvent& event) {
    using enum InputInfo::Pointer;
    LiveInputs* live = m_workbench.runs().live();
    const std::vector<InputInfo> inputs = live ? m_workbench.setup()->simulation()->inputs() : std::vector<InputInfo>();
    const bool down = event.buttons().testFlag(Qt::LeftButton);
    if (!m_frame || std::ranges::count(inputs, Button, &InputInfo::pointer) == 0 ||
        !(down || event.button() == Qt::LeftButton))
        return false;
    const Camera& camera = m_frame->camera;
    const glm::vec3 sight = camera.sightThrough(event.position(), size());
    // Distance to the plane z = 0. If that plane is seen edge on, the camera's own distance is used instead.
    const float toPlane = -camera.eye.z / sight.z;
    const glm::vec3 point =
        camera.eye + sight * (std::abs(sight.z) > 0.2F && toPlane > 0 ? toPlane : camera.distance());
    for (const auto& [role, value] : {std::pair(X, snapped(point.x, 0.01)), std::pair(Y, snapped(point.y, 0.01)),
                                      std::pair(Button, down ? 1.0 : 0.0)})
        if (const auto input = std::ranges::find(inputs, role, &InputInfo::pointer); input != inputs.end())
            live->set(input - inputs.begin(), value);
    return true;
}

void ViewportPanel::mousePressEvent(QMouseEvent* event) {
    m_pressedAt = m_mouse = event->position();
    playWith(*event);
}

void ViewportPanel::mouseReleaseEvent(QMouseEvent* event) {
    if (playWith(*event) || (event->position() - m_pressedAt).manhattanLength() >= 4 || !m_frame ||
        m_frame->image.isNull())
        return;
    if (m_measure->isChecked()) {
        m_ruler.click(*m_frame, event->position(), size());
        return update();
    }
    if (m_workbench.map())
        return clickTrack(*event);
    if (event->button() != Qt::LeftButton)
        return;
    const std::optional<Pick> pick = pickAt(*m_frame, event->position(), size());
    const std::string body = pick ? pick->about.body : "";
    m_card->setPick(body.empty() ? pick : std::nullopt);
    if (pick && m_frame->owners.contains(pick->id))
        m_owner = pick->id;
    m_workbench.selection().clearSpot();
    m_workbench.selection().chooseBody(body);
}

void ViewportPanel::mouseMoveEvent(QMouseEvent* event) {
    if (playWith(*event))
        return;
    const QPointF moved = (event->position() - std::exchange(m_mouse, event->position())) / height();
    const glm::vec2 drag(moved.x(), moved.y());
    if (event->buttons().testFlag(Qt::LeftButton) && m_rig.mode != CameraRig::Mode::Top &&
        !(m_frame && m_frame->drawing.flat)) {
        m_rig.turn += drag.x * 3;
        m_rig.tilt = std::clamp(m_rig.tilt + drag.y * 2, -0.6F, 1.3F);
    } else {
        m_rig.pan += glm::vec2(-drag.x, drag.y);
    }
    invalidate();
}

void ViewportPanel::mouseDoubleClickEvent(QMouseEvent* event) {
    if (playWith(*event))
        return;
    m_pressedAt = {}; // So that the release of this click picks nothing.
    m_card->setPick(std::nullopt);
    m_owner.clear();
    setCamera({.mode = m_rig.mode});
}

void ViewportPanel::wheelEvent(QWheelEvent* event) {
    const bool fromAbove = m_rig.mode == CameraRig::Mode::Top;
    const float zoom = m_rig.zoom * std::pow(0.82F, static_cast<float>(event->angleDelta().y()) / 120);
    const bool isWide = m_workbench.map() || (m_workbench.outcome() && m_workbench.outcome()->run.world);
    const float before = std::exchange(m_rig.zoom, fromAbove ? std::clamp(zoom, 0.005F, 2.0F)
                                                             : std::clamp(zoom, isWide ? 0.01F : 0.3F, 120.0F));
    if (m_frame && m_frame->drawing.flat) { // The point under the pointer stays where it is.
        const QPointF offset = (event->position() - QRectF(rect()).center()) / height();
        const glm::vec2 pointer(offset.x(), -offset.y());
        m_rig.pan = (m_rig.pan + pointer) * before / m_rig.zoom - pointer;
    }
    invalidate();
}

} // namespace shakedown
