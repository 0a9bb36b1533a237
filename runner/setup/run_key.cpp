#include "runner/setup/run_key.h"

#include "analysis/containment/rules.h"
#include "analysis/launches/rules.h"
#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/yaml/parse.h"

namespace shakedown {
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
    if (!scene.driveName.empty())
        hash.add(scene.driveName);
    hash.addWord(scene.seed);
    hash.add(valueText(scene.moving.names));
    hash.add(scene.compare.align ? scene.compare.align->text : "");
    for (const auto& [key, value] : scene.logOptions.values())
        hash.add(key + "=" + valueText(value));
    for (const RolePattern& pattern : scene.track.roles)
        hash.add(roleNames().at(static_cast<std::size_t>(pattern.role)) + "=" + pattern.text);
    addPoints(hash, scene.track.start ? std::vector{*scene.track.start} : std::vector<glm::dvec3>());
    addPoints(hash, scene.track.escapes);
    for (const SiteSettings& place : scene.places)
        hash.add(place.floorPlane.value_or(unbounded));
}

struct SceneDigests {
    std::string scene;
    std::string presets;
};

SceneDigests sceneDigestsOf(const Setup& setup) {
    // Keys that do not change a run, and keys that are covered elsewhere: files by content, and values in the tuning.
    static const Texts skipped{"title",          "note",    "plots",   "views",   "bookmarks", "export",
                               "export_on_save", "sweeps",  "fits",    "values",  "tuning",    "road",
                               "mesh",           "capture", "presets", "starred", "sliders"};
    Hash scene;
    Hash presets;
    for (const YamlNode root = parseYaml(setup.sceneText, setup.scene.file); const YamlNode& entry : root.children)
        if (entry.key == "presets" || std::ranges::count(skipped, entry.key) == 0)
            addNode(entry.key == "presets" ? presets : scene, entry);
    addOverridable(scene, setup.scene);
    scene.add(setup.scene.probe.empty() ? "" : setup.probePreset());
    return {scene.text(), presets.text()};
}

std::string comparedStampsOf(const Setup& setup) {
    std::string stamps;
    for (const LocatedText& run : setup.scene.compare.runs)
        stamps += run.text + stampOf(run.text);
    return stamps;
}

Fingerprint fingerprintWith(const Setup& setup, const std::string& files) {
    std::map<std::string, std::string> values;
    for (const Setting& setting : setup.tuning.settings())
        if (!setting.isInline || setting.layer != Setting::Layer::TuningFile) // The files' digests cover the rest.
            values[setting.about.key] = valueText(setting.value);
    Hash tuning;
    for (const auto& [key, text] : values)
        tuning.add(joined({key, text}, "="));
    Hash filesHash;
    filesHash.add(files);
    const SceneDigests digests = sceneDigestsOf(setup);
    return {{"version of Shakedown", SHAKEDOWN_VERSION},
            {"scene", digests.scene},
            {"presets", digests.presets},
            {"tuning", tuning.text()},
            {"input files", filesHash.text()}};
}

/// Whether a tunable can change how a launch ends.
bool affectsLaunches(const std::string& key, bool isSealed) {
    return key != containment::sealKey && !key.starts_with(launches::replayKey) &&
           (isSealed || !key.starts_with("seal.")) && (!key.starts_with("driver.") || key == "driver.reverse");
}

} // namespace

RunKey::RunKey(const Setup& setup, Scope scope) {
    const Scene& scene = setup.scene;
    Hash source;
    addNode(source, scene.sourceKeys);
    source.add(setup.traits().name + (setup.traits().isLive ? " live " : " ") + setup.source->programStamp());
    m_inputs = {source.text(), setup.road, setup.request().track, scene.places, scene.seed, scene.rate};
    if (scope < SealedTrack)
        m_inputs.track.escapes.clear();
    if (scope >= Frames) {
        m_inputs.seconds = scene.seconds;
        m_inputs.drive = scene.drive;
    }

    if (scope == Verdict) { // Files are told apart by their stamps, so that the keys of two loaders can be compared.
        m_inputs.road.reset();
        m_inputs.track.mesh.reset();
        m_inputs.stamps = setup.inputStamps + comparedStampsOf(setup);
    }

    // A probe's formulas may name anything in the scene or the tuning, so then its frames depend on all of it.
    const bool hasFormulas = scope == Verdict || (scope == Frames && !scene.probe.empty());
    if (hasFormulas) {
        const SceneDigests digests = sceneDigestsOf(setup);
        m_inputs.formulas = digests.scene;
        m_presets = digests.presets;
    }
    for (const Setting& setting : setup.tuning.settings())
        if (const std::string& key = setting.about.key;
            hasFormulas ||
            (setup.source->reads(key) && (scope == Frames || affectsLaunches(key, scope == SealedTrack))))
            m_values[key] = setting.value;
}

bool RunKey::isAlike(const RunKey& other, const Texts& keys) const {
    const auto agree = [&](const auto& a, const auto& b) {
        return a.first == b.first && (sameValue(a.second, b.second) || std::ranges::count(keys, a.first) > 0);
    };
    return m_inputs == other.m_inputs && (m_presets == other.m_presets || std::ranges::count(keys, "preset") == 0) &&
           std::ranges::equal(m_values, other.m_values, agree);
}

Fingerprint fingerprintOf(const Setup& setup) {
    Texts files = setup.inputFiles();
    std::ranges::transform(setup.scene.compare.runs, std::back_inserter(files), &LocatedText::text);
    Texts digests;
    std::ranges::transform(files, std::back_inserter(digests), digestOfFile);
    std::ranges::sort(digests);
    return fingerprintWith(setup, joined(digests, ""));
}

Fingerprint localFingerprintOf(const Setup& setup) {
    return fingerprintWith(setup, setup.inputStamps + comparedStampsOf(setup));
}

} // namespace shakedown
