#include "runner/setup/overlays.h"

#include "analysis/launches/rules.h"
#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/code/constants.h"
#include "core/tuning/infer.h"

namespace shakedown {
namespace {

bool isDeclaredInCode(const Setting& setting) {
    return isSourceCode(setting.location.file) && !setting.isInline;
}

/// A game that declares the object `CONFIG` calls `CONFIG.cart.drag` just `cart.drag`, and one that describes `{value:
/// 1, min: 0}` leaves off the `.value`. Maps each such short name to its full key, if that is unambiguous.
std::map<std::string, std::string> shortNamesIn(const Tuning& files) {
    std::map<std::string, std::pair<std::size_t, std::string>> found; // Short name to (parts left off, full key).
    const auto offer = [&](const KeyPath& name, std::size_t skipped, const std::string& key) {
        const auto [entry, isNew] = found.try_emplace(dotted(name), skipped, key);
        if (!isNew && skipped <= entry->second.first)
            entry->second = {skipped, skipped == entry->second.first ? "" : key};
    };
    for (const Setting& setting : files.settings()) {
        const KeyPath& path = setting.nesting;
        for (std::size_t skipped = 0; isDeclaredInCode(setting) && skipped < path.size(); ++skipped) {
            offer({path.begin() + skipped, path.end()}, skipped, setting.about.key);
            if (path.back() == "value" && skipped + 1 < path.size())
                offer({path.begin() + skipped, path.end() - 1}, skipped, setting.about.key);
        }
    }
    std::map<std::string, std::string> names;
    for (const auto& [name, meant] : found)
        if (!meant.second.empty() && !files.find(name))
            names[name] = meant.second;
    return names;
}

void describeOver(Setup& setup, const std::string& key, Tunable declared) {
    const Tunable own = setup.tuning.at(key).about;
    if (std::ranges::count(setup.scene.tunables, key, &Declaration::key) > 0) // The scene's declaration wins.
        return;
    if (declared.inferred && (own.type == declared.type || !own.inferred))
        declared = {own.key,  own.type,      own.defaultValue, own.limits,  own.slider,
                    own.step, declared.unit, declared.meaning, own.choices, own.inferred};
    declared.key = key;
    declared.unit = declared.unit.empty() ? own.unit : declared.unit;
    declared.meaning = declared.meaning.empty() ? own.meaning : declared.meaning;
    setup.tuning.redescribe(std::move(declared));
}

void addGameTunables(Setup& setup) {
    const std::map<std::string, std::string> shortNames = shortNamesIn(*setup.fileTuning);
    const Texts fileKeys = setup.fileTuning->keys();
    for (const Tunable& declared : setup.declared.manifest->tunables) {
        const std::string& key = setup.declared.keys[declared.key] =
            shortNames.contains(declared.key) ? shortNames.at(declared.key) : declared.key;
        if (const Setting* known = setup.tuning.find(key); known && known->isInline)
            setup.tuning.replace({.about = declared, .value = declared.defaultValue, .nesting = split(key, '.')});
        else if (known)
            describeOver(setup, key, declared);
        else
            setup.tuning.add({.about = declared, .value = declared.defaultValue, .nesting = split(key, '.')});
        if (key.ends_with(".value") && !declared.key.ends_with(".value"))
            for (const char* field : {"min", "max", "step", "unit", "meaning", "choices", "integer"})
                if (const std::string other = key.substr(0, key.rfind('.') + 1) + field; setup.tuning.find(other))
                    setup.unusedTunables.push_back(other);
    }
    Texts unfiled;
    for (const auto& [name, key] : setup.declared.keys)
        if (!setup.fileTuning->find(key))
            unfiled.push_back(name);
    for (const Setting& setting : setup.fileTuning->settings())
        if (const std::string& key = setting.about.key;
            !setup.declared.keys.contains(key) && !isSourceCode(setting.location.file))
            if (const Spelling nearest = nearestSpelling(key, unfiled);
                !nearest.word.empty() && nearest.slips <= 2 && key.size() > 4)
                setup.declared.notices.push_back(
                    {setting.location,
                     "the game does not declare " + inQuotes(key) + "; did you mean " + inQuotes(nearest.word) + "?"});
}

/// Replaces the game's name for a tunable by its key. A module's `tunables` may also be literals of a tuning file, and
/// then either name is accepted.
Assignment byOwnKey(const Setup& setup, Assignment assignment) {
    if (const auto known = setup.declared.keys.find(assignment.key); known != setup.declared.keys.end())
        assignment.key = known->second;
    return assignment;
}

/// Applies one assignment. An unknown key is kept if the game is linked or was not started, as it may yet declare it.
void overlay(Setup& setup, Tuning& tuning, Assignment assignment, Setting::Layer layer) {
    assignment = byOwnKey(setup, std::move(assignment));
    if (setup.traits().acceptsUnknownKeys && !tuning.find(assignment.key) && assignment.value &&
        std::ranges::count(tuning.computed(), assignment.key, &ComputedConstant::key) == 0) {
        setup.declared.unknown.push_back(assignment);
        tuning.add({.about = inferTunable(assignment.key, *assignment.value), .nesting = split(assignment.key, '.')});
    }
    tuning.assign(assignment, layer);
}

void applySlider(Setup& setup, const Assignment& slider) {
    const Setting* setting = setup.tuning.find(slider.key);
    if (!setting && (setup.traits().acceptsUnknownKeys || setup.isTuningFixed()))
        return;
    if (!setting)
        refuseUnknownName(slider.location, "tunable", slider.key, setup.tuning.keys(), std::identity());
    Tunable about = setting->about;
    const auto& ends = std::get<Numbers>(*slider.value);
    for (const double end : ends)
        if (const auto objection = objectionTo(about, end))
            throw InputError(slider.location, "the slider of " + *objection);
    about.slider = {ends[0], ends[1]};
    if (about.type == Tunable::Type::Number)
        about.step = std::min(about.step, niceCeiling(about.slider.width() / 100));
    setup.tuning.redescribe(std::move(about));
}

Assignment assignmentIn(const Setup& setup, const std::string& text) {
    const std::size_t equals = text.find('=');
    const std::string key = byOwnKey(setup, {std::string(trimmed(text.substr(0, equals)))}).key;
    if (equals != std::string::npos && setup.tuning.find(key))
        return setup.tuning.parseAssignment(key + text.substr(equals), {"--set"});
    if (key == launches::replayKey && !setup.hasTrack() && !setup.traits().acceptsUnknownKeys)
        throw InputError(
            {setup.opening.file},
            "--launch (or launch.replay) needs a track, and this file has none; open a mesh, or a scene with a mesh");
    if (equals == std::string::npos || !setup.traits().acceptsUnknownKeys ||
        setup.tuning.find(key.substr(0, key.rfind('.'))))
        return setup.tuning.parseAssignment(text, {"--set"});
    return {key, typedValue({}, text.substr(equals + 1)), "", {}, {"--set"}};
}

void layOver(Setup& setup) {
    if (setup.declared.manifest)
        addGameTunables(setup);
    for (const Assignment& value : setup.scene.values)
        overlay(setup, setup.tuning, value, Setting::Layer::Scene);
    // Every preset is tried, so that a typo is found even in a preset that is not chosen.
    Tuning trial = setup.scene.presets.empty() ? Tuning() : setup.tuning;
    for (const Preset& preset : setup.scene.presets)
        for (const Assignment& value : preset.values)
            overlay(setup, preset.name == setup.preset ? setup.tuning : trial, value, Setting::Layer::Preset);
    for (const std::string& text : setup.overrides.assignments)
        assignOver(setup, text);
    for (const Assignment& slider : setup.scene.sliders)
        applySlider(setup, byOwnKey(setup, slider));
}

} // namespace

Assignment assignOver(Setup& setup, const std::string& text) {
    Assignment assignment = assignmentIn(setup, text);
    overlay(setup, setup.tuning, assignment, Setting::Layer::CommandLine);
    return assignment;
}

void applyOverlays(Setup& setup) {
    if (setup.isTuningFixed() && !(setup.overrides.assignments.empty() && setup.preset.empty()))
        throw InputError(
            {setup.opening.file},
            "a recording's constants cannot be changed; `shakedown replay` simulates it again with others");
    if (!setup.preset.empty() && std::ranges::count(setup.scene.presets, setup.preset, &Preset::name) == 0)
        refuseUnknownName({setup.opening.file}, "preset", setup.preset, setup.scene.presets, &Preset::name);
    layOver(setup);
}

Setup describedBy(Setup setup, std::shared_ptr<const game::Manifest> manifest) {
    setup.declared = {std::move(manifest)};
    setup.tuning = *setup.fileTuning;
    setup.unusedTunables.clear();
    layOver(setup);
    return setup;
}

Setup withPreset(Setup setup, std::string name) {
    const Texts unused = setup.unusedTunables;
    const auto manifest = setup.declared.manifest;
    setup.preset = std::move(name);
    setup = describedBy(std::move(setup), manifest);
    setup.unusedTunables = unused;
    return setup;
}

void requireDeclared(const Setup& setup) {
    if (!setup.declared.unknown.empty())
        refuseUnknownName(setup.declared.unknown.front().location, "tunable in the game named",
                          setup.declared.unknown.front().key, setup.declared.manifest->tunables, &Tunable::key);
}

Texts constantsOutOfReach(const Setup& setup) {
    Texts keys;
    for (const Setting& setting : setup.declared.manifest ? setup.fileTuning->settings() : std::vector<Setting>()) {
        const auto isIt = [&](const auto& entry) { return entry.second == setting.about.key; };
        if (isSourceCode(setting.location.file) &&
            (!setting.isInline || !sameValue(setting.value, setup.tuning.at(setting.about.key).value)) &&
            std::ranges::none_of(setup.declared.keys, isIt) &&
            std::ranges::count(setup.unusedTunables, setting.about.key) == 0)
            keys.push_back(setting.about.key);
    }
    return keys;
}

game::Values valuesForGame(const Setup& setup, const Tuning& tuning) {
    game::Values values;
    for (const auto& [name, key] : setup.declared.manifest ? setup.declared.keys : shortNamesIn(*setup.fileTuning))
        values[name] = tuning.at(key).value;
    for (const Setting& setting : setup.declared.manifest ? std::vector<Setting>() : tuning.settings())
        values[setting.about.key] = setting.value;
    return values;
}

Tuning exportedTuning(const Setup& setup) {
    const auto isCode = [&](const Setting& setting) { return isSourceCode(setting.location.file); };
    const bool isPlain = setup.scene.tuning.empty() || (!setup.traits().isUserCode && setup.scene.tuning.size() == 1);
    Tuning exported;
    for (Setting setting : (setup.traits().isLive && !isPlain ? *setup.fileTuning : setup.tuning).settings()) {
        if (setting.isInline)
            continue;
        const Setting* filed = isPlain ? nullptr : setup.fileTuning->find(setting.about.key);
        if (!isPlain && isCode(filed ? *filed : setting) && setup.scene.openTuning()) // The game has those already.
            continue;
        const Setting& now = setup.tuning.at(setting.about.key);
        setting.value = now.value;
        setting.written = now.written;
        setting.about = filed ? filed->about : setting.about;
        exported.add(std::move(setting));
    }
    return exported;
}

} // namespace shakedown
