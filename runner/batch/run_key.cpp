#include "runner/batch/run_key.h"

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/yaml/parse.h"

namespace shakedown::parts {
namespace {

void addNode(Hash& hash, const YamlNode& node) {
    hash.add(node.key);
    hash.add(node.text);
    hash.addWord(node.children.size());
    for (const YamlNode& child : node.children)
        if (child.key != "why" && child.key != "remedy")
            addNode(hash, child);
}

void addPoints(Hash& hash, const std::vector<glm::dvec3>& points) {
    hash.add(valueText(listOf(points).value_or(Value())));
}

/// Hashes the scene settings that a command-line flag may have overridden.
void addOverridable(Hash& hash, const Scene& scene) {
    for (const double number :
         {scene.seconds, 1.0 * scene.rate, 1.0 * static_cast<int>(scene.up), scene.track.scale.value_or(1)})
        hash.add(number);
    const std::string crs = scene.places.empty() ? "" : scene.places.front().placing.crs;
    if (const std::string reading = scene.encodings.forAll + scene.route + crs + scene.track.heightMap.text();
        !reading.empty())
        hash.add(reading);
    hash.addWord(scene.seed);
    hash.add(valueText(scene.moving.names));
    hash.add(scene.compare.align ? scene.compare.align->text : "");
    for (const auto& [key, value] : scene.reading.values())
        hash.add(key + "=" + valueText(value));
    for (const RolePattern& pattern : scene.track.roles)
        hash.add(roleNames().at(static_cast<std::size_t>(pattern.role)) + "=" + pattern.text);
    addPoints(hash, scene.track.start ? std::vector{*scene.track.start} : std::vector<glm::dvec3>());
    addPoints(hash, scene.track.escapes);
    for (const SiteSettings& place : scene.places)
        hash.add(place.floorPlane.value_or(unbounded));
}

} // namespace

RunKey::RunKey(const Setup& setup) : m_files(setup.inputFiles()) {
    // Keys that do not change a run, and keys that are hashed elsewhere: files by content, and values in the tuning.
    static const Texts skipped{"title", "note",   "plots",  "views", "bookmarks", "export",  "export_on_save", "sweeps",
                               "fits",  "values", "tuning", "road",  "mesh",      "capture", "presets"};
    Hash scene;
    Hash presets;
    for (const YamlNode root = parseYaml(setup.sceneText, setup.scene.file); const YamlNode& entry : root.children)
        if (entry.key == "presets" || std::ranges::count(skipped, entry.key) == 0)
            addNode(entry.key == "presets" ? presets : scene, entry);
    addOverridable(scene, setup.scene);
    scene.add(setup.scene.probe.empty() ? "" : setup.probePreset());
    m_scene = scene.text();
    m_presets = presets.text();

    for (const Setting& setting : setup.tuning.settings())
        m_values[setting.about.key] = setting.value;
    std::ranges::transform(setup.scene.compare.runs, std::back_inserter(m_files), &LocatedText::text);
    for (const std::string& file : m_files)
        m_stamps += file + stampOf(file);
}

bool RunKey::isAlike(const RunKey& other, const Texts& keys) const {
    const auto agree = [&](const auto& a, const auto& b) {
        return a.first == b.first && (sameValue(a.second, b.second) || std::ranges::count(keys, a.first) > 0);
    };
    return m_scene == other.m_scene && m_stamps == other.m_stamps &&
           (m_presets == other.m_presets || std::ranges::count(keys, "preset") == 0) &&
           std::ranges::equal(m_values, other.m_values, agree);
}

Fingerprint RunKey::fingerprint() const {
    Hash tuning;
    for (const auto& [key, value] : m_values)
        tuning.add(key + "=" + valueText(value));
    Texts digests;
    std::ranges::transform(m_files, std::back_inserter(digests), digestOfFile);
    std::ranges::sort(digests);
    Hash files;
    files.add(joined(digests, ""));
    return {{"version of Shakedown", SHAKEDOWN_VERSION},
            {"scene", m_scene},
            {"presets", m_presets},
            {"tuning", tuning.text()},
            {"input files", files.text()}};
}

} // namespace shakedown::parts
