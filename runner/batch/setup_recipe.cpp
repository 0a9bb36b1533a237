#include "runner/batch/setup_recipe.h"
#include "runner/batch/part.h"
#include "runner/load/loader.h"

namespace shakedown {

void fieldsOf(LocatedText& it, auto field) {
    field("text", it.text);
    field("place", it.location);
}
void fieldsOf(RolePattern& it, auto field) {
    field("role", it.role);
    field("text", it.text);
    field("place", it.location);
}
void fieldsOf(WorldOverrides& it, auto field) {
    field("scale", it.scale);
    field("route", it.route);
    field("crs", it.crs);
    for (const HeightMapSettings::Field& part : HeightMapSettings::fields)
        field(part.key, it.heightMap.*part.numbers);
    field("start", it.start);
    field("lap", it.lapFile);
    field("floor", it.floor);
    field("escapes", it.escapes);
    field("roles", it.roles);
}
void fieldsOf(Overrides& it, auto field) {
    field("preset", it.preset);
    field("assignments", it.assignments);
    field("seed", it.seed);
    field("seconds", it.seconds);
    field("up", it.up);
    field("moving", it.moving);
    field("encoding", it.encoding);
    field("drive", it.driveFile);
    field("world", it.world);
    field("align", it.compare.align);
    field("tolerances", it.compare.tolerances);
    field("channels", it.compare.channels);
}
void fieldsOf(Opening& it, auto field) {
    field("file", it.file);
    field("kind", it.kind);
    field("scene_file", it.sceneFile);
    field("made_scene", it.madeScene);
    field("recorded_preset", it.recordedPreset);
}

namespace {

template <class Value>
using Pairs = std::vector<std::pair<std::string, Value>>;

struct Recipe {
    Opening opening;
    Overrides overrides;
    Pairs<Value> logOptions;
    Pairs<std::string> texts;
    // These three may have been changed since the setup was loaded.
    Pairs<Value> values;
    std::vector<glm::dvec3> escapes;
    std::vector<LocatedText> compared;
    Pairs<std::string> fingerprint;
};

void fieldsOf(Recipe& it, auto field) {
    field("opening", it.opening);
    field("overrides", it.overrides);
    field("log_options", it.logOptions);
    field("texts", it.texts);
    field("values", it.values);
    field("escapes", it.escapes);
    field("compared", it.compared);
    field("fingerprint", it.fingerprint);
}

template <class Value>
Pairs<Value> pairsOf(const std::map<std::string, Value>& map) {
    return {map.begin(), map.end()};
}

} // namespace

nlohmann::json recipeOf(const Setup& setup) {
    Recipe recipe{.opening = setup.opening,
                  .overrides = setup.overrides,
                  .logOptions = pairsOf(setup.overrides.logOptions.values()),
                  .texts = pairsOf(*setup.tuningTexts),
                  .escapes = setup.scene.track.escapes,
                  .compared = setup.scene.compare.runs,
                  .fingerprint = pairsOf(localFingerprintOf(setup))};
    recipe.overrides.preset = setup.preset;
    recipe.texts.emplace_back(setup.opening.sceneFile, setup.sceneText);
    for (const Setting& setting : setup.tuning.settings())
        if (setting.layer == Setting::Layer::CommandLine)
            recipe.values.emplace_back(setting.about.key, setting.value);
    return fields::toJson(recipe);
}

Setup setupFrom(const nlohmann::json& json) {
    auto recipe = fields::fromJson<Recipe>(json);
    for (const auto& [key, value] : recipe.logOptions)
        recipe.overrides.logOptions.set(key, value);
    const std::map texts(recipe.texts.begin(), recipe.texts.end());
    Setup setup = Loader().load(recipe.opening, recipe.overrides,
                                [&](const std::string& file, const Encodings*) { return texts.at(file); });
    for (const auto& [key, value] : recipe.values)
        setup.tuning.assign({key, value, "", {}, setup.tuning.at(key).location}, Setting::Layer::CommandLine);
    setup.scene.track.escapes = recipe.escapes;
    setup.scene.compare.runs = recipe.compared;

    const Fingerprint original(recipe.fingerprint.begin(), recipe.fingerprint.end());
    if (const std::string what = parts::differenceOf(localFingerprintOf(setup), original); !what.empty())
        throw InputError({recipe.opening.file}, "its " + what + " changed after the job began; run it again");
    return setup;
}

std::string toCbor(const nlohmann::json& json) {
    std::string bytes;
    nlohmann::json::to_cbor(json, bytes);
    return bytes;
}

nlohmann::json fromCbor(std::string_view bytes) {
    return nlohmann::json::from_cbor(bytes);
}

} // namespace shakedown
