#include "runner/load/recorded_scenes.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/recording/recording_reader.h"
#include "core/yaml/parse.h"
#include "core/yaml/patch.h"
#include "runner/load/loader.h"
#include "runner/load/open_file.h"
#include "runner/setup/setup.h"
#include "runner/sources/registry.h"

#include <filesystem>
#include <regex>

namespace shakedown {
namespace {

/// The recorded scene, cut down to its formulas, checks and plots. `edits` say where the run comes from instead.
std::string recordedQuestions(const Provenance& made, const std::string& recording, const std::vector<Edit>& edits,
                              bool toSimulate) {
    static const Texts kept{"warm_up", "views", "channels",  "metrics", "checks",       "plots", "moving",
                            "path",    "up",    "bookmarks", "accept",  "may_be_empty", "escape"};
    static const Texts keptToSimulate{"probe",        "mesh",    "scale",      "start",     "roles",   "lap",
                                      "seal_against", "capture", "town",       "transform", "heading", "floor",
                                      "places",       "crs",     "height_map", "encoding"};
    static const std::regex namesComparedRun(R"(\bref\d*\.)");
    std::string text = "title: " + jsonQuoted(fileNameOf(recording)) + "\n";
    const auto keep = [&] {
        const YamlNode root = parseYaml(made.sceneText, recording);
        const Scene scene = readScene(made.sceneText, recording, sourceKeys());
        std::vector<Edit> changes{{{"title"}, fileNameOf(recording)}};
        for (const YamlNode& entry : root.children)
            if (std::ranges::count(kept, entry.key) == 0 && entry.key != "title" &&
                !(toSimulate && std::ranges::count(keptToSimulate, entry.key) > 0))
                changes.push_back({{entry.key}, std::nullopt});
        for (const Definition& definition : scene.definitions) {
            if (root.child("compare") && std::regex_search(definition.formula, namesComparedRun))
                changes.push_back({{sectionOf(definition.kind), definition.name}, std::nullopt});
            else if (!definition.across.empty()) // A recording is one run, and holds no sweep.
                changes.push_back({{sectionOf(definition.kind), definition.name, "across"}, std::nullopt});
        }
        text = patchYaml(made.sceneText, recording, changes);
    };
    if (attempt(keep)) // The frames can still be opened, and they include the scene's channels and metrics.
        text += "note: The recorded scene could not be read, so its checks and plots are left out.\n"
                "checks: {recorded_checks: {formula: 'false', why: The recorded checks could not be read.}}\n";
    return patchYaml(text, recording, edits);
}

bool existsOnDisk(const std::string& file) {
    std::error_code ignored;
    return std::filesystem::exists(file, ignored);
}

/// The scene or tuning file that has the current constants. Empty if there is none.
std::string todaysFile(const Provenance& made, const std::string& recording, const ReplayConstants& constants) {
    if (constants.asRecorded || !constants.file.empty())
        return constants.asRecorded ? "" : constants.file;
    for (const std::string& name : {made.sceneFile, made.tuningFile})
        if (!name.empty() && existsOnDisk(resolvedFrom(recording, name)))
            return resolvedFrom(recording, name);
    return "";
}

/// Edits that give the scene `owner` the tuning files of `setup`, and the values that override them.
std::vector<Edit> tuningEditsOf(const Setup& setup, const std::string& owner) {
    std::vector<Edit> edits;
    if (!setup.scene.tuning.empty())
        edits.push_back({{"tuning"}, pathsFrom(owner, setup.scene.tuning)});
    for (const LocatedText& file : setup.scene.tuning)
        if (const std::string encoding = setup.scene.encodings.of(file.text); !encoding.empty())
            edits.push_back({{"encoding", relativeFrom(owner, file.text)}, encoding});
    for (const Setting& setting : setup.tuning.settings())
        if (setting.layer >= Setting::Layer::Scene)
            edits.push_back({{"values", setting.about.key}, setting.value});
    return edits;
}

/// Edits that set a replay's tuning files and values. Values that overrode the files in the recording still apply.
std::vector<Edit> constantsEdits(const Provenance& made, const BuiltInSource& simulation, const std::string& today,
                                 Opening& opening) {
    std::vector<Edit> edits;
    Setting::Layer recordedFrom = Setting::Layer::Default;
    if (!today.empty()) {
        const Opening source = openFile(today);
        const Setup plain = Loader().load(source);
        if (plain.simulation() != simulation.simulation() && source.kind != FileKind::Tuning)
            throw InputError({today}, "this is neither a tuning file nor a scene of the simulation " +
                                          inQuotes(simulation.name()));
        const bool hasPreset = std::ranges::count(plain.scene.presets, made.preset, &Preset::name) > 0;
        const Setup setup = hasPreset ? Loader().load(source, {.preset = made.preset}) : plain;
        edits = tuningEditsOf(setup, opening.sceneFile);
        recordedFrom = hasPreset ? Setting::Layer::CommandLine : Setting::Layer::Preset;
        recordedFrom = source.kind == FileKind::Scene ? recordedFrom : Setting::Layer::Scene;
    }
    const Tuning known(simulation.ownTunables());
    for (const Setting& setting : made.settings) {
        const KeyPath path{"values", setting.about.key};
        if (setting.layer < recordedFrom || !known.find(setting.about.key))
            continue;
        std::erase_if(edits, [&](const Edit& edit) { return edit.path == path; });
        if (!today.empty() || !sameValue(setting.value, known.at(setting.about.key).value))
            edits.push_back({path, setting.value});
    }
    return edits;
}

/// The replay of a source that is not built in. A recording holds none of its code, so its scene must be on disk.
Opening sceneReplay(const Provenance& made, const std::string& recording, const ReplayConstants& constants) {
    const std::string found = todaysFile(made, recording, {constants.file});
    const Opening source = found.empty() ? Opening() : openFile(found);
    const std::string& today = source.sceneFile;
    const std::string text = source.kind == FileKind::Scene && !found.empty() ? readYamlText(today) : source.madeScene;
    if (text.empty() || !readSetup(text, today).scene.sourceKeys.child(made.simulation))
        throw InputError({recording}, "this is the recording of a " + made.simulation +
                                          "; name a scene that has its `" + made.simulation + ":` with --with");
    Opening opening{recording, FileKind::Scene, unusedSceneName(today)};
    const std::string path = relativeFrom(today, recording);
    std::vector<Edit> edits{{{"title"}, "Replay of " + fileNameOf(recording)},
                            {{"compare"}, Texts{path}},
                            {{"seed"}, static_cast<double>(made.seed)},
                            {{"rate"}, static_cast<double>(made.rate)},
                            {{"seconds"}, made.drive.end.value_or(made.seconds)}};
    if (!made.drive.tracks.empty())
        edits.push_back({{"drive"}, path});
    for (const Setting& setting : made.settings)
        if (setting.layer >= (constants.asRecorded ? Setting::Layer::Default : Setting::Layer::Preset))
            edits.push_back({{"values", setting.about.key}, setting.value});
    opening.madeScene = patchYaml(text, today, edits);
    opening.recordedPreset = made.preset;
    opening.notices.push_back({{recording}, "today's " + made.simulation + " comes from " + found});
    return opening;
}

} // namespace

std::string sceneOverRecording(const std::string& recording) {
    return recordedQuestions(readProvenance(recording), recording, {{{"log"}, fileNameOf(recording)}}, false);
}

Opening openReplay(const std::string& recording, const ReplayConstants& constants) {
    const Provenance made = readProvenance(recording);
    if (std::ranges::count(sourceKinds(), made.simulation, &SourceKind::key) > 0)
        return sceneReplay(made, recording, constants);
    const BuiltInSource* simulation = findBuiltIn(made.simulation);
    if (!simulation)
        throw InputError({recording},
                         made.simulation.empty()
                             ? "this is the recording of a log, so there is nothing to simulate again; use `compare`"
                             : "this Shakedown has no simulation " + inQuotes(made.simulation) + "; use a newer one");
    Opening opening{recording, FileKind::Scene, unusedSceneName(recording)};
    const std::string today = todaysFile(made, recording, constants);
    const Run recorded = readRecording(recording);
    const double seconds = std::max(recorded.cutShort ? recorded.end() : made.seconds, 0.1 / made.rate);
    std::vector<Edit> edits{
        {{"title"}, "Replay of " + fileNameOf(recording)}, {{"simulation"}, made.simulation},
        {{"compare"}, Texts{fileNameOf(recording)}},       {{"seed"}, static_cast<double>(made.seed)},
        {{"rate"}, static_cast<double>(made.rate)},        {{"seconds"}, seconds}};
    if (made.road)
        edits.push_back({{"road"}, fileNameOf(recording)});
    Drive drive = made.drive;
    if (drive.end) // The drive must not make the run longer than the recording.
        drive.end = std::min(*drive.end, seconds + 1.0 / made.rate);
    if (!drive.tracks.empty())
        std::ranges::move(driveEdits(drive), std::back_inserter(edits));
    std::ranges::move(constantsEdits(made, *simulation, today, opening), std::back_inserter(edits));
    opening.madeScene = recordedQuestions(made, recording, edits, true);
    opening.recordedPreset = made.preset;
    if (!today.empty())
        opening.notices.push_back({{recording}, "today's constants come from " + today});
    else if (!constants.asRecorded)
        opening.notices.push_back({{recording},
                                   "its scene and tuning file were not found, so the recorded constants are used; name "
                                   "today's file with --with"});
    return opening;
}

} // namespace shakedown
