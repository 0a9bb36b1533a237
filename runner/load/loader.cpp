#include "runner/load/loader.h"

#include "analysis/terrain/place_source.h"
#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/export/export.h"
#include "core/mesh/mesh_reader.h"
#include "core/mesh/triangle_mesh.h"
#include "core/recording/recording_reader.h"
#include "runner/load/open_file.h"
#include "runner/load/place_loading.h"
#include "runner/setup/overlays.h"
#include "runner/setup/probe_plan.h"
#include "runner/sources/registry.h"

#include <cmath>
#include <tuple>

namespace shakedown {
namespace {

/// Reads a file that the scene names. An error with no line number is reported at the scene's line that names the file.
template <class Read>
auto readNamedFile(const Opening& opening, const LocatedText& mention, Read read) {
    try {
        return read(mention.text);
    } catch (const InputError& error) {
        if (error.diagnostic().place.line > 0 || opening.kind != FileKind::Scene)
            throw;
        throw InputError(mention.place, error.what());
    }
}

void applyToTrack(const Overrides& overrides, TrackSettings& track) {
    track.scale = overrides.scale ? overrides.scale : track.scale;
    track.heightMap.overlay(overrides.heightMap);
    if (!overrides.start.empty()) {
        track.start = startOf(overrides.start, {"--start"});
        track.startPlace = SourceLocation{"--start"};
    }
    track.escapes = overrides.escapes.empty() ? track.escapes : overrides.escapes;
    if (!overrides.lapFile.empty()) {
        track.lapFile = overrides.lapFile;
        track.lapPlace = SourceLocation{"--lap"};
    }
    std::erase_if(track.roles, [&](const RolePattern& pattern) {
        return std::ranges::count(overrides.roles, pattern.role, &RolePattern::role) > 0;
    });
    track.roles.insert(track.roles.end(), overrides.roles.begin(), overrides.roles.end());
}

void requireUseForTrack(const Setup& setup) {
    const Scene& scene = setup.scene;
    if (scene.mesh && !setup.hasTrack())
        throw InputError(scene.mesh->place, "this source takes no mesh; remove `simulation:` and `log:` to audit it");
    if (!setup.hasTrack() && ((scene.track.start && !setup.hasPlaces()) || !scene.track.roles.empty()))
        throw InputError(scene.track.roles.empty() ? scene.track.startPlace : scene.track.roles.front().place,
                         "a start and roles belong to a track, and there is none; name a mesh");
    if (!setup.hasTrack() && !setup.hasPlaces() && !scene.track.lapPlace.file.empty())
        throw InputError(scene.track.lapPlace, "a lap belongs to a track, and there is none; name a mesh");
}

void applyToScene(const Overrides& overrides, Scene& scene) {
    scene.seed = overrides.seed.value_or(scene.seed);
    scene.up = overrides.up.value_or(scene.up);
    if (overrides.seconds) {
        scene.seconds = *overrides.seconds;
        scene.secondsPlace = SourceLocation{"--seconds"};
    } else if ((scene.simulation || scene.game.runsCode()) && scene.drive.end) // A drive may outlast its scene.
        scene.seconds = std::max(scene.seconds, std::min(*scene.drive.end - 1.0 / scene.rate, limits::playSeconds));
    applyToTrack(overrides, scene.track);
    scene.reading.overlay(overrides.reading);
    if (const std::string encoding = scene.log ? scene.encodings.of(scene.log->text) : ""; !encoding.empty())
        scene.reading.set("encoding", encoding);
    scene.route = overrides.route.empty() ? scene.route : overrides.route;
    if (!overrides.moving.empty())
        scene.moving = {overrides.moving, {"--moving"}};
    CompareSettings& compare = scene.compare;
    compare.align = overrides.align ? overrides.align : compare.align;
    compare.channels = overrides.comparedChannels;
    for (const auto& [channel, amount] : overrides.tolerances)
        compare.tolerances.set(channel, amount, {"--tolerance"});
    if (!overrides.tolerances.empty() || !compare.channels.empty())
        compare.place = {"shakedown"};
}

/// Reads the scene, and reads it again if the encoding that it declares for itself changes its text.
void readSceneInto(Setup& setup, const Overrides& overrides, const TextReader& read) {
    const std::string& file = setup.opening.sceneFile;
    const Encodings given{.forAll = overrides.encoding, .sceneFile = file};
    setup.sceneText = read(file, overrides.encoding.empty() ? nullptr : &given);
    setup.scene = readScene(setup.sceneText, file);
    if (std::string text = overrides.encoding.empty() ? read(file, &setup.scene.encodings) : setup.sceneText;
        text != setup.sceneText) {
        setup.sceneText = std::move(text);
        setup.scene = readScene(setup.sceneText, file);
    }
    noteUndecodedBytes(setup.sceneText, file, setup.notices);
    Scene& scene = setup.scene;
    if (const auto ofLog = scene.reading.text("encoding"); ofLog && scene.log)
        scene.encodings.byFile[scene.log->text] = *ofLog;
    else if (ofLog && scene.encodings.forAll.empty())
        scene.encodings.forAll = *ofLog;
    if (!overrides.encoding.empty())
        scene.encodings = given;
}

/// If a drive recording is named, copies its inputs and seed into the scene.
void applyDriveFile(const Overrides& overrides, Setup& setup) {
    Scene& scene = setup.scene;
    const LocatedText file = overrides.driveFile.empty() ? LocatedText{scene.game.driveFile, scene.game.drivePlace}
                                                         : LocatedText{overrides.driveFile, {"--drive"}};
    if (file.text.empty() || setup.listens)
        return;
    const Provenance made = readNamedFile(setup.opening, file, readProvenance);
    if (made.drive.tracks.empty())
        throw InputError(file.place,
                         fileNameOf(file.text) +
                             " holds no inputs; have the game read its controls through `input()`, and record again");
    scene.drive = made.drive;
    scene.inputsPlace = file.place;
    scene.seed = made.seed;
    if (scene.secondsPlace.file.empty())
        scene.seconds = made.drive.end.value_or(made.seconds);
    if (scene.ratePlace.file.empty())
        scene.rate = made.rate;
    else if (scene.rate != made.rate)
        setup.notices.push_back({file.place, "the drive was recorded at " + std::to_string(made.rate) +
                                                 " steps a second, and this scene has " + std::to_string(scene.rate) +
                                                 ", so it will drift"});
}

void applyToLink(const Overrides& overrides, Setup& setup) {
    constexpr double usualSeconds = 10;
    Scene& scene = setup.scene;
    if (overrides.port) {
        scene.game.port = *overrides.port;
        scene.game.portPlace = SourceLocation{"--port"};
    }
    std::ranges::copy(overrides.origins, std::back_inserter(scene.game.origins));
    if (setup.listens && scene.log)
        throw InputError({setup.opening.file},
                         "a log has no game to link; open a scene or a tuning file with --listen");
    if (setup.listens) { // The linked game replaces the scene's source, so drop that source's settings.
        scene.road = scene.mesh = std::nullopt;
        scene.track.roles.clear();
        scene.track.start.reset();
        scene.track.lapPlace = {};
        scene.places.clear();
        scene.drive = {};
    }
    if (setup.isLinked && !scene.places.empty())
        throw InputError(scene.places.front().place,
                         "a page is in one place; give it a `capture`, or use `game:` for several");
    if (setup.isLinked && scene.secondsPlace.file.empty() && scene.game.driveFile.empty() &&
        overrides.driveFile.empty())
        scene.seconds = usualSeconds;
}

/// The built-in simulation that the scene names, or that its mesh or captures need. Null if there is none.
const Simulation* builtInSourceOf(const Scene& scene) {
    if (scene.simulation && !findSimulation(scene.simulation->text))
        refuseUnknownName(scene.simulation->place, "simulation", scene.simulation->text, builtInSimulations(),
                          &Simulation::name);
    if (scene.simulation)
        return findSimulation(scene.simulation->text);
    if (scene.log || !scene.game.place.file.empty() || !(scene.mesh || scene.hasCaptures()))
        return nullptr;
    return &*std::ranges::find(builtInSimulations(), true,
                               scene.mesh ? &Simulation::takesMesh : &Simulation::takesCapture);
}

void requireRunnable(const Setup& setup) {
    const Scene& scene = setup.scene;
    if (!(scene.seconds > 0 && (scene.log || scene.seconds * scene.rate <= limits::runFrames)))
        throw InputError(scene.secondsPlace.file.empty() ? SourceLocation{scene.file} : scene.secondsPlace,
                         "a run must last more than 0 s and at most " + exactText(limits::runFrames) +
                             " steps, which is " + roundedText(limits::runFrames / scene.rate, 5) +
                             " s at this rate; change `seconds` or `rate`");
    for (const LocatedText& target : scene.exports)
        exportFormatOf(target.text, target.place);
    if (scene.road && !(setup.simulation && setup.simulation->takesRoad))
        throw InputError(scene.road->place, "a road needs a simulation that drives on one; add `simulation:`");
    if (!setup.skipsGame)
        requireUseForTrack(setup);
    if (!setup.simulation)
        return;
    const std::vector<InputInfo> inputs = setup.simulation->source->inputs();
    for (const InputTrack& track : scene.drive.tracks)
        if (std::ranges::count(inputs, track.name, &InputInfo::name) == 0)
            refuseUnknownName(scene.inputsPlace, "input", track.name, inputs, &InputInfo::name);
    setup.simulation->source->validate(setup.request());
    for (const ProbeStep& step : scene.probe)
        if (!step.preset.empty() && !setup.opening.recordedPreset &&
            std::ranges::count(scene.presets, step.preset, &Preset::name) == 0)
            refuseUnknownName(step.place, "preset", step.preset, scene.presets, &Preset::name);
    std::ignore = ProbePlan(setup).script();
}

} // namespace

std::string readYamlText(const std::string& file, const Encodings* encodings) {
    const std::string bytes = readBytes(file, limits::yamlBytes);
    return decodeText(bytes, file, encodings ? encodings->of(file, bytes) : "");
}

void Loader::loadTuning(Setup& setup, const Simulation* describer, const TextReader& read) {
    const Scene& scene = setup.scene;
    std::vector<TuningText> texts;
    for (const LocatedText& file : scene.tuning) {
        texts.push_back({file.text, readNamedFile(setup.opening, file, [&](const std::string& name) {
                             return read(name, &scene.encodings);
                         })});
        noteUndecodedBytes(texts.back().text, file.text, setup.notices);
        if (&file == scene.openTuning())
            setup.tuningText = texts.back().text;
    }
    std::vector<Tunable> described = describer ? describer->tunables : std::vector<Tunable>();
    if (setup.isGame() && !describer)
        described = game::GameLoader::auditTunablesOf(setup);
    std::vector<Diagnostic> unread; // Discarded: a game is given every key, so none is unused.
    setup.tuning = readTuning(texts, described, scene.tunables, setup.isGame() ? unread : setup.notices);
}

void Loader::loadWorld(Setup& setup, const Overrides& overrides) {
    Scene& scene = setup.scene;
    const Opening& opening = setup.opening;
    if (scene.up > UpAxis::Z && (scene.road || scene.mesh || !(scene.hasCaptures() || setup.hasPlaces())))
        throw InputError({scene.file}, "only a capture can have " + upAxisLabel(scene.up) + " up; give `up` as y or z");
    if (scene.road) {
        setup.road = readNamedFile(opening, *scene.road, [&](const std::string& file) { return roadIn(file, scene); });
        std::ranges::copy(setup.road->notices, std::back_inserter(setup.notices));
    }
    if (scene.mesh) {
        setup.mesh = readNamedFile(opening, *scene.mesh, [&](const std::string& file) { return meshIn(file, scene); });
        std::ranges::copy(setup.mesh->notices, std::back_inserter(setup.notices));
    }
    if (TrackSettings& track = scene.track; (setup.hasTrack() || setup.mesh) && !track.lapFile.empty()) {
        track.lap = readNamedFile(opening, {track.lapFile, track.lapPlace}, [&](const std::string& file) {
            return readLap(file, setup.mesh && setup.mesh->space.up == UpAxis::Z, scene.encodings);
        });
        track.lapPlace = {track.lapFile};
    }
    loadPlaces(setup, overrides);
    if (setup.isLinked && !scene.places.empty())
        setup.linkedCapture = m_games.captureOf(scene.places.front());
}

Setup Loader::load(const Opening& opening, const Overrides& overrides, const TextReader& read) {
    Setup setup{.opening = opening,
                .preset = overrides.preset,
                .notices = opening.notices,
                .listens = overrides.listens,
                .assignments = overrides.assignments,
                .mayRun = overrides.mayRun};
    readSceneInto(setup, overrides, read);
    Scene& scene = setup.scene;
    setup.isLinked = overrides.listens || scene.game.page;
    setup.skipsGame = overrides.skipsGame && scene.game.runsCode() && !setup.isLinked;
    const Simulation* builtIn = builtInSourceOf(scene);
    setup.simulation = setup.isLinked ? nullptr : builtIn;
    applyToLink(overrides, setup);
    applyDriveFile(overrides, setup);
    applyToScene(overrides, scene);

    loadTuning(setup, scene.simulation || !setup.isLinked ? builtIn : nullptr, read);
    if (scene.log)
        loadLog(setup);
    loadWorld(setup, overrides);
    const bool runsGame = scene.game.runsCode() && !setup.isLinked && !setup.skipsGame;
    setup.fileTuning = std::make_shared<const Tuning>(setup.tuning);
    if (runsGame)
        m_games.describe(setup);
    applyOverlays(setup);
    if (runsGame)
        m_games.bind(setup);
    requireRunnable(setup);
    if (setup.simulation)
        std::ranges::move(setup.simulation->source->unusedTunables(setup.request()),
                          std::back_inserter(setup.unusedTunables));
    if (!scene.probe.empty() && !scene.drive.tracks.empty())
        setup.notices.push_back(
            {scene.probe.front().place, "the probe is set aside while the scene has a drive under `inputs`"});
    for (const std::string& key : setup.unusedTunables)
        if (const Setting& setting = setup.tuning.at(key); setting.layer > Setting::Layer::TuningFile)
            setup.notices.push_back({setting.place, inQuotes(key) + " has no effect in this scene"});
    return setup;
}

Setup Loader::load(const Opening& opening, const Overrides& overrides) {
    return load(opening, overrides, [&](const std::string& file, const Encodings* encodings) {
        return file == opening.sceneFile && !opening.madeScene.empty() ? opening.madeScene
                                                                       : readYamlText(file, encodings);
    });
}

void Loader::loadLog(Setup& setup) {
    const LocatedText& log = *setup.scene.log;
    if (!isRecording(log.text))
        return; // The log may not exist yet, or may be in the middle of a rotation.
    if (const std::string stamp = stampOf(log.text); stamp != m_recordingStamp) {
        m_recorded = std::make_shared<const Provenance>(readNamedFile(setup.opening, log, readProvenance));
        m_recordingStamp = stamp;
    }
    setup.recorded = m_recorded;
    setup.scene.seed = m_recorded->seed;
    if (setup.isTuningFixed())
        for (const Setting& setting : m_recorded->settings)
            if (!setup.tuning.find(setting.about.key))
                setup.tuning.add(setting);
}

std::shared_ptr<const RoadPoints> Loader::roadIn(const std::string& file, const Scene& scene) {
    const RoadOptions options{scene.up, scene.encodings.of(file), scene.route};
    const std::string stamp = joined({stampOf(file), upAxisName(scene.up), options.encoding, scene.route}, "\n");
    if (stamp != m_roadStamp) {
        const std::optional<RoadPoints> road =
            isRecording(file) ? readProvenance(file).road : readRoad(readBytes(file, limits::roadBytes), file, options);
        if (!road)
            throw InputError({file}, "this recording was made on a generated road, so it holds none");
        m_road = std::make_shared<const RoadPoints>(*road);
        m_roadStamp = stamp;
    }
    return m_road;
}

std::shared_ptr<const TriangleMesh> Loader::meshIn(const std::string& file, const Scene& scene) {
    const MeshOptions options{scene.encodings.of(file), scene.up, scene.track.heightMap};
    const auto stamp = [&] {
        std::string text = joined({stampOf(file), upAxisName(scene.up), exactText(scene.track.scale.value_or(0)),
                                   options.encoding, options.heightMap.text()},
                                  "\n");
        for (const std::string& companion : m_mesh ? m_mesh->companions : Texts())
            text += stampOf(companion);
        return text;
    };
    if (const std::string before = stampOf(file); stamp() != m_meshStamp) {
        m_mesh = placeMesh(readMesh(readBytes(file, limits::meshBytes), file, options), scene.up, scene.track.scale);
        m_meshStamp = stampOf(file) == before ? stamp() : ""; // The file may have changed during the read.
    }
    return m_mesh;
}

Setup loadRun(const std::string& file, std::optional<FileKind> as, const Overrides& overrides) {
    const Opening opening = openFile(file, as, overrides.encoding);
    if (opening.kind == FileKind::Scene && !readScene(readYamlText(file), file).game.place.file.empty())
        return Loader().load(opening, overrides);
    Overrides plain = overrides;
    plain.preset.clear();
    plain.assignments.clear();
    Loader loader;
    Setup setup = loader.load(opening, plain);
    return setup.simulation ? loader.load(opening, overrides) : setup;
}

} // namespace shakedown
