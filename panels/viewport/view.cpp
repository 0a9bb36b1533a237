#include "panels/viewport/view.h"

#include "panels/viewport/drape.h"

#include <cmath>

namespace shakedown {
namespace {

void paintStrip(Mesh& mesh, const Path& path, Range along, Range across, Colour colour) {
    const int steps = std::clamp(static_cast<int>(along.width() / path.spacing), 1, 4000);
    for (int step = 0; step <= steps; ++step) {
        const Path::Frame frame = path.at(along.low + along.width() * step / steps);
        for (const double offset : {across.low, across.high})
            mesh.vertices.push_back(
                {frame.position + frame.right * static_cast<float>(offset) + glm::vec3(0, 0.05F, 0), colour});
    }
    mesh.joinGrid(steps + 1, 2);
}

/// A failure band covers the path. A warning band runs beside the path, or crosses it if the band has no length.
void paintBand(Mesh& mesh, const Path& path, const Band& band) {
    constexpr Colour red = rgb(0xe8322c);
    constexpr Colour amber = rgb(0xf2b632);
    const Range along{band.from - 0.15, band.to + 0.15};
    const double edge = path.halfWidth;
    if (band.severity == Severity::Failure || band.from == band.to)
        return paintStrip(mesh, path, along, {-edge, edge}, band.severity == Severity::Failure ? red : amber);
    paintStrip(mesh, path, along, {edge, edge + 1}, amber);
    paintStrip(mesh, path, along, {-edge - 1, -edge}, amber);
}

/// An edit may have moved the path. This transform carries the pinned run's rider from its own path to the same
/// distance along the current path, so that the ghost stays on the road.
glm::mat4 ontoPresentPath(const ViewRequest& request, const Run& pinned) {
    if (!request.profile() || pinned.profiles.empty() || !pinned.profiles.front().path ||
        pinned.profiles.front().riders.empty())
        return glm::mat4(1);
    const double distance =
        findSeries(pinned, pinned.profiles.front().riders.front().channel).at(std::min(request.time, pinned.end()));
    const auto basisOn = [&](const Path& path) {
        const Path::Frame frame = path.at(std::isnan(distance) ? 0 : distance);
        return glm::mat4(glm::vec4(frame.forward, 0), glm::vec4(0, 1, 0, 0), glm::vec4(frame.right, 0),
                         glm::vec4(frame.position, 1));
    };
    return basisOn(*request.profile()->path) * glm::inverse(basisOn(*pinned.profiles.front().path));
}

void addGhost(const ViewRequest& request, const Reference& reference, Drawing& drawing) {
    const Run& source = *reference.simulated;
    const double ownTime = reference.ownClock.at(reference.run.tables.front().axis.rowAt(request.time + 1e-9));
    bool needsLabel = true;
    for (const Shape& shape : reference.animator->drawingAt(source, ownTime, false).shapes) {
        if (!shape.hasGhost)
            continue;
        const glm::mat4 pose = ontoPresentPath(request, reference.run) * shape.pose;
        drawing.shapes.push_back({reference.name + " " + shape.id, ghostLayer, shape.mesh, pose, Shape::Finish::Ghost});
        drawing.shapes.back().about.title = shape.about.title + ", in " + reference.name;
        if (std::exchange(needsLabel, !source.world)) // A world has too many ghosts to name each.
            drawing.labels.push_back(
                {ghostLayer, reference.name, glm::vec3(pose[3]) + glm::vec3(0, drawing.subject.size * 0.73F, 0)});
    }
}

/// Keeps one owner's arrows. If that is not the first owner, the camera follows it.
void chooseOwner(const std::string& wanted, ViewFrame& frame) {
    Drawing& drawing = frame.drawing;
    if (drawing.arrows.empty())
        return;
    for (const Arrow& arrow : drawing.arrows)
        frame.owners.insert(arrow.owner);
    const std::string usual = drawing.arrows.front().owner;
    const std::string owner = frame.owners.contains(wanted) ? wanted : usual;
    std::erase_if(drawing.arrows, [&](const Arrow& arrow) { return arrow.owner != owner; });
    const auto shape = std::ranges::find(drawing.shapes, owner, &Shape::id);
    if (owner.empty() || shape == drawing.shapes.end())
        return;
    frame.ownerTitle = shape->about.title;
    if (owner != usual)
        drawing.subject = {shape->pose[3], glm::normalize(glm::vec3(shape->pose[0])), drawing.subject.size};
}

void applyLooks(const ViewRequest& request, Drawing& drawing) {
    std::vector<Shape> wires;
    for (Shape& shape : drawing.shapes) {
        if (drawing.flat || (shape.finish != Shape::Finish::Solid && shape.finish != Shape::Finish::Ground))
            continue;
        if (request.isWireframe)
            wires.emplace_back(shape).finish = Shape::Finish::Wire;
        if (request.isXRay)
            shape.finish = Shape::Finish::Glass;
    }
    std::ranges::move(wires, std::back_inserter(drawing.shapes));
}

} // namespace

const Profile* ViewRequest::profile() const {
    const std::vector<Profile>& profiles = outcome->run.profiles;
    return profiles.empty() || !profiles.front().path ? nullptr : &profiles.front();
}

std::shared_ptr<const Mesh> ViewComposer::bandsOf(const ViewRequest& request) {
    const Profile& profile = *request.profile();
    const auto sameBand = [](const Band& a, const Band& b) {
        return a.from == b.from && a.to == b.to && a.severity == b.severity;
    };
    if (m_path != profile.path || !std::ranges::equal(m_bands, profile.bands, sameBand)) {
        Mesh mesh;
        for (const Band& band : profile.bands)
            paintBand(mesh, *profile.path, band);
        m_bandMesh = std::make_shared<const Mesh>(std::move(mesh));
        m_path = profile.path;
        m_bands = profile.bands;
    }
    return m_bandMesh;
}

void ViewComposer::addDrape(const ViewRequest& request, Drawing& drawing) {
    if (std::exchange(m_map, request.map) != request.map)
        m_drape = m_map ? drapeOf(*m_map) : Drawing();
    std::ranges::copy(m_drape.shapes, std::back_inserter(drawing.shapes));
    std::ranges::copy(m_drape.strokes, std::back_inserter(drawing.strokes));
    std::ranges::copy(m_drape.labels, std::back_inserter(drawing.labels));
}

void ViewComposer::addMapExtras(const ViewRequest& request, Drawing& drawing) {
    if (std::exchange(m_traces, request.traces) != request.traces)
        m_traceShapes = m_traces ? shapesOfTraces(*m_traces) : std::vector<Shape>();
    std::ranges::copy(m_traceShapes, std::back_inserter(drawing.shapes));
    if (const std::pair lit(request.map, request.litName); std::exchange(m_lit, lit) != lit)
        m_litMesh =
            request.map && !request.litName.empty() ? meshOfName(*request.map->backdrop, request.litName) : nullptr;
    if (m_litMesh)
        drawing.shapes.push_back(
            {.id = "lit", .layer = "Chosen under Roles", .mesh = m_litMesh, .finish = Shape::Finish::Paint});
}

ViewFrame ViewComposer::compose(ViewRequest request, bool scenery) {
    const Run& run = *request.outcome->simulated;
    ViewFrame frame{.drawing = request.outcome->animator->drawingAt(run, request.time, scenery),
                    .layers = {readoutsLayer}};
    Drawing& drawing = frame.drawing;
    const Profile* profile = request.profile();
    if (profile) {
        drawing.shapes.push_back(
            {.id = "bands", .layer = bandsLayer, .mesh = bandsOf(request), .finish = Shape::Finish::Paint});
        frame.layers.insert(mapLayer);
    }
    chooseOwner(request.owner, frame);
    addDrape(request, drawing);
    addMapExtras(request, drawing);
    if (request.spot)
        frame.layers.insert(routeLayer);
    for (const Reference& reference : request.outcome->references)
        if (reference.animator)
            addGhost(request, reference, drawing);
    for (const std::string& layer : drawing.optionalLayers)
        if (request.hiddenLayers.erase(layer) == 0)
            request.hiddenLayers.insert(layer);
    if (!request.body.empty())
        for (const Shape& shape : drawing.shapes)
            if (shape.about.body == request.body && !frame.chosenAt)
                frame.chosenAt = shape.pose[3];
    if (m_litMesh && !m_litMesh->vertices.empty()) // A small part could be missed from far away.
        frame.chosenAt = m_litMesh->vertices[m_litMesh->vertices.size() / 2].position;
    const auto keepShown = [&](auto& items) {
        std::erase_if(items, [&](const auto& item) { return !request.shows(*frame.layers.insert(item.layer).first); });
    };
    keepShown(drawing.shapes);
    keepShown(drawing.arrows);
    keepShown(drawing.labels);
    keepShown(drawing.strokes);
    applyLooks(request, drawing);
    const float aspect = static_cast<float>(request.pixels.width()) / static_cast<float>(request.pixels.height());
    frame.camera = placeCamera(request.rig, drawing, profile ? profile->path.get() : nullptr, aspect);
    frame.request = std::move(request);
    return frame;
}

} // namespace shakedown
