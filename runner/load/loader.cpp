#include "runner/load/loader.h"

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

void applyToTrack(const WorldOverrides& overrides, TrackSettings& track) {
    track.scale = overrides.scale ? overrides.scale : track.scale;
    track.heightMap.overlay(overrides.heightMap);
    if (!overrides.start.empty()) {
        track.start = startOf(overrides.start, {"--start"});
        track.startLocation = SourceLocation{"--start"};
    }
    track.escapes = overrides.escapes.empty() ? track.escapes : overrides.escapes;
    if (!overrides.lapFile.empty()) {
        track.lapFile = overrides.lapFile;
        track.lapLocation = SourceLocation{"--lap"};
    }
    std::erase_if(track.roles, [&](const RolePattern& pattern) {
        return std::ranges::count(overrides.roles, pattern.role, &RolePattern::role) > 0;
    });
    track.roles.insert(track.roles.end(), overrides.roles.begin(), overrides.roles.end());
}

void requireUseForTrack(const Setup& setup) {
    const Scene& scene = setup.scene;
    if (scene.mesh && !setup.hasTrack())
        throw InputError(scene.mesh->location,
                         "this source takes no mesh; remove `simulation:` and `log:` to audit it");
    if (!setup.hasTrack() && ((scene.track.start && !setup.hasPlaces()) || !scene.track.roles.empty()))
        throw InputError(scene.track.roles.empty() ? scene.track.startLocation : scene.track.roles.front().location,
                         "a start and roles belong to a track, and there is none; name a mesh");
    if (!setup.hasTrack() && !setup.hasPlaces() && !scene.track.lapLocation.file.empty())
        throw InputError(scene.track.lapLocation, "a lap belongs to a track, and there is none; name a mesh");
}

void applyToScene(Setup& setup) {
    const Overrides& overrides = setup.overrides;
    Scene& scene = setup.scene;
    scene.seed = overrides.seed.value_or(scene.seed);
    scene.up = overrides.up.value_or(scene.up);
    if (overrides.seconds) {
        scene.seconds = *overrides.seconds;
        scene.secondsLocation = SourceLocation{"--seconds"};
    } else if (!setup.traits().isLive && !setup.traits().isStored && scene.drive.end) // A drive may outlast its scene.
        scene.seconds = std::max(scene.seconds, std::min(*scene.drive.end - 1.0 / scene.rate, limits::driveSeconds));
    applyToTrack(overrides.world, scene.track);
    scene.route = overrides.world.route.empty() ? scene.route : overrides.world.route;
    if (!overrides.moving.empty())
        scene.moving = {overrides.moving, {"--moving"}};
    CompareSettings& compare = scene.compare;
    compare.align = overrides.compare.align ? overrides.compare.align : compare.align;
    compare.channels = overrides.compare.channels;
    for (const auto& [channel, amount] : overrides.compare.tolerances)
        compare.tolerances.set(channel, amount, {"--tolerance"});
    if (!overrides.compare.tolerances.empty() || !compare.channels.empty())
        compare.location = {"shakedown"};
}

/// Reads the scene, and reads it again if the encoding that it declares for itself changes its text.
void readSceneInto(Setup& setup, const TextReader& read) {
    const std::string& file = setup.opening.sceneFile;
    const Encodings given{.forAll = setup.overrides.encoding, .sceneFile = file};
    setup.sceneText = read(file, given.forAll.empty() ? nullptr : &given);
    setup.scene = readScene(setup.sceneText, file, sourceKeys());
    if (std::string text = given.forAll.empty() ? read(file, &setup.scene.encodings) : setup.sceneText;
        text != setup.sceneText) {
        setup.sceneText = std::move(text);
        setup.scene = readScene(setup.sceneText, file, sourceKeys());
    }
    noteUndecodedBytes(setup.sceneText, file, setup.notices);
}

