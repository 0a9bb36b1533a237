#include "runner/sources/module/module_source.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/code/constants.h"
#include "runner/protocol/message.h"
#include "runner/sources/module/game_car.h"
#include "runner/sources/module/game_places.h"
#include "runner/sources/simulated_source.h"

namespace shakedown::game {

namespace {

Program programIn(const SourceContext& context) {
    const FieldReader& fields = context.fields;
    Program program;
    if (const YamlNode* patience = context.entry("patience"))
        program.patience = fields.number(*patience, {limits::leastGamePatience, limits::mostGamePatience});
    const YamlNode* entry = context.entry("game");
    if (!entry)
        return program;
    program.location = fields.locationOf(*entry);
    if (entry->kind != YamlNode::Kind::Map) {
        program.module = resolvedFrom(program.location.file, fields.text(*entry));
        if (!isSourceCode(program.module) || isHtml(program.module))
            fields.refuse(*entry, "a game is a .js, .mjs, .ts or .tsx module; start any other program with "
                                  "`game: {command: [PROGRAM, ARGUMENT]}`");
        return program;
    }
    for (const YamlNode& field : fields.entries(*entry, {"command"}))
        for (const YamlNode& word : field.kind == YamlNode::Kind::List ? field.children : std::vector<YamlNode>())
            program.command.push_back(word.kind == YamlNode::Kind::Scalar ? word.text : fields.text(word));
    if (program.command.empty() || program.command.front().empty())
        fields.refuse(*entry, "a command is a list of words, as in `command: [./game, --headless]`");
    return program;
}

Texts realPathsOf(const std::vector<LocatedText>& files) {
    Texts paths;
    for (const LocatedText& file : files)
        paths.push_back(realPathOf(file.text));
    return paths;
}

/// The running game, and the slow stages of its track or its places.
struct ModuleCache {
    std::shared_ptr<Host> host;
    std::string signature; ///< What the host was started with, except values, which can change while it runs.
    std::string stamps;
    std::optional<Diagnostic> failure;
    std::string failedOrder;
    std::shared_ptr<const Game> game;
    std::shared_ptr<track::Stages> trackStages = std::make_shared<track::Stages>();
    std::shared_ptr<PlaceStages> placeStages;

    /// Stamps of the game's files. After a failure their folders count too, as the game may need a file not yet there.
    [[nodiscard]] std::string currentStamps() const {
        std::string all;
        for (const std::string& file : host->files())
            all += stampOf(file) + (failure ? stampOf(std::filesystem::absolute(file).parent_path()) : "");
        return all;
    }
};

class ModuleSource final : public SimulatedSource {
public:
    ModuleSource(const SourceContext& context, places::TownScanner scanTown)
        : SimulatedSource("game"), m_program(programIn(context)), m_cache(context.cache<ModuleCache>()) {
        const Scene& scene = context.setup.scene;
        m_traits.isUserCode = true;
        m_traits.acceptsUnknownKeys = context.setup.overrides.skipsCode;
        m_traits.takesMesh = scene.mesh.has_value();
        m_traits.takesCapture = !scene.mesh && scene.hasCaptures();
        if (!m_cache->placeStages)
            m_cache->placeStages = std::make_shared<PlaceStages>(scanTown);
    }

    [[nodiscard]] std::vector<NamedFile> namedFiles() const override { return {{{"game"}, m_program.module}}; }

    [[nodiscard]] std::optional<SceneCode> code() const override {
        const std::string& module = m_program.module;
        return SceneCode{m_program.location,
                         module.empty() ? joined(m_program.command, " ")
                                        : std::filesystem::absolute(module).lexically_normal().string(),
                         m_program.command};
    }

    [[nodiscard]] Texts programFiles() const override { return m_host ? m_host->files() : Texts(); }
    [[nodiscard]] std::string programStamp() const override { return m_stamp; }

    /// The tunables of the audits that the scene's track or captures bring to its game.
    [[nodiscard]] std::vector<Tunable> tunables(const Setup& /*setup*/) const override {
        if (m_traits.takesMesh)
            return track::auditTunables();
        return m_traits.takesCapture ? placeTunables() : std::vector<Tunable>();
    }

