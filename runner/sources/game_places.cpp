#include "runner/sources/game_places.h"

#include "analysis/containment/track_drawing.h"
#include "analysis/terrain/ground_drawing.h"
#include "core/base/lru_cache.h"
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

class PlacesSource final : public terrain::PlaceSource {
public:
    PlacesSource(const std::shared_ptr<const Game>& game, std::shared_ptr<const terrain::PlaceSource> groundBaker)
        : m_game(game), m_plain(game), m_groundBaker(std::move(groundBaker)) {}

    [[nodiscard]] std::vector<Tunable> tunables() const override { return placeTunablesOf(*m_groundBaker); }
    [[nodiscard]] std::vector<InputInfo> inputs() const override { return m_plain.inputs(); }
    [[nodiscard]] Texts actions() const override { return m_plain.actions(); }
    [[nodiscard]] std::string playGuide() const override { return m_plain.playGuide(); }
    [[nodiscard]] bool isFixedAtStart(const std::string& key) const override { return m_plain.isFixedAtStart(key); }

    void validate(const RunRequest& request) const override {
        if (!request.places.empty())
            m_groundBaker->validate({.tuning = bakingOf(request), .places = request.places});
    }
    [[nodiscard]] std::shared_ptr<const Capture> capture(const RunRequest& request) const override {
        return m_groundBaker->capture({.tuning = bakingOf(request), .places = request.places});
    }
    [[nodiscard]] terrain::Floors floors(const RunRequest& request) const override {
        return m_groundBaker->floors({.tuning = bakingOf(request), .places = request.places});
    }

    void run(const RunRequest& request, Sink& sink, const std::stop_token& stop) const override {
        if (const auto problem = attempt([&] { visitAll(request, sink, stop); }))
            sink.refuse(*problem);
    }

private:
    /// The tuning for `m_groundBaker`. If `place` is given, that place is the one shown.
    [[nodiscard]] Tuning bakingOf(const RunRequest& request, std::optional<std::size_t> place = std::nullopt) const {
        Tuning tuning(m_groundBaker->tunables());
        for (const Tunable& tunable : tunables()) {
            const Setting& setting = request.tuning.at(tunable.key);
            tuning.assign({tunable.key, setting.value, "", {}, setting.place}, setting.layer);
        }
        if (place)
            tuning.assign({terrain::shownPlaceKey, static_cast<double>(*place + 1)}, Setting::Layer::CommandLine);
        return tuning;
    }

    Run visit(const RunRequest& request, std::size_t place, bool draws, const std::stop_token& stop,
              const std::function<void(Run)>& show = {}) const {
        Game::World world = worldOf(request.places[place], place);
        world.gauge = gaugeOf(request.tuning,
                              m_groundBaker->capture({.tuning = bakingOf(request, place), .places = request.places}));
        return m_game->run(request, world, draws, stop, show);
    }

    void visitAll(const RunRequest& request, Sink& sink, const std::stop_token& stop) const {
        const auto shown =
            static_cast<std::size_t>(std::get<double>(request.tuning.at(terrain::shownPlaceKey).value)) - 1;
        const bool isPlayed = request.inputs && request.inputs->isLive();
        const auto dress = sink.wantsDrawings() ? dresserFor(request, shown) : [](Run&) {};
        Run run = visit(request, shown, sink.wantsDrawings(), stop, [&](Run soFar) {
            dress(soFar);
            sink.adopt(std::move(soFar));
        });
        std::vector<WheelVerdict> verdicts;
        for (std::size_t place = 0;
             place < request.places.size() && !isPlayed && !run.refusal && !stop.stop_requested(); ++place) {
            const Run other = place == shown ? run : visit(request, place, false, stop);
            verdicts.push_back(verdictOn(other, request.tuning, request.places[place].name));
            run.refusal = other.refusal;
        }
        if (!verdicts.empty())
            reportWheels(verdicts, request.tuning, run);
        dress(run);
        sink.adopt(std::move(run));
    }

    /// Returns a function that adds the place's map, cross-section and points to a run.
    [[nodiscard]] std::function<void(Run&)> dresserFor(const RunRequest& request, std::size_t place) const {
        const terrain::Floors baked = floors(request);
        const std::shared_ptr<const Capture> scan = baked.bake->capture;
        const double limit = std::get<double>(request.tuning.at("gap.limit").value);
        const SiteSettings& input = request.places[place];
        const auto map = m_maps.get({baked.bake, input, limit}, [&] {
            Map made = groundMapOf(baked, limit);
            made.name = input.name;
            return std::make_shared<const Map>(std::move(made));
        });
        const auto points = m_points.get(
            scan, [&] { return std::make_shared<const std::vector<Shape>>(terrain::pointShapesOf(*scan)); });
        const glm::vec2 middle =
            onPlan(input.start ? scan->space.fromFile(*input.start) : (baked.bake->low + baked.bake->high) / 2.0F);
        const Numbers ends = std::get<Numbers>(request.tuning.at(terrain::sectionKey).value);
        const Profile section =
            terrain::sectionAlong(baked, ends, {middle - glm::vec2(0, 30), middle + glm::vec2(0, 30)},
                                  std::get<double>(request.tuning.at("view.section_width").value));
        return [=](Run& run) {
            run.maps = {map};
            run.profiles.push_back(section);
            run.animator = std::make_shared<PlaceDrawing>(run.animator, map, scan->space, points);
            if (run.hasFrames())
                run.bestTime = run.end();
        };
    }

    std::shared_ptr<const Game> m_game;
    GameSource m_plain;
    std::shared_ptr<const terrain::PlaceSource> m_groundBaker;
    mutable LruCache<std::tuple<std::shared_ptr<const terrain::Bake>, SiteSettings, double>, Map> m_maps;
    mutable LruCache<std::shared_ptr<const Capture>, std::vector<Shape>> m_points;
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

std::vector<Tunable> placeTunablesOf(const terrain::PlaceSource& groundBaker) {
    std::vector<Tunable> tunables = groundBaker.tunables();
    std::erase_if(tunables, [](const Tunable& tunable) {
        return !tunable.key.starts_with("gap.") && !tunable.key.starts_with("view.") &&
               !tunable.key.starts_with("bake.");
    });
    return tunables;
}

std::shared_ptr<const Source> placesSourceOf(const std::shared_ptr<const Game>& game,
                                             std::shared_ptr<const terrain::PlaceSource> groundBaker) {
    return std::make_shared<PlacesSource>(game, std::move(groundBaker));
}

} // namespace shakedown::game
