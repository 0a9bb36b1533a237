#include "analysis/bodies/world_view.h"

#include "analysis/bodies/body_report.h"

#include <glm/gtc/matrix_transform.hpp>

namespace shakedown::physics {
namespace {

struct Look {
    const char* layer;
    Colour colour;
};
constexpr Look staticLook{"Static", rgb(0x7d8696)};
constexpr Look movingLook{"Moving", rgb(0xf0a030)};
constexpr Look asleepLook{"Asleep", rgb(0x4f86d9)};
constexpr Look sensorLook{"Sensors", rgb(0x35c48d)};
constexpr Look kinematicLook{"Kinematic", rgb(0xc583e0)};
constexpr Look contactLook{"Contacts", rgb(0xff4d5e)};
constexpr Look jointLook{"Joints", rgb(0x30c9e8)};
constexpr auto meshesLayer = "Game's meshes";

Look lookOf(const BodyState& state, bool isSensor) {
    if (isSensor)
        return sensorLook;
    if (state.isStatic())
        return staticLook;
    if (state.is(BodyState::Kinematic))
        return kinematicLook;
    return state.is(BodyState::Asleep) ? asleepLook : movingLook;
}

bool isDrawable(const BodyState& state) {
    return !state.is(BodyState::Removed) && state.isFinite();
}

Strokes& addStrokes(Drawing& drawing, const std::string& layer, float radius = 0) {
    return drawing.strokes.emplace_back(
        Strokes{.id = layer, .layer = layer, .radius = radius, .solid = radius > 0, .isOnTop = true});
}

/// Outlines a box, as the faces of two that touch have one colour.
void addBoxEdges(const Collider& box, const glm::mat4& pose, Colour colour, Strokes& edges) {
    const auto corner = [&](unsigned bits) {
        const glm::vec3 side((bits & 1U) != 0 ? 1 : -1, (bits & 2U) != 0 ? 1 : -1, (bits & 4U) != 0 ? 1 : -1);
        return glm::vec3(pose * glm::vec4(box.at + box.turn * (side * box.size / 2.0F), 1));
    };
    for (unsigned from = 0; from < 8; ++from)
        for (const unsigned axis : {1U, 2U, 4U})
            if ((from & axis) == 0)
                edges.lines.push_back({corner(from), corner(from | axis), colour * 0.6F});
}

/// What a few dozen of a run's steps show.
struct Glance {
    Bounds level;
    Bounds start; ///< Of the moving bodies, when they first appear.
    std::vector<glm::vec3> places;
    Numbers sizes;
    std::uint32_t firstMover = noBody;
};

Glance glanceAt(const World& world, std::size_t steps) {
    constexpr std::size_t samples = 24;
    Glance glance;
    std::map<std::uint32_t, Measure> measures;
    const auto add = [&](const BodyState& state, bool isFirst) {
        const auto [known, isNew] = measures.try_emplace(state.description);
        const Measure& measure =
            isNew ? known->second = measureOf(world.bodies.of(state), world.info.isFlat) : known->second;
        if (state.isStatic() && isNew)
            glance.level.add(measure.bounds, state.at, state.turn);
        if (state.isStatic())
            return;
        glance.firstMover = glance.places.empty() ? state.body : glance.firstMover;
        glance.places.push_back(state.at);
        if (isFirst)
            glance.start.add(state.at);
        if (isNew && measure.size > 0)
            glance.sizes.push_back(measure.size);
    };
    for (std::size_t sample = 0; steps > 0 && sample <= samples; ++sample) {
        const bool isFirst = glance.places.empty();
        for (const BodyState& state : world.bodies.statesAt((steps - 1) * sample / samples))
            if (isDrawable(state))
                add(state, isFirst);
    }
    return glance;
}

} // namespace

/// The world after one step.
struct WorldView::Moment {
    std::size_t step = 0;
    std::vector<BodyState> states;
};

std::string shapeIdOf(std::uint32_t body) {
    return "body " + std::to_string(body);
}

WorldView::WorldView(const Run& run) : m_world(run.world), m_placement(placementOf(*m_world)) {
    frame(m_world->bodies.stepsUntil(run.tables.front().axis.size() - 1));
}

/// Chooses what to show: the level and where the bodies go, but not a body that flies off, nor all of a huge floor.
void WorldView::frame(std::size_t steps) {
    auto [level, start, places, sizes, firstMover] = glanceAt(*m_world, steps);
    m_followed = m_world->info.player == noBody ? firstMover : m_world->info.player;
    Bounds allowed = level;
    allowed.add(start);
    Bounds action;
    for (const glm::vec3& place : places)
        if (level.empty() || allowed.distanceTo(place) < allowed.longest() / 2)
            action.add(place);
    std::ranges::sort(sizes);
    const float usualUnsized = m_world->info.unit == "px" ? 16 : std::max(action.longest() / 40, 0.5F);
    m_usualSize = sizes.empty() ? usualUnsized : static_cast<float>(sizes[sizes.size() / 2]);
    if (action.empty())
        action = level.empty() ? Bounds{{}, {}} : level;
    const glm::vec3 reach(std::max(action.longest() * 0.6F, m_usualSize * (m_world->info.isFlat ? 50 : 5)));
    Bounds whole{action.low - m_usualSize * 2, action.high + m_usualSize * 2};
    if (const Bounds near{action.low - reach, action.high + reach}; !level.empty() && near.overlaps(level))
        whole.add(Bounds{glm::max(near.low, level.low), glm::min(near.high, level.high)});
    m_whole.add(placed(whole.low));
    m_whole.add(placed(whole.high));
}

glm::mat4 WorldView::poseOf(const BodyState& state) const {
    return glm::translate(m_placement, state.at) * glm::mat4_cast(state.turn);
}

std::shared_ptr<const Mesh> WorldView::meshFor(const Collider& collider, Colour colour, bool isFlat) const {
    constexpr std::size_t mostRows = 200;
    const std::scoped_lock lock(m_mutex);
    std::shared_ptr<const Mesh>& mesh = m_meshes[{&collider, colour.r, colour.g, colour.b}];
    const float planeReach = 4 * (m_whole.longest() + glm::length(m_whole.centre()));
    if (!mesh)
        mesh = std::make_shared<const Mesh>(meshOf(collider, isFlat, colour, planeReach, mostRows));
    return mesh;
}

void WorldView::addBody(const BodyState& state, Drawing& drawing) const {
    const bool isFlat = m_world->info.isFlat;
    const std::string& name = m_world->bodies.names[state.body];
    const About about{.title = name, .body = name};
    const std::vector<Collider>& colliders = m_world->bodies.of(state).colliders;
    const auto add = [&](std::size_t number, const Collider& collider, const Look& look, const glm::mat4& pose) {
        using enum Shape::Finish;
        const std::string id = shapeIdOf(state.body) + (number == 0 ? "" : "." + std::to_string(number));
        const Shape::Finish solid = collider.isConvex() && collider.kind != Collider::Kind::Plane ? Solid : Ground;
        if (const std::vector<glm::vec3> ends = edgesOf(collider, isFlat); !ends.empty()) {
            Strokes& strokes = drawing.strokes.emplace_back(Strokes{id, look.layer, {}, 0, false, about});
            for (std::size_t i = 0; i < ends.size(); i += 2)
                strokes.lines.push_back({pose * glm::vec4(ends[i], 1), pose * glm::vec4(ends[i + 1], 1), look.colour});
        } else {
            drawing.shapes.push_back({id, look.layer, meshFor(collider, look.colour, isFlat), pose,
                                      collider.isSensor ? Tint : solid, 0, !state.isStatic(), about});
        }
        if (std::ranges::count(drawing.legend, look.layer, &Swatch::meaning) == 0)
            drawing.legend.push_back({look.colour, look.layer});
    };
    for (std::size_t number = 0; number < colliders.size(); ++number)
        add(number, colliders[number], lookOf(state, colliders[number].isSensor), poseOf(state));
    static const Collider mark{.kind = Collider::Kind::Ball, .size = glm::vec3(1)};
    if (colliders.empty() && !state.isStatic())
        add(0, mark, movingLook, glm::scale(poseOf(state), glm::vec3(m_usualSize)));
    if (state.body == m_world->info.player || (m_world->info.engine.empty() && colliders.empty()))
        drawing.labels.push_back({"Names", name, placed(state.at) + glm::vec3(0, m_usualSize * 0.9F, 0)});
}

/// Adds the edges of boxes, and a grid on each endless plane to give it a scale.
void WorldView::addOutlines(const Moment& moment, Drawing& drawing) const {
    constexpr std::size_t mostEdges = 6000;
    constexpr int cellsEachWay = 12;
    const auto spacing = static_cast<float>(niceCeiling(m_whole.longest() / cellsEachWay));
    Strokes edges{.id = "Edges", .layer = "Edges", .solid = false};
    Strokes grid{.id = "Grid", .layer = "Grid", .solid = false};
    for (const BodyState& state : moment.states) {
        for (const Collider& collider :
             isDrawable(state) ? m_world->bodies.of(state).colliders : std::span<const Collider>()) {
            const Colour colour = lookOf(state, collider.isSensor).colour;
            if (collider.kind == Collider::Kind::Box && edges.lines.size() < mostEdges)
                addBoxEdges(collider, poseOf(state), colour, edges);
            if (collider.kind != Collider::Kind::Plane)
                continue;
            const glm::mat4 plane = glm::translate(poseOf(state), collider.at) * glm::mat4_cast(collider.turn);
            const glm::vec3 middle =
                glm::round(glm::vec3(glm::inverse(plane) * glm::vec4(m_whole.centre(), 1)) / spacing);
            const auto at = [&](int x, int z) {
                return glm::vec3(plane * glm::vec4((middle + glm::vec3(x, 0, z)) * glm::vec3(spacing, 0, spacing), 1));
            };
            for (int line = -cellsEachWay; line <= cellsEachWay; ++line) {
                for (int cell = -cellsEachWay; cell < cellsEachWay; cell += 2) { // A ribbon has one width throughout.
                    grid.lines.push_back({at(line, cell), at(line, cell + 2), colour * 0.85F});
                    grid.lines.push_back({at(cell, line), at(cell + 2, line), colour * 0.85F});
                }
            }
        }
    }
    if (!grid.lines.empty())
        drawing.caption = "A square is " + roundedText(spacing, 3) + " " + m_world->info.unit;
    drawing.strokes.push_back(std::move(edges));
    drawing.strokes.push_back(std::move(grid));
}

void WorldView::addMotion(const Moment& moment, Drawing& drawing) const {
    constexpr float lookAhead = 0.15F; // s
    constexpr double trailSeconds = 2;
    constexpr std::size_t mostTrails = 24;
    std::vector<const BodyState*> movers;
    Strokes& velocities = addStrokes(drawing, "Velocities");
    for (const BodyState& state : moment.states) {
        if (!isDrawable(state) || state.isStatic())
            continue;
        movers.push_back(&state);
        if (glm::length(state.velocity) * lookAhead > m_usualSize / 10)
            velocities.lines.push_back(
                {placed(state.at), placed(state.at + state.velocity * lookAhead), rgb(0x8be04e)});
    }
    std::ranges::stable_sort(movers, std::greater(), [&](const BodyState* state) {
        return std::pair(state->body == m_world->info.player, glm::length(state->velocity));
    });
    std::vector<const BodyState*> later(moment.states.size());
    for (const BodyState* state : std::span(movers).first(std::min(movers.size(), mostTrails)))
        later[state->body] = state;
    Strokes& trails = addStrokes(drawing, "Trails");
    const auto& steps = m_world->bodies.steps();
    double age = 0;
    for (std::size_t step = moment.step; step-- > 0 && (age += steps[step]->seconds) < trailSeconds;) {
        for (const BodyState& state : steps[step]->states) {
            const BodyState* next = later[state.body];
            if (next && isDrawable(state) && !next->is(BodyState::Teleported) && next->at != state.at)
                trails.lines.push_back({placed(state.at), placed(next->at), rgb(0xc98a3a)});
            later[state.body] = next && isDrawable(state) ? &state : nullptr;
        }
    }
}

void WorldView::addLinks(const Moment& moment, Drawing& drawing) const {
    const std::size_t first = drawing.strokes.size();
    addStrokes(drawing, contactLook.layer, m_usualSize / 14);
    addStrokes(drawing, "Normals");
    addStrokes(drawing, jointLook.layer);
    for (const Contact& contact : m_world->bodies.contactsAt(moment.step)) {
        if (!std::isfinite(glm::length(contact.at + contact.normal)))
            continue;
        const glm::vec3 at = placed(contact.at);
        drawing.strokes[first].lines.push_back({at, at, contactLook.colour});
        drawing.strokes[first + 1].lines.push_back(
            {at, placed(contact.at + contact.normal * m_usualSize * 0.6F), contactLook.colour});
    }
    for (const Joint& joint : m_world->bodies.jointsAt(moment.step)) {
        const BodyState& a = moment.states[joint.a];
        const BodyState b = joint.b == noBody ? BodyState{.flags = 0} : moment.states[joint.b];
        if (!isDrawable(a) || !isDrawable(b))
            continue;
        const std::array points{a.at, a.toWorld(joint.anchorA), b.toWorld(joint.anchorB), b.at};
        for (std::size_t i = a.isStatic() ? 1 : 0; i < (b.isStatic() ? 2U : 3U); ++i)
            drawing.strokes[first + 2].lines.push_back(
                {placed(points.at(i)), placed(points.at(i + 1)), jointLook.colour});
    }
    for (const auto& [strokes, look] : {std::pair(first, contactLook), std::pair(first + 2, jointLook)})
        if (!drawing.strokes[strokes].lines.empty())
            drawing.legend.push_back({look.colour, look.layer});
}

void WorldView::addMeshes(std::size_t row, Drawing& drawing) const {
    const Timeline& meshes = m_world->meshes;
    const std::size_t steps = meshes.stepsUntil(row);
    if (steps == 0 || m_world->info.isFlat)
        return;
    if (!m_world->info.engine.empty())
        drawing.optionalLayers.emplace_back(meshesLayer);
    for (const BodyState& state : meshes.statesAt(steps - 1)) {
        const Description* mesh = isDrawable(state) ? &meshes.of(state) : nullptr;
        if (mesh && !mesh->colliders.empty())
            drawing.shapes.push_back({.id = "mesh " + std::to_string(state.body),
                                      .layer = meshesLayer,
                                      .mesh = meshFor(mesh->colliders.front(), rgb(mesh->colour), false),
                                      .pose = poseOf(state),
                                      .finish = Shape::Finish::Ground,
                                      .about = {meshes.names[state.body]}});
    }
}

Drawing WorldView::drawingAt(const Run& run, double time, bool scenery) const {
    const WorldInfo& info = m_world->info;
    const std::size_t row = run.tables.front().axis.rowAt(time + 1e-9);
    Drawing drawing = run.animator && !info.isFlat && m_placement == glm::mat4(1)
                          ? run.animator->drawingAt(run, time, scenery)
                          : Drawing();
    drawing.optionalLayers.emplace_back("Normals");
    drawing.subject = {m_whole.centre(), {0, 0, -1}, m_usualSize * 2};
    drawing.overview = Subject{m_whole.centre(), {0, 0, -1}, glm::length(m_whole.size())};
    if (info.isFlat) {
        drawing.flat = FlatPlane{info.isYDown, info.unit, m_whole.size()};
        drawing.overview->position.z = 0;
    }
    if (scenery)
        addMeshes(row, drawing);
    if (m_world->bodies.steps().empty())
        return drawing;
    Moment moment{std::max<std::size_t>(m_world->bodies.stepsUntil(row), 1) - 1};
    moment.states = m_world->bodies.statesAt(moment.step);
    for (const bool isStatic : {true, false}) // In 2D, what moves is painted last.
        for (const BodyState& state : moment.states)
            if (isDrawable(state) && state.isStatic() == isStatic && (scenery || !isStatic))
                addBody(state, drawing);
    if (scenery && !info.isFlat)
        addOutlines(moment, drawing);
    addMotion(moment, drawing);
    addLinks(moment, drawing);
    if (m_followed != noBody && isDrawable(moment.states[m_followed]))
        drawing.subject.position = placed(moment.states[m_followed].at);
    return drawing;
}

} // namespace shakedown::physics
