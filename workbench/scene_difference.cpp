#include "workbench/scene_difference.h"

#include "core/base/text.h"
#include "core/yaml/parse.h"

namespace shakedown {

namespace {

/// The tunables' values, and the scene's other values by their key paths.
std::map<std::string, std::string> valuesOf(const Setup& setup) {
    std::map<std::string, std::string> values;
    const YamlNode scene = parseYaml(setup.sceneText, setup.scene.file);
    for (const YamlLeaf& leaf : leavesOf(scene))
        if (!leaf.path.empty() && leaf.path.front() != "values")
            values[dotted(leaf.path)] = valueText(leaf.node->value().value_or(Value()));
    for (const Setting& setting : setup.tuning.settings())
        values[setting.about.key] = valueText(setting.value);
    return values;
}

} // namespace

std::string differenceText(const Setup& before, const Setup& after) {
    constexpr std::size_t mostListed = 5;
    constexpr std::size_t longest = 24; // Bytes. Longer values, such as formulas, are not spelt out.
    std::map<std::string, std::string> old = valuesOf(before);
    Texts changes;
    for (const auto& [key, value] : valuesOf(after)) {
        const auto was = old.extract(key);
        if (!was)
            changes.push_back(key + " added");
        else if (was.mapped() != value)
            changes.push_back(
                key + " " +
                (std::max(value.size(), was.mapped().size()) > longest ? "changed" : was.mapped() + " → " + value));
    }
    for (const auto& [key, value] : old)
        changes.push_back(key + " removed");
    if (const std::size_t count = changes.size(); count > mostListed) {
        changes.resize(mostListed);
        changes.push_back("and " + std::to_string(count - mostListed) + " more");
    }
    return (changes.empty() ? "" : ": ") + onOneLine(joined(changes, ", ")) + ".";
}

} // namespace shakedown
