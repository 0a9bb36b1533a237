#include "workbench/changes.h"

#include "core/base/files.h"
#include "core/yaml/scalar.h"

namespace shakedown {
namespace {

/// The path of `key` under the shown place, or at the top level if the scene has no places.
KeyPath placedKey(const Setup& setup, const std::string& key) {
    return setup.hasPlaces() ? setup.shownPlace().pathOf(key) : KeyPath{key};
}

Change sceneChange(const Setup& setup, const std::string& label, std::vector<Edit> edits) {
    return {QString::fromStdString(label), {{setup.scene.file, std::move(edits)}}};
}

} // namespace

Change tunableChange(const Setup& setup, const std::string& key, Value value, int gesture) {
    auto [file, edit] = editFor(setup, key, std::move(value));
    return {QString::fromStdString(key), {{file, {std::move(edit)}}}, std::nullopt, gesture};
}

Change presetFromEdits(Document& document, const std::string& name) {
    const Setup& setup = *document.setup();
    Change change{QString::fromStdString("preset " + name), {}, name};
    for (const Setting& setting : setup.tuning.settings()) {
        const Setting* saved = document.savedTuning().find(setting.about.key);
        const bool edited = saved && !sameValue(saved->value, setting.value);
        if (edited || setting.layer == Setting::Layer::Preset)
            change.edits[setup.scene.file].push_back({{"presets", name, setting.about.key}, setting.value});
        if (!edited || setting.layer == Setting::Layer::Default)
            continue;
        const EditedFile& file = document.files().at(setting.location.file);

        const bool inUnsavedPreset = setting.layer == Setting::Layer::Preset && !file.savedValueAt(setting.path);
        if (!inUnsavedPreset)
            change.edits[file.file()].push_back({setting.path, file.savedValueAt(setting.path)});
    }
    return change;
}

Texts editedPresetsOf(const Document& document) {
    Texts names;
    const EditedFile& scene = document.sceneFile();
    for (const Edit& edit : scene.edits())
        if (edit.path.size() > 2 && edit.path.front() == "presets" && scene.savedValueAt(edit.path) &&
            std::ranges::count(names, edit.path[1]) == 0)
            names.push_back(edit.path[1]);
    return names;
}

Change presetCopyChange(const Document& document, const std::string& name, const std::string& copy) {
    const Setup& setup = *document.setup();
    std::vector<Edit> edits;
    for (const Assignment& value : std::ranges::find(setup.scene.presets, name, &Preset::name)->values) {
        edits.push_back({{"presets", copy, value.key}, value.value});
        if (const auto saved = document.sceneFile().savedValueAt(value.path))
            edits.push_back({value.path, saved});
    }
    Change change = sceneChange(setup, "preset " + copy, std::move(edits));
    change.preset = setup.preset == name ? copy : setup.preset;
    return change;
}

Change sliderChange(const Setup& setup, const std::string& key, const std::optional<Numbers>& ends) {
    const bool removesLast = !ends && setup.scene.sliders.size() == 1;
    return sceneChange(setup, "slider of " + key, {{removesLast ? KeyPath{"sliders"} : KeyPath{"sliders", key}, ends}});
}

Change plotsChange(const Setup& setup, const std::vector<Texts>& plots) {
    Texts items;
    for (const Texts& plot : plots)
        items.push_back(scalarToken(plot, "", true));
    return sceneChange(setup, "plots", {{{"plots"}, items, true}});
}

Change probeChange(const Document& document, std::size_t index, const ProbeStep* step) {
    const YamlNode* probe = document.sceneFile().parsed().root.child("probe");
    Texts items;
    for (std::size_t i = 0; i < document.setup()->scene.probe.size(); ++i)
        items.push_back(flowTextOf(probe->kind == YamlNode::Kind::List ? probe->children[i] : *probe));
    items.resize(std::max(items.size(), index + 1));
    items[index] = step ? probeStepText(*step) : "";
    std::erase(items, "");
    return sceneChange(*document.setup(), "probe", {items.empty() ? Edit{{"probe"}} : Edit{{"probe"}, items, true}});
}

Change pairChange(const Setup& setup, const std::string& own, const std::string& theirs) {
    if (!theirs.empty())
        return sceneChange(setup, "pair", {{{"pair", own}, theirs}});
    return sceneChange(setup, "unpair",
                       {{setup.scene.compare.pairs.size() == 1 ? KeyPath{"pair"} : KeyPath{"pair", own}}});
}

Change placeChange(const Setup& setup, const std::string& key, std::optional<Value> value) {
    return sceneChange(setup, key, {{placedKey(setup, key), std::move(value)}});
}

Change definitionChange(const Setup& setup, const Definition* old, const Definition* definition) {
    std::vector<Edit> edits;
    const bool staysPut = old && definition && old->kind == definition->kind && old->name == definition->name;
    if (old && !staysPut)
        edits.push_back({{sectionOf(old->kind), old->name}, std::nullopt});
    if (!definition)
        return sceneChange(setup, "remove " + old->name, std::move(edits));

    const KeyPath path{sectionOf(definition->kind), definition->name};
    const auto field = [&](const char* name) { return KeyPath{path[0], path[1], name}; };
    const bool wasMap = staysPut && old->path.size() > path.size();
    const bool isCheck = definition->kind == Definition::Kind::Check;
    const std::vector<std::pair<const char*, std::string>> extras{{"unit", isCheck ? "" : definition->unit},
                                                                  {"why", isCheck ? definition->why : ""},
                                                                  {"remedy", isCheck ? definition->remedy : ""}};
    const bool isMap = wasMap || std::ranges::any_of(extras, [](const auto& extra) { return !extra.second.empty(); });
    edits.push_back({isMap ? field("formula") : path, definition->formula});
    for (const auto& [name, text] : extras)
        if (!text.empty() || wasMap)
            edits.push_back({field(name), text.empty() ? std::nullopt : std::optional<Value>(text)});
    return sceneChange(setup, definition->name, std::move(edits));
}

Change driveChange(const Setup& setup, const Drive& drive) {
    const Scene& scene = setup.scene;
    if (drive.tracks.empty() && !scene.driveName.empty())
        return settingChange(setup, "drive", "");
    if (drive.tracks.empty() || (scene.drives.empty() && !setup.traits().hasOwnWindow))
        return sceneChange(setup, drive.tracks.empty() ? "forget the drive" : "drive", driveEdits(drive));
    std::string name;
    for (std::size_t number = 1; name.empty() || scene.drives.contains(name); ++number)
        name = "drive" + std::to_string(number);
    std::vector<Edit> edits{{{"drive"}, name}};
    std::ranges::move(driveEdits(drive, {"drives", name}), std::back_inserter(edits));
    return sceneChange(setup, "drive", edits);
}

Change starChange(const Setup& setup, const std::string& key) {
    Texts starred = setup.scene.starred;
    if (std::erase(starred, key) == 0)
        starred.push_back(key);
    return sceneChange(setup, "star", {{{"starred"}, starred.empty() ? std::nullopt : std::optional<Value>(starred)}});
}

Change fileChange(const Setup& setup, FileKind kind, const std::string& file) {
    return sceneChange(setup, "use " + fileNameOf(file), {{{kindName(kind)}, relativeFrom(setup.scene.file, file)}});
}

Change settingChange(const Setup& setup, const std::string& key, const std::string& text) {
    const Value value = parseNumber(text) ? Value(*parseNumber(text)) : Value(text);
    return sceneChange(setup, key, {{{key}, text.empty() ? std::nullopt : std::optional(value)}});
}

Change bookmarkChange(const Setup& setup, const std::string& key, std::optional<std::string> note) {
    const bool removesLast = !note && setup.scene.bookmarks.size() == 1;
    return sceneChange(setup, "bookmark",
                       {{removesLast ? KeyPath{"bookmarks"} : KeyPath{"bookmarks", key}, std::move(note)}});
}

Change comparedChange(const Setup& setup, const Texts& added, const std::string& removed) {
    Texts files;
    std::ranges::transform(setup.scene.compare.runs, std::back_inserter(files), &LocatedText::text);
    std::erase(files, removed);
    files.insert(files.end(), added.begin(), added.end());
    Texts paths;
    for (const std::string& file : files)
        if (const std::string path = relativeFrom(setup.scene.file, file); std::ranges::count(paths, path) == 0)
            paths.push_back(path);
    return sceneChange(setup, "compare", {{{"compare"}, paths.empty() ? std::nullopt : std::optional<Value>(paths)}});
}

Change logOptionsChange(const Setup& setup, const LogOptions& chosen) {
    std::vector<Edit> edits;
    for (const Tunable& about : logOptionChoices())
        if (!sameValue(chosen.value(about.key), setup.scene.logOptions.value(about.key)))
            edits.push_back({{"reading", about.key}, chosen.value(about.key)});
    if (chosen.values().empty() && !edits.empty())
        edits = {{{"reading"}, std::nullopt}};
    return sceneChange(setup, "how the log is read", std::move(edits));
}

Change encodingChange(const Document& document, const std::string& file, const std::string& encoding) {
    const Setup& setup = *document.setup();
    if (setup.traits().isStored && setup.source->storedFile() == file) // A log's encoding goes with its other options.
        return sceneChange(setup, "encoding of " + fileNameOf(file), {{{"reading", "encoding"}, encoding}});
    std::vector<Edit> edits{{{"encoding", relativeFrom(setup.scene.file, file)}, encoding}};
    if (const auto forAll = document.sceneFile().valueAt({"encoding"});
        forAll && std::holds_alternative<std::string>(*forAll))
        edits.push_back({{"encoding", "others"}, forAll});
    return sceneChange(setup, "encoding of " + fileNameOf(file), std::move(edits));
}

Change startChange(const Setup& setup, const Numbers& start) {
    return sceneChange(setup, "start",
                       {{placedKey(setup, "start"), start.empty() ? std::nullopt : std::optional<Value>(start)}});
}

Change pointsChange(const Setup& setup, const std::string& key, const std::vector<glm::dvec3>& points) {
    return sceneChange(setup, key, {{placedKey(setup, key), listOf(points)}});
}

Change rolesChange(const Setup& setup, const std::vector<RolePattern>& patterns) {
    std::vector<Edit> edits;
    for (std::size_t role = 0; role < roleNames().size(); ++role) {
        const auto textsIn = [&](const std::vector<RolePattern>& all) {
            Texts texts;
            for (const RolePattern& pattern : all)
                if (pattern.role == static_cast<Role>(role))
                    texts.push_back(pattern.text);
            return texts;
        };
        if (const Texts texts = textsIn(patterns); texts != textsIn(setup.scene.track.roles))
            edits.push_back(
                {{"roles", roleNames()[role]},
                 texts.empty() ? std::nullopt : std::optional(texts.size() == 1 ? Value(texts[0]) : Value(texts))});
    }
    return sceneChange(setup, "roles", std::move(edits));
}

Change roleChange(const Setup& setup, const std::string& name, std::optional<Role> role) {
    std::vector<RolePattern> patterns = setup.scene.track.roles;
    std::erase_if(patterns, [&](const RolePattern& pattern) { return pattern.text == exactPattern(name); });
    if (role)
        patterns.push_back({*role, exactPattern(name)});
    return rolesChange(setup, patterns);
}

Change patternChange(const Setup& setup, Role role, const std::string& pattern) {
    std::vector<RolePattern> patterns = setup.scene.track.roles;
    std::erase_if(patterns, [&](const RolePattern& old) { return old.role == role && !isExactPattern(old.text); });
    if (!pattern.empty())
        patterns.insert(patterns.begin(), {role, pattern});
    return rolesChange(setup, patterns);
}

Change addedExport(const Document& document, const std::string& file) {
    const Value written = document.sceneFile().valueAt({"export"}).value_or(Value{});
    Texts targets = std::holds_alternative<Texts>(written) ? std::get<Texts>(written) : Texts{};
    if (const auto* single = std::get_if<std::string>(&written))
        targets.push_back(*single);
    const std::string path = relativeFrom(document.setup()->scene.file, file);
    if (std::ranges::count(targets, path) == 0)
        targets.push_back(path);
    return sceneChange(*document.setup(), "export to " + fileNameOf(file), {{{"export"}, targets}});
}

Change acceptanceChange(const Setup& setup, const std::string& name, bool accepts) {
    Texts names;
    std::ranges::transform(setup.scene.accepted, std::back_inserter(names), &LocatedText::text);
    std::erase(names, name);
    if (accepts)
        names.push_back(name);
    return sceneChange(setup, (accepts ? "accept " : "stop accepting ") + name,
                       {{{"accept"}, names.empty() ? std::nullopt : std::optional<Value>(names)}});
}

Change exportOnSaveChange(const Setup& setup, bool on) {
    return sceneChange(setup, "export on save", {{{"export_on_save"}, on}});
}

} // namespace shakedown
