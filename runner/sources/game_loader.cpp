#include "runner/sources/game_loader.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/capture/capture_reader.h"
#include "core/code/constants.h"
#include "runner/protocol/message.h"
#include "runner/setup/setup.h"
#include "runner/sources/game_car.h"
#include "runner/sources/game_places.h"
#include "runner/sources/registry.h"

namespace shakedown::game {
namespace {

Texts realPathsOf(const std::vector<LocatedText>& files) {
    Texts paths;
    for (const LocatedText& file : files)
        paths.push_back(realPathOf(file.text));
    return paths;
}

const launches::TrackSource& trackAuditor() {
    return dynamic_cast<const launches::TrackSource&>(
        *std::ranges::find(builtInSimulations(), true, &Simulation::takesMesh)->source);
}

std::shared_ptr<const terrain::PlaceSource> groundBaker() {
    return std::dynamic_pointer_cast<const terrain::PlaceSource>(
        std::ranges::find(builtInSimulations(), true, &Simulation::takesCapture)->source);
}

Game::Keys keysOf(const Setup& setup) {
    const Tuning audits(GameLoader::auditTunablesOf(setup));
    Game::Keys keys{setup.gameKeys};
    for (const Setting& setting : setup.fileTuning->settings()) {
        const std::string& key = setting.about.key;
        if (isSourceCode(setting.place.file))
            keys.literals.push_back({key, realPathOf(setting.place.file), dotted(setting.path)});
        else if (!audits.find(key) && setting.about.type != Tunable::Type::EmptyGroup)
            keys.given[key] = key;
    }
    return keys;
}

} // namespace

std::vector<Tunable> GameLoader::auditTunablesOf(const Setup& setup) {
    if (setup.scene.mesh && !setup.isLinked) {
        static const std::vector<Tunable> ofTracks =
            trackAuditor()
                .withCar([](const RunRequest&, const containment::Collision&) { return nullptr; })
                ->tunables();
        return ofTracks;
    }
    std::vector<Tunable> tunables =
        setup.scene.hasCaptures() ? placeTunablesOf(*groundBaker()) : std::vector<Tunable>();
    std::erase_if(tunables, [&](const Tunable& tunable) { return setup.isLinked && !tunable.key.starts_with("gap."); });
    return tunables;
}

/// Stamps of the game's files. After a failure their folders count too, as the game may need a file not yet there.
std::string GameLoader::stamps() const {
    std::string all;
    for (const std::string& file : m_host->files())
        all += stampOf(file) + (m_failure ? stampOf(std::filesystem::absolute(file).parent_path()) : "");
    return all;
}

void GameLoader::describe(Setup& setup) {
    const Scene& scene = setup.scene;
    if (setup.mayRun && !setup.mayRun(scene))
        throw InputError(scene.game.place, "this scene runs " + inQuotes(scene.game.codeText()) +
                                               ", which you have not allowed; open the scene again to be asked");
    Message order{{"type", "load"},
                  {"module", scene.game.module.empty() ? "" : realPathOf(scene.game.module)},
                  {"tuning", realPathsOf(scene.tuning)},
                  {"exports", realPathsOf(scene.exports)},
                  {"patience", scene.game.patience}};
    const std::string signature = lineOf(order) + scene.game.codeText() + (scene.mesh ? "mesh" : "");
    Values values;
    for (const auto& [name, key] : keysOf(setup).given)
        values[name] = setup.tuning.at(key).value;
    order["values"] = parseMessage(setOrder(values))["values"];
    order["seed"] = scene.seed;

    if (const std::string asked = lineOf(order);
        !m_host || signature != m_signature || stamps() != m_stamps || (m_failure && asked != m_failedOrder)) {
        const auto track =
            setup.mesh ? std::make_shared<const TrackFile>(*setup.mesh, std::span<const Role>()) : nullptr;
        order["world"] = Message::parse(track ? track->world().json
                                              : (scene.places.empty() ? "{}" : worldOf(scene.places.front(), 0).json));
        m_host = std::make_shared<Host>(scene.game, lineOf(order), track);
        m_failure = attempt([&] { m_host->describe(); });
        m_signature = signature;
        m_stamps = stamps();
        m_failedOrder = asked;
    }
    if (m_failure)
        throw InputError(*m_failure);
    if (scene.mesh && !m_host->manifest()->offers("car"))
        throw InputError(scene.mesh->place, "a game on a track needs `place(pose, speed)`, `step` and `pose()`, and " +
                                                fileNameOf(m_host->name()) + " lacks one");
    setup.game = m_host->manifest();
    setup.gameFiles = m_host->files();
}

void GameLoader::bind(Setup& setup) {
    Game::Keys keys = keysOf(setup);
    const bool hasPlaces = setup.scene.hasCaptures();
    if (!m_game || &m_game->host() != m_host.get() || m_game->keys() != keys ||
        m_simulation->takesCapture != hasPlaces ||
        !std::ranges::equal(m_simulation->tunables, setup.tuning.keys(), {}, &Tunable::key)) {
        m_game = std::make_shared<const Game>(m_host, std::move(keys));
        Simulation simulation{.name = "game", .takesMesh = setup.scene.mesh.has_value(), .takesCapture = hasPlaces};
        if (simulation.takesMesh)
            simulation.source = trackAuditor().withCar(carMakerOf(m_game));
        else
            simulation.source =
                hasPlaces ? placesSourceOf(m_game, groundBaker()) : std::make_shared<GameSource>(m_game);
        std::ranges::transform(setup.tuning.settings(), std::back_inserter(simulation.tunables), &Setting::about);
        m_simulation = std::make_shared<const Simulation>(std::move(simulation));
    }
    setup.ownSimulation = m_simulation;
    setup.simulation = m_simulation.get();
}

std::shared_ptr<const Capture> GameLoader::captureOf(const SiteSettings& place) {
    return m_captures.get({place.capture, place.captureStamp, place.placing},
                          [&] { return readCapture(place.capture, place.placing); });
}

} // namespace shakedown::game
