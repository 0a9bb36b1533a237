#include "runner/sources/module/game_places.h"

#include "analysis/containment/track_drawing.h"
#include "analysis/places/place_report.h"
#include "analysis/terrain/ground_drawing.h"
#include "runner/protocol/message.h"
#include "runner/sources/wheels.h"

namespace shakedown::game {
namespace {

/// The game's own drawing, moved into the capture's space and shown with the capture's points.
class PlaceDrawing final : public Animator {
public:
    PlaceDrawing(std::shared_ptr<const Animator> game, std::shared_ptr<const Map> map, Space space,
                 std::shared_ptr<const std::vector<Shape>> points)
        : m_game(std::move(game)), m_map(std::move(map)), m_space(space), m_points(std::move(points)) {}

    [[nodiscard]] Drawing drawingAt(const Run& run, double time, bool scenery) const override {
        Drawing drawing = m_game ? m_game->drawingAt(run, time, scenery) : Drawing();
        const Space turn{{}, m_space.scale, m_space.up};
        glm::mat4 fromGame(glm::mat3(turn.fromFile({1, 0, 0}), turn.fromFile({0, 1, 0}), turn.fromFile({0, 0, 1})));
        fromGame[3] = glm::vec4(m_space.fromFile({}), 1);
        const auto move = [&](glm::vec3& point) { point = m_space.fromFile(point); };
        for (Shape& shape : drawing.shapes)
            shape.pose = fromGame * shape.pose;
        for (Strokes& strokes : drawing.strokes)
            for (Strokes::Line& line : strokes.lines) {
                move(line.from);
                move(line.to);
            }
        for (Arrow& arrow : drawing.arrows) {
            move(arrow.from);
            move(arrow.to);
        }
        for (Label& label : drawing.labels)
            move(label.at);
        move(drawing.subject.position);
        if (!m_game)
            drawing.subject = containment::viewOf(*m_map).subject;
        if (!m_game || drawing.overview)
            drawing.overview = containment::viewOf(*m_map).overview;
        if (scenery)
            drawing.shapes.insert(drawing.shapes.end(), m_points->begin(), m_points->end());
        return drawing;
    }

private:
    std::shared_ptr<const Animator> m_game;
    std::shared_ptr<const Map> m_map;
    Space m_space;
    std::shared_ptr<const std::vector<Shape>> m_points;
};

class GameInPlaces final : public places::PlaceSimulation {
public:
    GameInPlaces(const std::shared_ptr<const Game>& game, std::shared_ptr<PlaceStages> stages)
        : m_game(game), m_plain(game), m_stages(std::move(stages)) {}

    [[nodiscard]] std::vector<Tunable> tunables() const override { return placeTunables(); }
    [[nodiscard]] std::vector<InputInfo> inputs() const override { return m_plain.inputs(); }
    [[nodiscard]] Texts actions() const override { return m_plain.actions(); }
    [[nodiscard]] std::string driveGuide() const override { return m_plain.driveGuide(); }
    [[nodiscard]] bool isFixedAtStart(const std::string& key) const override { return m_plain.isFixedAtStart(key); }

    void validate(const RunRequest& request) const override {
        if (!request.places.empty())
            places::requireValidView(request);
    }

    [[nodiscard]] std::shared_ptr<const Capture> capture(const RunRequest& request) const override {
        return m_stages->scans.captureOf(places::shownPlaceOf(request));
    }

    [[nodiscard]] terrain::Floors floors(const RunRequest& request) const override {
        Binder tuned(request.tuning);
        Binder defaults;
        const SiteSettings& place = places::shownPlaceOf(request);
        const auto bakes = m_stages->scans.bakesOf(place, terrain::bindBakeRules(tuned), {});
        return m_stages->scans.floorsOf(place, *bakes, places::bindFloorRules(defaults), {});
    }