/// Merges the three places that can name an encoding: `encoding`, the log's options, and the command line.
void settleEncodings(Setup& setup) {
    Scene& scene = setup.scene;
    if (const auto ofLog = scene.logOptions.text("encoding"); ofLog && setup.traits().isStored)
        scene.encodings.byFile[setup.source->storedFile()] = *ofLog;
    else if (ofLog && scene.encodings.forAll.empty())
        scene.encodings.forAll = *ofLog;
    if (!setup.overrides.encoding.empty())
        scene.encodings = {.forAll = setup.overrides.encoding, .sceneFile = scene.file};
    scene.logOptions.overlay(setup.overrides.logOptions);
}

/// If a drive recording is named, copies its inputs and seed into the scene.
void applyDriveFile(Setup& setup) {
    Scene& scene = setup.scene;
    const std::string& given = setup.overrides.driveFile;
    const LocatedText file = given.empty() ? scene.driveFile.value_or(LocatedText()) : LocatedText{given, {"--drive"}};
    if (file.text.empty() || setup.overrides.link.listens || scene.chooseDrive(given))
        return;
    const Provenance made = readNamedFile(setup.opening, file, readProvenance);
    if (made.drive.tracks.empty())
        throw InputError(
            file.location,
            fileNameOf(file.text) +
                " contains no inputs; have the game read its controls through `input()`, and record again");
    scene.drive = made.drive;
    scene.driveName.clear();
    scene.inputsLocation = file.location;
    scene.seed = made.seed;
    if (scene.secondsLocation.file.empty())
        scene.seconds = made.drive.end.value_or(made.seconds);
    if (scene.rateLocation.file.empty())
        scene.rate = made.rate;
    else if (scene.rate != made.rate)
        setup.notices.push_back({file.location, "the drive was recorded at " + std::to_string(made.rate) +
                                                    " steps a second, and this scene has " +
                                                    std::to_string(scene.rate) + ", so it will drift"});
}

void loadTuning(Setup& setup, const TextReader& read) {
    const Scene& scene = setup.scene;
    std::vector<TuningText> texts;
    std::map<std::string, std::string> textsByFile;
    for (const LocatedText& file : scene.tuning) {
        texts.push_back({file.text, readNamedFile(setup.opening, file, [&](const std::string& name) {
                             return read(name, &scene.encodings);
                         })});
        noteUndecodedBytes(texts.back().text, file.text, setup.notices);
        textsByFile[file.text] = texts.back().text;
    }
    setup.tuningTexts = std::make_shared<const std::map<std::string, std::string>>(std::move(textsByFile));
    std::vector<Diagnostic> unread; // Discarded: a game is given every key, so none is unused.
    setup.tuning = readTuning(texts, setup.source->tunables(setup), scene.tunables,
                              setup.traits().isUserCode ? unread : setup.notices);
    setup.fileTuning = std::make_shared<const Tuning>(setup.tuning);
}

void requireRunnable(const Setup& setup) {
    const Scene& scene = setup.scene;
    if (!(scene.seconds > 0 && (setup.traits().isStored || scene.seconds * scene.rate <= limits::runFrames)))
        throw InputError(scene.secondsLocation.file.empty() ? SourceLocation{scene.file} : scene.secondsLocation,
                         "a run must last more than 0 s and at most " + exactText(limits::runFrames) +
                             " steps, which is " + roundedText(limits::runFrames / scene.rate, 5) +
                             " s at this rate; change `seconds` or `rate`");
    if (scene.escape && !setup.traits().isStored && scene.seconds < scene.escape->at + 2)
        throw InputError({scene.file}, "`escape` needs 2 s or more of the run after its `at`; raise `seconds`");
    for (const LocatedText& target : scene.exports)
        if (extensionOf(target.text) != ".html")
            exportFormatOf(target.text, target.location);
    if (scene.road && !setup.traits().takesRoad)
        throw InputError(scene.road->location, "a road needs a simulation that drives on one; add `simulation:`");
    requireUseForTrack(setup);
    if (!setup.simulation())
        return;
    const std::vector<InputInfo> inputs = setup.simulation()->inputs();
    for (const InputTrack& track : scene.drive.tracks)
        if (std::ranges::count(inputs, track.name, &InputInfo::name) == 0)
            refuseUnknownName(scene.inputsLocation, "input", track.name, inputs, &InputInfo::name);
    setup.simulation()->validate(setup.request());
    for (const ProbeStep& step : scene.probe)
        if (!step.preset.empty() && !setup.opening.recordedPreset &&
            std::ranges::count(scene.presets, step.preset, &Preset::name) == 0)
            refuseUnknownName(step.location, "preset", step.preset, scene.presets, &Preset::name);
    std::ignore = ProbePlan(setup, *setup.simulation()).script();
}

} // namespace

