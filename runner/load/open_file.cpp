#include "runner/load/open_file.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/code/constants.h"
#include "runner/load/recorded_scenes.h"
#include "runner/sources/browser/page_outline.h"
#include "runner/sources/registry.h"

#include <filesystem>

namespace shakedown {
namespace {

const BuiltInSource* builtInThat(bool Source::Traits::*takes) {
    return &*std::ranges::find_if(builtIns(), [=](const Source& source) { return source.traits().*takes; });
}

/// The simulation that describes at least five of the file's keys, and two thirds of them. Null if there is none.
const BuiltInSource* ownerOf(const YamlNode& root) {
    constexpr std::size_t leastKeys = 5;
    const std::vector<YamlLeaf> leaves = leavesOf(root);
    for (const BuiltInSource& simulation : builtIns()) {
        const Tuning described(simulation.ownTunables());
        const std::size_t shared = std::ranges::count_if(
            leaves, [&](const YamlLeaf& leaf) { return described.find(dotted(leaf.path)) != nullptr; });
        if (shared >= leastKeys && 3 * shared >= 2 * leaves.size())
            return &simulation;
    }
    return nullptr;
}

Opening openPage(const std::string& file) {
    const bool isAddress = game::isWebAddress(file);
    const std::string page = isAddress ? file : game::pageFileOf(file, {file});
    Opening opening{file, FileKind::Page, unusedSceneName(isAddress ? "game" : page)};
    opening.madeScene = "page: " + jsonQuoted(isAddress ? page : fileNameOf(page)) + "\n";
    const std::string saved = std::filesystem::path(page).replace_extension(".scene.yaml");
    if (!isAddress && saved != opening.sceneFile)
        opening.notices.push_back(
            {{file}, "this is opened with no scene", "open " + saved + " for its drives and checks"});
    return opening;
}

} // namespace

std::string unusedSceneName(const std::string& file) {
    const std::string stem = std::filesystem::path(file).replace_extension().string();
    std::string name = stem + ".scene.yaml";
    std::error_code ignored;
    for (int copy = 2; std::filesystem::exists(name, ignored); ++copy)
        name = stem + "-" + std::to_string(copy) + ".scene.yaml";
    return name;
}

Opening openLink() {
    return {.file = "Linked game", .sceneFile = unusedSceneName("game"), .madeScene = "page:\n"};
}

Opening openNewScene(const std::string& name) {
    return {.file = "New " + name,
            .sceneFile = unusedSceneName(name),
            .madeScene = "simulation: " + name + "\n" + std::string(findBuiltIn(name)->sceneBody())};
}

Opening openConstants(const std::string& file, std::optional<FileKind> as, const std::string& encoding) {
    Opening opening = openFile(file, as, encoding);
    return !as && opening.kind == FileKind::Log && extensionOf(file) == ".json"
               ? openFile(file, FileKind::Tuning, encoding)
               : opening;
}

Opening openFile(const std::string& file, std::optional<FileKind> as, const std::string& encoding) {
    Opening opening{.file = file, .sceneFile = file};
    opening.kind = as ? *as : kindOf(file, opening.notices, encoding);
    if (opening.kind == FileKind::Scene)
        return opening;
    if (opening.kind == FileKind::Page)
        return openPage(file);
    opening.sceneFile = unusedSceneName(file);
    if (opening.kind == FileKind::Recording) {
        opening.madeScene = sceneOverRecording(file);
        return opening;
    }
    const BuiltInSource* simulation = nullptr;
    if (opening.kind == FileKind::Road) {
        simulation = builtInThat(&Source::Traits::takesRoad);
    } else if (opening.kind == FileKind::Mesh) {
        simulation = builtInThat(&Source::Traits::takesMesh);
    } else if (opening.kind == FileKind::Capture) {
        simulation = builtInThat(&Source::Traits::takesCapture);
    } else if (opening.kind == FileKind::Tuning) {
        const YamlNode root = yamlIn(file, encoding);
        if (root.kind == YamlNode::Kind::Null)
            throw InputError({file, 1}, "there are no keys here; write `key: value` lines");
        if (isSourceCode(file) && root.children.empty())
            throw InputError({file, 1}, "there are no constants here; write one as `const GRAVITY = 9.81`");
        simulation = as ? nullptr : ownerOf(root);
        if (simulation)
            opening.notices.push_back({{file},
                                       "this file's keys match the built-in simulation " +
                                           inQuotes(simulation->name()) +
                                           ", so it opens with that simulation, and with its units and limits; to read "
                                           "it as a plain file of constants, add --as tuning"});
    }
    opening.madeScene = kindName(opening.kind) + ": " + jsonQuoted(fileNameOf(file)) + "\n";
    if (simulation)
        opening.madeScene =
            "simulation: " + simulation->name() + "\n" + opening.madeScene + std::string(simulation->sceneBody());
    return opening;
}

} // namespace shakedown
