#include "app/commands/set_command.h"

#include "app/commands/json.h"
#include "app/commands/terminal.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/platform/file_locks.h"
#include "core/yaml/edited_file.h"

namespace shakedown {
namespace {

/// A key is looked for in the tuning, and then among a scene's own keys, such as `seconds`.
SetValue requestFor(const std::string& pair, const Setup& setup, const EditedFiles& files) {
    const std::string key(trimmed(pair.substr(0, pair.find('='))));
    Tuning tuning = setup.tuning;
    if (setup.opening.kind == FileKind::Scene && !tuning.find(key)) {
        std::vector<Diagnostic> notices;
        Tuning sceneKeys = readTuning(files.at(setup.scene.file).text(), setup.scene.file, {}, {}, notices);
        if (sceneKeys.find(key))
            tuning = std::move(sceneKeys);
    }
    Assignment assignment = tuning.parseAssignment(pair, {setup.opening.file});
    const Setting setting = tuning.at(assignment.key);
    if (setup.isTuningFixed() && setting.place.file == setup.scene.log->text)
        throw InputError({setup.opening.file},
                         inQuotes(assignment.key) + " is a constant of the recording, and cannot be changed");
    if (setting.layer == Setting::Layer::Default)
        throw InputError({setup.scene.openTuning() ? setup.scene.openTuning()->text : setup.scene.file},
                         inQuotes(assignment.key) +
                             " is not in the file, and `set` adds no key; add it in the editor or by hand");
    assignment.place = setting.place;
    tuning.assign(assignment, setting.layer);
    return {setting.place.file, {setting.path, assignment.value}, assignment.key, setting.value};
}

ExitCode setPairs(const Arguments& arguments) {
    Arguments given = arguments;
    given.overrides.skipsGame = !arguments.runsCode;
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
    FileLocks locks; // Or another `set` could save between our reading and our saving, and its change be lost.
    locks.lock({arguments.files.front()});
    const Opening opening = openConstants(arguments.files.front(), arguments.as);
    if (opening.kind != FileKind::Scene && opening.kind != FileKind::Tuning)
        throw InputError({opening.file},
                         "a " + kindName(opening.kind) + " has no keys to set; name a tuning file or a scene");
    if (opening.kind == FileKind::Scene) {
        const Scene scene = readScene(readYamlText(opening.file), opening.file);
        Texts tuningFiles;
        std::ranges::transform(scene.tuning, std::back_inserter(tuningFiles), &Mention::text);
        locks.lock(tuningFiles);
        if (arguments.overrides.skipsGame && scene.game.runsCode())
            printNotices({notRunNotice(scene, "the limits that its game declares are not checked")});
    }
    EditedFiles files;
    const auto load = [&] {
        return Loader().load(opening, arguments.overrides, [&](const std::string& file) {
            if (file == opening.sceneFile && !opening.madeScene.empty())
                return opening.madeScene;
            return (files.contains(file) ? files.at(file) : files.emplace(file, EditedFile::read(file)).first->second)
                .text();
        });
    };
    // Values that must change together, such as two lists of one length, are judged only at the end.
    Setup setup = load();
    std::vector<SetValue> requests;
    for (const std::string& pair : pairs) {
        const SetValue& request = requests.emplace_back(requestFor(pair, setup, files));
        files.at(request.file).apply({request.edit});
        if (const Setting* setting = setup.tuning.find(request.key))
            setup.tuning.assign({request.key, request.edit.value, "", setting->path, setting->place}, setting->layer);
    }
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
            "Change values in a tuning file, and no other byte",
            "shakedown set tuning/hill.yaml cart.rolling=0.16 cart.brake=16",
            {OneFile, Pairs, Reading, Preset, RunCode, Json},
            setPairs};
}

} // namespace shakedown