    void run(const RunRequest& request, Sink& sink, const std::stop_token& stop) const override {
        if (const auto problem = attempt([&] { visitAll(request, sink, stop); }))
            sink.refuse(*problem);
    }

private:
    Run visit(const RunRequest& request, std::size_t place, bool draws, const std::stop_token& stop,
              const std::function<void(Run)>& show = {}) const {
        Game::World world = worldOf(request.places[place], place);
        world.gauge = gaugeOf(request.tuning, m_stages->scans.captureOf(request.places[place]));
        return m_game->run(request, world, draws, stop, show);
    }

    void visitAll(const RunRequest& request, Sink& sink, const std::stop_token& stop) const {
        const std::size_t shown = places::viewIn(request.tuning).place - 1;
        const bool isDriven = request.inputs && request.inputs->isLive();
        const auto addScenery = sink.wantsDrawings() ? sceneryAdderFor(request, shown) : [](Run&) {};
        Run run = visit(request, shown, sink.wantsDrawings(), stop, [&](Run soFar) {
            addScenery(soFar);
            sink.adopt(std::move(soFar));
        });
        std::vector<WheelVerdict> verdicts;
        for (std::size_t place = 0;
             place < request.places.size() && !isDriven && !run.refusal && !stop.stop_requested(); ++place) {
            const Run other = place == shown ? run : visit(request, place, false, stop);
            verdicts.push_back(verdictOn(other, request.tuning, request.places[place].name));
            run.refusal = other.refusal;
        }
        if (!verdicts.empty())
            reportWheels(verdicts, request.tuning, run);
        addScenery(run);
        sink.adopt(std::move(run));
    }

    /// Returns a function that adds the place's map, cross-section and points to a run.
    [[nodiscard]] std::function<void(Run&)> sceneryAdderFor(const RunRequest& request, std::size_t place) const {
        const terrain::Floors baked = floors(request);
        const std::shared_ptr<const Capture> scan = baked.bake->capture;
        const double limit = std::get<double>(request.tuning.at("gap.limit").value);
        const SiteSettings& input = request.places[place];
        const auto map = m_stages->maps.get({baked.bake, input, limit}, [&] {
            Map made = groundMapOf(baked, limit);
            made.name = input.name;
            return std::make_shared<const Map>(std::move(made));
        });
        const auto points = m_stages->points.get(
            scan, [&] { return std::make_shared<const std::vector<Shape>>(terrain::pointShapesOf(*scan)); });
        const glm::vec2 middle =
            onPlan(input.start ? scan->space.fromFile(*input.start) : (baked.bake->low + baked.bake->high) / 2.0F);
        const places::View view = places::viewIn(request.tuning);
        const Profile section = terrain::sectionAlong(
            baked, view.section, {middle - glm::vec2(0, 30), middle + glm::vec2(0, 30)}, view.sectionWidth);
        return [=](Run& run) {
            run.maps = {map};
            run.profiles.push_back(section);
            run.animator = std::make_shared<PlaceDrawing>(run.animator, map, scan->space, points);
            if (run.hasFrames())
                run.bestTime = run.end();
        };
    }

    std::shared_ptr<const Game> m_game;
    GameSimulation m_plain;
    std::shared_ptr<PlaceStages> m_stages;
};

} // namespace

Game::World worldOf(const SiteSettings& place, std::size_t number) {
    Message told{{"name", place.name}, {"number", number + 1}, {"heading", place.heading.value_or(0)}};
    if (place.start)
        told["start"] = {{"x", place.start->x}, {"y", place.start->y}, {"z", place.start->z}};
    if (!place.floorFile.empty())
        told["floor"] = std::filesystem::absolute(place.floorFile).lexically_normal().string();
    return {lineOf({{"place", told}})};
}

std::vector<Tunable> placeTunables() {
    Binder binder;
    terrain::bindBakeRules(binder);
    gap::bindRules(binder);
    places::bindView(binder);
    return binder.tunables();
}

std::shared_ptr<const places::PlaceSimulation> placeSimulationOf(const std::shared_ptr<const Game>& game,
                                                                 std::shared_ptr<PlaceStages> stages) {
    return std::make_shared<GameInPlaces>(game, std::move(stages));
}

} // namespace shakedown::game