std::string readYamlText(const std::string& file, const Encodings* encodings) {
    const std::string bytes = readBytes(file, limits::yamlBytes);
    return decodeText(bytes, file, encodings ? encodings->of(file, bytes) : "");
}

void Loader::loadWorld(Setup& setup) {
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
        track.lap = readNamedFile(opening, {track.lapFile, track.lapLocation}, [&](const std::string& file) {
            return readLap(file, setup.mesh && setup.mesh->space.up == UpAxis::Z, scene.encodings);
        });
        track.lapLocation = {track.lapFile};
    }
    loadPlaces(setup);
}

Setup Loader::load(const Opening& opening, const Overrides& overrides, const TextReader& read) {
    Setup setup{.opening = opening, .overrides = overrides, .preset = overrides.preset, .notices = opening.notices};
    readSceneInto(setup, read);
    const std::shared_ptr<Source> source = chooseSource(setup, m_sources);
    settleEncodings(setup);
    source->prepare(setup);
    applyDriveFile(setup);
    applyToScene(setup);
    loadTuning(setup, read);
    loadWorld(setup);
    source->start(setup);
    applyOverlays(setup);
    source->finish(setup);
    for (const std::string& file : setup.inputFiles())
        setup.inputStamps += stampOf(file);

    const Scene& scene = setup.scene;
    requireRunnable(setup);
    if (setup.simulation())
        std::ranges::move(setup.simulation()->unusedTunables(setup.request()),
                          std::back_inserter(setup.unusedTunables));
    if (!scene.probe.empty() && scene.drive.start() == 0)
        setup.notices.push_back(
            {scene.probe.front().location, "the probe is ignored while the scene has a drive under `inputs`"});
    for (const std::string& key : setup.unusedTunables)
        if (const Setting& setting = setup.tuning.at(key); setting.layer > Setting::Layer::TuningFile)
            setup.notices.push_back({setting.location, inQuotes(key) + " has no effect in this scene"});
    return setup;
}

Setup Loader::load(const Opening& opening, const Overrides& overrides) {
    return load(opening, overrides, [&](const std::string& file, const Encodings* encodings) {
        return file == opening.sceneFile && !opening.madeScene.empty() ? opening.madeScene
                                                                       : readYamlText(file, encodings);
    });
}

std::shared_ptr<const RoadPoints> Loader::roadIn(const std::string& file, const Scene& scene) {
    const RoadOptions options{scene.up, scene.encodings.of(file), scene.route};
    const std::string stamp = joined({stampOf(file), upAxisName(scene.up), options.encoding, scene.route}, "\n");
    if (stamp != m_roadStamp) {
        const std::optional<RoadPoints> road =
            isRecording(file) ? readProvenance(file).road : readRoad(readBytes(file, limits::roadBytes), file, options);
        if (!road)
            throw InputError({file}, "this recording was made on a generated road, so it contains no road points");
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
    if (opening.kind == FileKind::Page ||
        (opening.kind == FileKind::Scene && readSetup(readYamlText(file), file).traits().isUserCode))
        return Loader().load(opening, overrides);
    Overrides plain = overrides;
    plain.preset.clear();
    plain.assignments.clear();
    Loader loader;
    Setup setup = loader.load(opening, plain);
    return setup.simulation() ? loader.load(opening, overrides) : setup;
}

} // namespace shakedown