    void start(Setup& setup) override {
        if (setup.overrides.skipsCode)
            return;
        if (setup.overrides.mayRun && !setup.overrides.mayRun(*code()))
            throw InputError(m_program.location, "this scene runs " + inQuotes(code()->text) +
                                                     ", which you have not allowed; open the scene again to be asked");
        startHost(setup);
        if (m_cache->failure)
            throw InputError(*m_cache->failure);
        m_host = m_cache->host;
        m_stamp = m_cache->signature + m_cache->stamps;
        if (setup.scene.mesh && !m_host->manifest()->offers("car"))
            throw InputError(setup.scene.mesh->location,
                             "a game on a track needs `place(pose, speed)`, `step` and `pose()`, and " +
                                 fileNameOf(m_host->name()) + " lacks one");
        setup.declared.manifest = m_host->manifest();
    }

    void finish(const Setup& setup) override {
        if (!m_host)
            return;
        std::shared_ptr<const Game>& game = m_cache->game;
        if (Game::Keys keys = keysOf(setup); !game || &game->host() != m_host.get() || game->keys() != keys)
            game = std::make_shared<const Game>(m_host, std::move(keys));
        if (m_traits.takesMesh)
            setTrackSimulation(trackSimulationOf(game, m_cache->trackStages));
        else if (m_traits.takesCapture)
            setPlaceSimulation(placeSimulationOf(game, m_cache->placeStages));
        else
            setSimulation(std::make_shared<GameSimulation>(game));
    }

private:
    [[nodiscard]] Game::Keys keysOf(const Setup& setup) const {
        const Tuning audits(tunables(setup));
        Game::Keys keys{setup.declared.keys};
        for (const Setting& setting : setup.fileTuning->settings()) {
            const std::string& key = setting.about.key;
            if (setting.isInline && !setup.tuning.at(key).isInline) // The game declares a tunable of that name.
                continue;
            if (isSourceCode(setting.location.file))
                keys.literals.push_back({key, realPathOf(setting.location.file), dotted(setting.path)});
            else if (!audits.find(key) && setting.about.type != Tunable::Type::EmptyGroup)
                keys.given[key] = key;
        }
        return keys;
    }

    /// Starts a new host, unless the cached one was started from the same files.
    void startHost(const Setup& setup) {
        const Scene& scene = setup.scene;
        Message order{{"type", "load"},
                      {"module", m_program.module.empty() ? "" : realPathOf(m_program.module)},
                      {"tuning", realPathsOf(scene.tuning)},
                      {"exports", realPathsOf(scene.exports)},
                      {"patience", m_program.patience}};
        const std::string signature = lineOf(order) + code()->text + (scene.mesh ? "mesh" : "");
        Values values;
        for (const auto& [name, key] : keysOf(setup).given)
            values[name] = setup.tuning.at(key).value;
        order["values"] = parseMessage(setOrder(values))["values"];
        order["seed"] = scene.seed;

        ModuleCache& cache = *m_cache;
        const std::string asked = lineOf(order);
        if (cache.host && signature == cache.signature && cache.currentStamps() == cache.stamps &&
            (!cache.failure || asked == cache.failedOrder))
            return;
        const auto track =
            setup.mesh ? std::make_shared<const TrackFile>(*setup.mesh, std::span<const Role>()) : nullptr;
        order["world"] = Message::parse(track ? track->world().json
                                              : (scene.places.empty() ? "{}" : worldOf(scene.places.front(), 0).json));
        cache.host = std::make_shared<Host>(m_program, lineOf(order), track);
        cache.failure = attempt([&] { cache.host->describe(); });
        cache.signature = signature;
        cache.stamps = cache.currentStamps();
        cache.failedOrder = asked;
    }

    Program m_program;
    std::shared_ptr<ModuleCache> m_cache;
    std::shared_ptr<Host> m_host;
    std::string m_stamp;
};

} // namespace

SourceKind moduleKind(places::TownScanner scanTown) {
    return {.key = "game",
            .otherKeys = {"patience"},
            .make = [=](const SourceContext& context) { return std::make_shared<ModuleSource>(context, scanTown); },
            .isPlausible = [](const YamlNode& entry) { return looksLikePath(entry) || entry.child("command"); }};
}

} // namespace shakedown::game
