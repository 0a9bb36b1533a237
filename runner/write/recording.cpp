#include "runner/write/recording.h"

#include "core/base/files.h"
#include "core/export/frames_export.h"
#include "core/mesh/triangle_mesh.h"
#include "core/scene/file_settings.h"
#include "core/yaml/patch.h"
#include "runner/evaluate/pipeline.h"
#include "runner/sources/browser/page_outline.h"
#include "runner/write/replay_page.h"

namespace shakedown {

std::string sceneWithTrack(const Setup& setup, const std::string& file) {
    const TrackSettings& track = setup.scene.track;
    std::vector<Edit> edits{{{"scale"}, track.scale ? std::optional<Value>(*track.scale) : std::nullopt},
                            {{"seal_against"}, listOf(track.escapes)},
                            {{"lap"}, track.lapFile.empty() ? listOf(track.lap) : relativeFrom(file, track.lapFile)}};
    if (setup.scene.mesh)
        edits.insert(edits.end(), {{{"mesh"}, relativeFrom(file, setup.scene.mesh->text)},
                                   {{"up"}, upAxisName(setup.mesh->space.up)}});
    std::ranges::move(heightMapEdits(track.heightMap), std::back_inserter(edits));
    const std::string encoding = setup.scene.encodings.of(setup.scene.mesh ? setup.scene.mesh->text : "");
    edits.push_back({{"encoding"}, encoding.empty() ? std::nullopt : std::optional<Value>(encoding)});
    if (track.start)
        edits.push_back({{"start"}, listOf({*track.start})});
    if (setup.hasPlaces() && setup.scene.up != UpAxis::Guess)
        edits.push_back({{"up"}, upAxisName(setup.scene.up)});
    for (const SiteSettings& place : setup.scene.places) {
        for (const auto& [key, name] :
             {std::pair("capture", place.capture), {"lap", place.lapFile}, {"floor", place.floorFile}})
            if (!name.empty())
                edits.push_back({place.pathOf(key), relativeFrom(file, name)});
        if (!place.placing.crs.empty())
            edits.push_back({place.pathOf("crs"), place.placing.crs});
        if (place.floorPlane)
            edits.push_back({place.pathOf("floor"), *place.floorPlane});
    }
    std::map<Role, Texts> patterns;
    for (const RolePattern& pattern : track.roles)
        patterns[pattern.role].push_back(pattern.text);
    for (const auto& [role, texts] : patterns)
        edits.push_back({{"roles", roleNames().at(static_cast<std::size_t>(role))}, texts});
    return patchYaml(setup.sceneText, setup.scene.file, edits);
}

namespace {

/// The file that a replay opens again, relative to the recording. Empty if the scene is not on disk.
std::string sceneFileFor(const Setup& setup, const std::string& recording) {
    const Opening& opening = setup.opening;
    const bool isOnDisk =
        opening.madeScene.empty() || (opening.kind == FileKind::Page && !game::isWebAddress(opening.file));
    return isOnDisk ? relativeFrom(recording, opening.file) : "";
}

Provenance provenanceOf(const Setup& setup, const std::string& file) {
    const Scene& scene = setup.scene;
    if (setup.source->provenance()) { // A copy of a recording keeps the original's provenance.
        Provenance made = *setup.source->provenance();
        made.seconds = scene.secondsLocation.file.empty() ? made.seconds : std::min(made.seconds, scene.seconds);
        for (std::string* name : {&made.sceneFile, &made.tuningFile})
            *name = name->empty() ? "" : relativeFrom(file, resolvedFrom(setup.source->storedFile(), *name));
        return made;
    }
    return {.simulation = setup.traits().name,
            .sceneFile = sceneFileFor(setup, file),
            .tuningFile = scene.openTuning() ? relativeFrom(file, scene.openTuning()->text) : "",
            .sceneText = setup.hasMap() ? sceneWithTrack(setup, file) : setup.sceneText,
            .tuningText = setup.tuningText(),
            .preset = setup.probePreset(),
            .seed = scene.seed,
            .rate = scene.rate,
            .seconds = scene.seconds,
            .drive = scene.drive,
            .settings = setup.tuning.settings(),
            .road = setup.road ? std::optional(*setup.road) : std::nullopt};
}

void requireRunTarget(const Setup& setup, const std::string& file, const WriteRules& rules) {
    if (std::ranges::count(Texts{".shake", ".html", ".csv", ".jsonl"}, extensionOf(file)) == 0)
        throw InputError({file},
                         "frames cannot be written in this format; end the name in .shake, .html, .csv or .jsonl");
    if (!setup.hasFrames())
        throw InputError({setup.opening.file}, "nothing is simulated, so there are no frames to write");
    rules.require({file});
}

void requireFrames(const Outcome& outcome) {
    if (outcome.run.tables.empty())
        throw InputError({outcome.setup->opening.file},
                         "the run has no frames to write; a game needs a `step` for that");
}

/// Appends the items that formulas added. A formula that hides one of the source's items is left out, as the stored
/// scene will evaluate it again.
template <class Item>
void addNewOnes(std::vector<Item>& items, const std::vector<Item>& withFormulas) {
    items.insert(items.end(), withFormulas.begin() + std::ssize(items), withFormulas.end());
}

} // namespace

RecordingWriter recordingWriterFor(const Setup& setup, const std::string& file, const WriteRules& rules) {
    requireRunTarget(setup, file, rules);
    return {file, provenanceOf(setup, file)};
}

void finishRecording(RecordingWriter& writer, const Outcome& outcome, const Job& job) {
    Run run = *outcome.simulated;
    run.hash = hashOf(run);
    for (std::size_t i = 0; i < run.tables.size(); ++i)
        addNewOnes(run.tables[i].channels, outcome.run.tables[i].channels);
    addNewOnes(run.metrics, outcome.run.metrics);
    if (!run.refusal)
        return writer.finish(run, job);
    writer.append(run);
    throw InputError(run.refusal->location, run.refusal->message + "; " + writer.keptText());
}

Outcome runInto(Setup setup, const std::string& file, const WriteRules& rules, const Job& job) {
    requireRunTarget(setup, file, rules);
    if (extensionOf(file) == ".html") {
        const auto shared = std::make_shared<const Setup>(std::move(setup));
        Outcome outcome = evaluate(shared, withReplays(*shared, simulate(*shared, true, job), job),
                                   Pipeline().othersOf(*shared, job));
        const std::optional<Diagnostic>& crash = outcome.run.refusal;
        if (!crash || !outcome.run.hasFrames())
            requireValid(outcome);
        requireFrames(outcome);
        writeOutput(rules, file, replayPageOf(outcome, {}, job));
        if (crash)
            throw InputError(crash->location, crash->message + "; the replay up to there is in " + file);
        return outcome;
    }
    if (extensionOf(file) != ".shake") {
        Outcome outcome = runInFull(std::move(setup), job);
        requireFrames(outcome);
        const Table& frames = outcome.run.tables.front();
        writeOutput(rules, file, framesProducer(frames, {0, frames.axis.size()}, file, job));
        return outcome;
    }
    const auto shared = std::make_shared<const Setup>(std::move(setup));

    const std::vector<OtherRun> others = Pipeline().othersOf(*shared, job);
    // Check formulas first, so a mistake does not destroy an old recording.
    if (shared->simulation() && !shared->traits().isUserCode) {
        Setup brief = *shared;
        brief.scene.seconds = 0;
        if (const Outcome trial = evaluate(shared, simulate(brief, false), others); !trial.problems.empty())
            throw InputError(trial.problems.front().diagnostic());
    }
    RecordingWriter writer = recordingWriterFor(*shared, file, rules);
    const auto keep = [&](const Run& soFar) { soFar.hasFrames() ? writer.append(soFar) : void(); };
    Outcome outcome = evaluate(shared, withReplays(*shared, simulate(*shared, true, job, keep), job), others);
    if (outcome.run.hasFrames() && (!shared->traits().isStored || outcome.problems.empty()))
        finishRecording(writer, outcome, job);
    requireValid(outcome);
    requireFrames(outcome);
    return outcome;
}

} // namespace shakedown
