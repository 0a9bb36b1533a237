#include "runner/opening.h"

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/scene.h"
#include "core/yaml/parse.h"
#include "runner/registry.h"

#include <filesystem>

namespace shakedown {
namespace {

bool hasExtension(const std::string& file, const Texts& extensions) {
    return std::ranges::count(extensions, extensionOf(file)) > 0;
}

YamlNode yamlIn(const std::string& file) {
    return parseYaml(decodeText(readBytes(file, limits::yamlBytes), file).text, file);
}

FileKind kindOfYaml(const YamlNode& root) {
    const YamlNode* simulation = root.child("simulation");
    return looksLikeScene(root) || (simulation && findSimulation(simulation->text)) ? FileKind::Scene
                                                                                    : FileKind::Tuning;
}

FileKind kindOf(const std::string& file) {
    if (hasExtension(file, {".gpx", ".csv", ".tsv"}))
        return FileKind::Road;
    if (hasExtension(file, {".yaml", ".yml", ".json"}))
        return kindOfYaml(yamlIn(file));
    const std::string bytes = readBytes(file, limits::roadBytes);
    YamlNode root;
    if (!attempt([&] { root = yamlIn(file); }) && root.isCollection())
        return kindOfYaml(root);
    if (!attempt([&] { readRoad(bytes, file, UpAxis::Guess); }))
        return FileKind::Road;
    throw InputError(
        {file, 1}, "this is not a scene, a YAML tuning file or a road; give --as scene, tuning or road to see why not");
}

/// The simulation whose tuning file this plainly is: it describes most of the keys, and more than a chance few.
const Simulation* ownerOf(const YamlNode& root) {
    constexpr std::size_t leastKeys = 5;
    const std::vector<YamlLeaf> leaves = leavesOf(root);
    for (const Simulation& simulation : builtInSimulations()) {
        const Tuning described(simulation.tunables);
        const std::size_t shared = std::ranges::count_if(
            leaves, [&](const YamlLeaf& leaf) { return described.find(dotted(leaf.path)) != nullptr; });
        if (shared >= leastKeys && 3 * shared >= 2 * leaves.size())
            return &simulation;
    }
    return nullptr;
}

std::string unusedSceneName(const std::string& file) {
    const std::string stem = std::filesystem::path(file).replace_extension().string();
    std::string name = stem + ".scene.yaml";
    std::error_code ignored;
    for (int copy = 2; std::filesystem::exists(name, ignored); ++copy)
        name = stem + "-" + std::to_string(copy) + ".scene.yaml";
    return name;
}

} // namespace

std::string kindName(FileKind kind) {
    return std::array{"scene", "tuning", "road"}.at(static_cast<std::size_t>(kind));
}

Opening openFile(const std::string& file, std::optional<FileKind> as) {
    Opening opening{file, as ? *as : kindOf(file), file};
    if (opening.kind == FileKind::Scene)
        return opening;
    const Simulation* simulation = nullptr;
    if (opening.kind == FileKind::Road) {
        simulation = &*std::ranges::find(builtInSimulations(), true, &Simulation::takesRoad);
    } else {
        const YamlNode root = yamlIn(file);
        if (root.kind == YamlNode::Kind::Null)
            throw InputError({file, 1}, "there are no keys here; write `key: value` lines");
        simulation = as ? nullptr : ownerOf(root);
        if (simulation)
            opening.notices.push_back({{file},
                                       "its keys are those of the simulation " + inQuotes(simulation->name) +
                                           ", whose descriptions apply; --as tuning reads it without them"});
    }
    opening.sceneFile = unusedSceneName(file);
    opening.madeScene = kindName(opening.kind) + ": " + jsonQuoted(fileNameOf(file)) + "\n";
    if (simulation)
        opening.madeScene =
            "simulation: " + simulation->name + "\n" + opening.madeScene + std::string(simulation->defaultSceneBody);
    return opening;
}

} // namespace shakedown
