#include "app/commands/set_command.h"

#include "app/commands/json.h"
#include "app/commands/terminal.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/code/constants.h"
#include "core/platform/file_locks.h"
#include "core/tuning/edited_file.h"
#include "runner/load/loader.h"
#include "runner/load/open_file.h"

namespace shakedown {
namespace {

/// Validates one KEY=VALUE. Also assigns it in `tuning`, because a later pair may change another item of the same list.
SetValue requestFor(const std::string& pair, const Setup& setup, Tuning& tuning) {
    Assignment assignment = tuning.parseAssignment(pair, {setup.opening.file});
    const Setting setting = tuning.at(assignment.key);
    if (setup.isTuningFixed() && setting.location.file == setup.source->storedFile())
        throw InputError({setup.opening.file},
                         inQuotes(assignment.key) + " is a constant of the recording, and cannot be changed");
    if (setting.layer == Setting::Layer::Default)
        throw InputError({setup.scene.openTuning() ? setup.scene.openTuning()->text : setup.scene.file},
                         inQuotes(assignment.key) +
                             " is not in the file, and `set` adds no key; add it in the editor or by hand");
    assignment.location = setting.location;
    assignment.path = setting.path;
    tuning.assign(assignment, setting.layer);
    return {setting.location.file, {setting.path, assignment.value}, assignment.key, setting.value};
}

/// A key is looked for in the tuning, and then among a scene's own keys, such as `seconds`.
std::vector<SetValue> requestsFor(const Texts& pairs, const Setup& setup) {
    Tuning tuning = setup.tuning;
    std::optional<Tuning> sceneKeys;
    std::vector<SetValue> requests;
    for (const std::string& pair : pairs) {
        const std::string key(trimmed(pair.substr(0, pair.find('='))));
        const bool mayBeScenes = setup.opening.kind == FileKind::Scene && !tuning.find(key);
        if (std::vector<Diagnostic> unread; mayBeScenes && !sceneKeys)
            sceneKeys = readTuning(setup.sceneText, setup.scene.file, {}, {}, unread);
        requests.push_back(requestFor(pair, setup, mayBeScenes && sceneKeys->find(key) ? *sceneKeys : tuning));
    }
    return requests;
}

ExitCode setPairs(const Arguments& arguments) {
    Arguments given = arguments;
    given.overrides.skipsCode = !arguments.runsCode;
    const std::vector<SetValue> requests = setValues(given, arguments.pairs, true);
    Json values = Json::object();
    std::vector<Texts> rows;
    for (const SetValue& request : requests) {
        values[request.key] = jsonOf(*request.edit.value);
        rows.push_back(
            {request.key, valueText(request.old), "→", valueText(*request.edit.value), "in " + request.file});
    }
    if (arguments.json)
        printJson({{"file", arguments.files.front()}, {"values", values}});
    else
        say(alignedRows(rows));
    return Done;
}

} // namespace

std::vector<SetValue> setValues(const Arguments& arguments, const Texts& pairs, bool saves) {
    FileLocks locks; // Otherwise another `set` could save between our read and our save, and lose its change.
    locks.lock({arguments.files.front()});
    const Opening opening = openConstants(arguments.files.front(), arguments.as, arguments.overrides.encoding);
    if (opening.kind != FileKind::Scene && opening.kind != FileKind::Tuning && opening.kind != FileKind::Page)
        throw InputError({opening.file},
                         "a " + kindName(opening.kind) + " has no keys to set; name a tuning file or a scene");
    if (opening.kind != FileKind::Tuning) {
        const Setup unloaded =
            readSetup(opening.madeScene.empty() ? readYamlText(opening.file) : opening.madeScene, opening.sceneFile);
        Texts tuningFiles = unloaded.source->programFiles();
        std::erase_if(tuningFiles, std::not_fn(isSourceCode));
        std::ranges::transform(unloaded.scene.tuning, std::back_inserter(tuningFiles), &LocatedText::text);
        locks.lock(tuningFiles);
        if (const auto code = unloaded.source->code();
            code && arguments.overrides.skipsCode && !unloaded.traits().hasOwnWindow)
            printNotices({notRunNotice(*code, "the limits that its game declares are not checked")});
    }
    EditedFiles files;
    const auto load = [&] {
        return Loader().load(opening, arguments.overrides, [&](const std::string& file, const Encodings* encodings) {
            const bool isMade = file == opening.sceneFile && !opening.madeScene.empty();
            return isMade ? opening.madeScene : fileIn(files, file, encodings).text();
        });
    };
    // Validate only after all edits, because some values must change together, such as two lists of equal length.
    const Setup setup = load();
    std::vector<Diagnostic> notices;
    std::ranges::copy_if(setup.notices, std::back_inserter(notices), isEncodingNotice);
    printNotices(notices);
    std::vector<SetValue> requests = requestsFor(pairs, setup);
    std::map<std::string, std::vector<Edit>> edits;
    for (const SetValue& request : requests)
        edits[request.file].push_back(request.edit);
    for (const auto& [file, ofFile] : edits)
        files.at(file).apply(ofFile);
    load();
    if (saves)
        saveTogether(files);
    for (const SetValue& request : saves ? std::vector<SetValue>() : requests)
        requireWritable(request.file);
    return requests;
}

Command setCommand() {
    using enum Command::Flag;
    return {"set",
            "Change values in a tuning file, and leave the rest of the file as it is",
            "shakedown set tuning/hill.yaml cart.rolling=0.16 cart.brake=16",
            {OneFile, Pairs, FileOptions, Preset, RunCode, Json},
            setPairs};
}

} // namespace shakedown
