#include "runner/explore/kept_scene.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/yaml/parse.h"
#include "core/yaml/patch.h"
#include "runner/load/loader.h"
#include "runner/setup/scene_paths.h"

#include <filesystem>

namespace shakedown::explore {
namespace {

std::vector<Edit> removalsFor(const Setup& setup, const Discovery& discovery, const YamlNode& root) {
    Texts keys{"title",     "note",    "export", "export_on_save", "sweeps",     "fits",
               "bookmarks", "compare", "align",  "tolerance",      "sealed_file"};
    if (discovery.play.drive)
        keys.insert(keys.end(), {"probe", "inputs", "inputs_end", "hands_off", "drive", "drives", "escape"});
    if (discovery.finding.kind != "check")
        keys.emplace_back("checks");
    if (discovery.finding.kind != "frozen")
        keys.emplace_back("moving");
    std::vector<Edit> edits;
    for (const std::string& key : keys)
        if (root.child(key))
            edits.push_back({{key}, std::nullopt});
    for (const Definition& check :
         discovery.finding.kind == "check" ? setup.scene.definitions : std::vector<Definition>())
        if (check.kind == Definition::Kind::Check && (check.name != discovery.finding.check || !check.across.empty()))
            edits.push_back({check.name == discovery.finding.check ? KeyPath{"checks", check.name, "across"}
                                                                   : KeyPath{"checks", check.name},
                             std::nullopt});
    return edits;
}

std::vector<Edit> additionsFor(const Setup& setup, const Discovery& discovery) {
    const Finding& finding = discovery.finding;
    const Scene played = withPlay(setup, discovery.play).scene;
    std::vector<Edit> edits{{{"title"}, "A test for " + kindOf(finding)},
                            {{"note"}, onOneLine("To see it: " + discovery.steps + ".")}};
    if (!discovery.player.empty())
        edits.push_back({{"player"}, discovery.player});
    if (played.seed != 0 || setup.overrides.seed)
        edits.push_back({{"seed"}, static_cast<double>(played.seed)});
    if (!setup.overrides.world.start.empty())
        edits.push_back({{"start"}, setup.overrides.world.start});
    for (const Setting& setting : setup.tuning.settings())
        if (setting.layer >= Setting::Layer::Preset)
            edits.push_back({{"values", setting.about.key}, setting.value});
    if (discovery.play.drive || setup.overrides.seconds)
        edits.push_back({{"seconds"}, played.seconds});
    if (discovery.play.drive)
        std::ranges::move(driveEdits(played.drive), std::back_inserter(edits));
    if (const auto& escape = discovery.play.escape)
        edits.insert(edits.end(), {{{"escape", "at"}, escape->at}, {{"escape", "distance"}, escape->distance}});
    if (!finding.fails())
        edits.push_back({{"checks", "no_" + finding.kind}, "findings." + finding.kind + " == 0"});
    return edits;
}

} // namespace

std::string keptSceneText(const Setup& setup, const Discovery& discovery, const std::string& file) {
    const Scene& scene = setup.scene;
    const auto folderOf = [](const std::string& path) { return std::filesystem::path(realPathOf(path)).parent_path(); };
    if (const auto code = setup.source->code();
        code && !code->command.empty() && folderOf(file) != folderOf(scene.file))
        throw InputError(code->location,
                         "a command starts in its scene's folder, so keep its tests in that folder too");
    ParsedYaml text{setup.sceneText, parseYaml(setup.sceneText, scene.file)};
    const auto apply = [&](const std::vector<Edit>& edits) { text = patchYaml(text, scene.file, edits); };
    apply(pathEditsFor(setup, text.root, file));
    if (text.root.child("tuning")) { // A page adds its own files to the list, and those need no name.
        const std::vector<LocatedText> named = readSetup(setup.sceneText, scene.file).scene.tuning;
        apply(named.empty() ? std::vector<Edit>() : std::vector<Edit>{{{"tuning"}, pathsFrom(file, named)}});
    }
    apply(removalsFor(setup, discovery, text.root));
    apply(additionsFor(setup, discovery));
    return text.text;
}

Setup loadKeptScene(const Setup& setup, const Discovery& discovery) {
    const std::string& file = setup.scene.file;
    const std::string text = keptSceneText(setup, discovery, file);
    const auto read = [&](const std::string& name, const Encodings* encodings) {
        const auto known =
            std::ranges::find_if(*setup.tuningTexts, [&](const auto& it) { return isSameFile(it.first, name); });
        return name == file ? text
                            : (known == setup.tuningTexts->end() ? readYamlText(name, encodings) : known->second);
    };
    return Loader().load({file, FileKind::Scene, file}, {.encoding = setup.overrides.encoding, .wantsSomeDrive = true},
                         read);
}

std::string keptSceneName(const Setup& setup, const Discovery& discovery, const std::string& folder,
                          const std::string& tag, const Texts& taken) {
    std::string stem = kindOf(discovery.finding);
    std::ranges::replace_if(
        stem, [](char c) { return !isLetter(c) && !isDigit(c); }, '_');
    stem += tag;
    for (int number = 1;; ++number) {
        std::string file =
            std::filesystem::path(folder) / (stem + (number > 1 ? "-" + std::to_string(number) : "") + ".yaml");
        std::error_code ignored;
        if (std::ranges::count(taken, file) == 0 &&
            (!exists(std::filesystem::symlink_status(file, ignored)) ||
             startOfFile(file, limits::yamlBytes) == keptSceneText(setup, discovery, file)))
            return file;
    }
}

} // namespace shakedown::explore
