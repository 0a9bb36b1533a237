#include "runner/write/playable_build.h"

#include "analysis/containment/track_drawing.h"
#include "analysis/terrain/floor_files.h"
#include "analysis/terrain/ground_drawing.h"
#include "analysis/track/track_simulation.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/mesh/glb_writer.h"
#include "core/mesh/gltf_packing.h"
#include "core/mesh/mesh_reader.h"
#include "core/play/drawing_stream.h"
#include "core/play/session.h"
#include "core/run/map.h"
#include "core/yaml/parse.h"
#include "core/yaml/patch.h"
#include "runner/evaluate/pipeline.h"
#include "runner/write/baking.h"
#include "runner/write/recording.h"
#include "runner/write/sealing.h"
#include "runner/write/web_page.h"

#include <nlohmann/json.hpp>
#include <set>

namespace shakedown {
namespace {

using nlohmann::json;

const play::SteppedSimulation* steppedSimulationOf(const Setup& setup) {
    return dynamic_cast<const play::SteppedSimulation*>(setup.simulation());
}

/// The setup as it is played: by a person, and on a track that is sealed.
Setup asPlayed(Setup setup) {
    if (!hasPlayableBuild(setup))
        throw InputError({setup.opening.file}, "only a built-in simulation, a track or a scan has a playable build; "
                                               "`run --out FILE.html` writes a replay of anything else");
    setup.scene.probe.clear();
    setup.scene.drive = {};
    if (setup.hasTrack())
        setup.tuning.assign({launches::replayKey, 0.0}, Setting::Layer::CommandLine);
    return setup.hasTrack() ? withSealing(std::move(setup)) : setup;
}

/// The scene of a saved play, with paths from the folder of the setup's scene. The page fills in the two capitals.
std::string savedSceneOf(const Setup& setup) {
    const std::string& file = setup.scene.file;
    const std::string text = setup.hasMap() ? sceneWithTrack(setup, file) : setup.sceneText;
    const Texts kept{"simulation", "road",  "route",    "mesh",       "up",          "scale", "start",
                     "heading",    "roles", "lap",      "places",     "capture",     "town",  "transform",
                     "crs",        "floor", "encoding", "height_map", "seal_against"};
    std::vector<Edit> edits;
    const YamlNode root = parseYaml(text, file);
    for (const YamlNode& entry : root.children)
        if (std::ranges::count(kept, entry.key) == 0)
            edits.push_back({{entry.key}, std::nullopt});
    const std::string bare = patchYaml(text, file, std::vector<Edit>{{{"simulation"}, setup.traits().name}});
    std::vector<Edit> added{{{"title"}, "A play of " + pageTitleOf(setup)},
                            {{"seed"}, static_cast<double>(setup.scene.seed)},
                            {{"rate"}, static_cast<double>(setup.scene.rate)}};
    if (setup.scene.road)
        added.push_back({{"road"}, relativeFrom(file, setup.scene.road->text)});
    for (const Setting& setting : setup.tuning.settings())
        if (setup.source->reads(setting.about.key) && !sameValue(setting.value, setting.about.defaultValue))
            added.push_back({{"values", setting.about.key}, setting.value});
    added.insert(added.end(), {{{"seconds"}, "SECONDS_PLAYED"}, {{"inputs"}, "INPUTS_PLAYED"}});
    Texts lines = split(patchYaml(bare, file, edits), '\n');
    std::erase_if(lines, [](const std::string& line) { return trimmed(line).empty() || line.starts_with('#'); });
    return patchYaml(joined(lines, "\n") + "\n", file, added);
}

/// The track's textures, as far as they fit.
play::DrawingStream::Pictures picturesOf(const Setup& setup) {
    play::DrawingStream::Pictures pictures;
    if (!setup.mesh)
        return pictures;
    std::size_t room = limits::pagePictureBytes;
    for (const std::shared_ptr<const Texture>& texture : setup.mesh->texturing.textures) {
        std::string bytes = texture->bytes;
        if (!texture->file.empty() && attempt([&] { bytes = readBytes(texture->file, room); }))
            continue;
        if (bytes.size() <= room && !imageTypeOf(bytes).empty()) {
            room -= bytes.size();
            pictures[texture.get()] = std::move(bytes);
        }
    }
    return pictures;
}

std::string digestOfPlayed(const Setup& played) {
    Hash hash;
    hash.add(pageTitleOf(played));
    hash.add(play::startBytesOf(played.request(), *played.simulation()));
    Setup undriven = played;
    undriven.scene.driveFile.reset();
    for (const std::string& file : undriven.inputFiles())
        hash.add(digestOfFile(file));
    std::set<std::string> pictures;
    for (auto& [texture, bytes] : picturesOf(played))
        pictures.insert(std::move(bytes));
    for (const std::string& picture : pictures)
        hash.add(picture);
    std::string scene = played.hasMap() ? savedSceneOf(played) : ""; // It has the start, the roles and the lap.
    std::erase(scene, '\r');
    hash.add(scene);
    return hash.text();
}

json inputsOf(const Simulation& simulation) {
    json inputs = json::array();
    for (const InputInfo& input : simulation.inputs())
        inputs.push_back({{"name", input.name},
                          {"raisingKeys", input.raisingKeys},
                          {"loweringKeys", input.loweringKeys},
                          {"pointer", std::array{"", "button", "x", "y"}.at(static_cast<std::size_t>(input.pointer))},
                          {"least", input.least},
                          {"most", input.most}});
    return inputs;
}

/// The matrix, column by column, of a function that turns, scales and shifts points.
json matrixOf(const std::function<glm::dvec3(const glm::dvec3&)>& turn, const glm::dvec3& origin) {
    json numbers = json::array();
    for (const glm::dvec4& column : {glm::dvec4(turn({1, 0, 0}), 0), glm::dvec4(turn({0, 1, 0}), 0),
                                     glm::dvec4(turn({0, 0, 1}), 0), glm::dvec4(-origin, 1)})
        numbers.insert(numbers.end(), {column.x, column.y, column.z, column.w});
    return numbers;
}

json routeOn(const Map& map) {
    json points = json::array();
    if (const auto lap = std::ranges::find(map.lines, "Lap", &Map::Lines::layer); lap != map.lines.end())
        for (const auto& [from, to] : lap->segments) {
            if (points.empty())
                points.push_back({from.x, from.y, from.z});
            points.push_back({to.x, to.y, to.z});
        }
    return points;
}

/// Adds the files that `audit --seal` writes. The page has no decoders, so a compressed track is written out plain.
void addTrack(const Run& run, const Space& space, WebPage& page, json& about) {
    for (const Artefact& artefact : run.artefacts)
        page.files[artefact.ending == ".glb" ? "collision" : "net"] = *artefact.bytes;
    std::string& glb = page.files["collision"];
    if (glb.find("extensionsRequired") != std::string::npos)
        glb = glbOf(*placeMesh(readMesh(glb, "the sealed track"), space.up, space.scale, space.origin));
    about["fileToWorld"] =
        matrixOf([&](const glm::dvec3& at) { return space.upright(at); }, space.upright(space.origin));
}

/// Adds the file that `bake --out` writes as a GLB, which is already Y up and in metres.
void addFloor(const Setup& setup, const Space& space, WebPage& page, json& about) {
    page.files["collision"] = terrain::groundGlbOf(*placeSimulationOf(setup).floors(setup.request()).bake);
    about["fileToWorld"] = matrixOf(std::identity(), space.upright(space.origin));
}

void addCarGame(Setup setup, WebPage& page, json& about) {
    setup.scene.seconds = 0;
    if (setup.hasPlaces()) { // Only the place that is shown need be baked.
        setup.scene.places = {setup.shownPlace()};
        setup.tuning.assign({places::shownPlaceKey, 1.0}, Setting::Layer::CommandLine);
    }
    const std::shared_ptr<const Run> run = simulate(setup, true);
    if (run->refusal || !run->hasFrames())
        throw InputError(run->refusal.value_or(Diagnostic{{setup.opening.file}, "the car's `start` is off the scan"}));
    const Map& map = *run->maps.back();
    const Space& space = map.backdrop->space;
    setup.hasTrack() ? addTrack(*run, space, page, about) : addFloor(setup, space, page, about);
    about["route"] = routeOn(map);
    for (const Setting& setting : setup.tuning.settings())
        if (const std::string& key = setting.about.key; key.starts_with("car."))
            about["car"][key.substr(4)] = std::get<double>(setting.value);

    Drawing car = run->animator->drawingAt(*run, 0, false);
    Drawing scenery = play::sceneryIn(run->animator->drawingAt(*run, 0, true), car);
    if (setup.hasPlaces()) { // The editor hides the floor until it has loaded, and paints its faults.
        terrain::Floors floors = placeSimulationOf(setup).floors(setup.request());
        std::erase_if(scenery.shapes,
                      [](const Shape& it) { return it.layer == "Floor" || it.finish == Shape::Finish::Paint; });
        floors.used = terrain::groundFloor(floors.bake);
        scenery.shapes.push_back(terrain::floorShapesOf(floors, map).front());
    } else { // As drawn, since the seal is unseen, and only a glTF's textures are in the sealed file.
        scenery.shapes = containment::trackShapesOf(*run->maps.front());
    }
    scenery.optionalLayers.emplace_back("Seal");
    page.addScenery(scenery, picturesOf(setup));
    car.labels.clear();
    car.overview.reset();
    page.files["car"] = play::DrawingStream().encode(car);
    page.script = "drive";
}

} // namespace

bool isWebPage(const std::string& file) {
    return extensionOf(file) == ".html";
}

bool hasPlayableBuild(const Setup& setup) {
    return steppedSimulationOf(setup) || (setup.hasMap() && setup.simulation() && !setup.traits().isUserCode);
}

std::string playableBuildOf(const Setup& setup) {
    const Setup played = asPlayed(setup);
    WebPage page{.script = "simulation", .title = pageTitleOf(played), .fingerprint = digestOfPlayed(played)};
    json about{
        {"rate", played.scene.rate}, {"inputs", inputsOf(*played.simulation())}, {"scene", savedSceneOf(played)}};
    if (const play::SteppedSimulation* simulation = steppedSimulationOf(played)) {
        page.files["program"] = playFile(played.traits().name + ".wasm");
        page.files["start"] = play::startBytesOf(played.request(), *simulation);
        about["goal"] = simulation->makeGame(played.request())->goal();
    } else {
        addCarGame(played, page, about);
    }
    page.describe(about);
    return page.html();
}

std::string playableFingerprintOf(const Setup& setup) {
    return digestOfPlayed(asPlayed(setup));
}

} // namespace shakedown
