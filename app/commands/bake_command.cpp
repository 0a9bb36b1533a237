#include "app/commands/command.h"
#include "app/commands/json.h"
#include "app/commands/mesh_inspection.h"
#include "app/commands/terminal.h"
#include "app/window/application.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "panels/common/pictures.h"
#include "panels/common/theme.h"
#include "panels/map/map_picture.h"
#include "runner/write/baking.h"

namespace shakedown {

namespace {

struct Probed {
    glm::dvec2 at{};
    double ground = missing;
    double top = missing;
    bool guessed = false;
};

glm::dvec2 probePointIn(const std::string& text) {
    const Texts parts = split(text, ',');
    const auto a = parseNumber(trimmed(parts.front()));
    const auto b = parseNumber(trimmed(parts.back()));
    if (parts.size() != 2 || !a || !b)
        throw InputError({"--probe"},
                         inQuotes(text) +
                             " is not A,B: two horizontal coordinates, in the capture's own coordinate system");
    return {*a, *b};
}

Probed probe(const std::shared_ptr<const terrain::Bake>& bake, glm::dvec2 at) {
    const Space& space = bake->capture->space;
    const glm::vec3 point = space.fromFile(space.pointAt(at));
    const terrain::BakedNode& node = bake->near(onPlan(point));
    const float ground = terrain::groundFloor(bake)->heightAt(point);
    const auto inFile = [&](float y) {
        return std::isnan(y) ? missing : snapped(space.heightInFile(y), niceCeiling(1e-4 / space.scale));
    };
    return {at, inFile(std::isnan(ground) ? node.ground : ground), inFile(node.top), node.exists() && node.isGuessed()};
}

/// The `--out` targets, without duplicates. Two names for the same height field's files count as one target.
Texts floorTargetsOf(const Arguments& arguments) {
    Texts targets;
    for (const std::string& target : arguments.targets)
        if (std::ranges::count(targets, floorFilesFor(target), floorFilesFor) == 0)
            targets.push_back(target);
    return targets;
}

/// Loads the file, and checks the outputs. Without `--as`, any file that is not YAML is read as a capture.
Setup loadForBake(Arguments arguments) {
    const std::string& file = arguments.files.front();
    if (!arguments.as && extensionOf(file) != ".yaml" && extensionOf(file) != ".yml")
        arguments.as = FileKind::Capture;
    Setup setup = loadForCommand(file, arguments);
    std::ignore = placeSimulationOf(setup);
    Texts outputs{arguments.labels, arguments.map};
    for (const std::string& target : floorTargetsOf(arguments))
        std::ranges::copy(floorFilesFor(target), std::back_inserter(outputs));
    if (!arguments.map.empty() && extensionOf(arguments.map) != ".png")
        throw InputError({arguments.map}, "a map is a PNG; end the name in .png");
    writeRulesFor(setup, arguments).require(outputs);
    return setup;
}

Json bakeJson(const terrain::Floors& floors, const std::vector<Probed>& probes,
              const std::vector<WrittenFloor>& written) {
    const terrain::Bake& bake = *floors.bake;
    Json json = captureJson(*bake.capture);
    json.update({{"ground_points", std::ranges::count(bake.isGround, 1)},
                 {"cell", snapped(bake.cell, 1e-6)},
                 {"area", static_cast<double>(bake.nodeCount) * bake.cell * bake.cell},
                 {"guessed_share", static_cast<double>(bake.guessedCount) / static_cast<double>(bake.nodeCount)},
                 {"backstop", bake.capture->space.heightInFile(floors.backstop)},
                 {"probes", Json::array()},
                 {"written", Json::array()}});
    for (const Probed& each : probes)
        json["probes"].push_back({{"at", {each.at.x, each.at.y}},
                                  {"ground", jsonOf(each.ground)},
                                  {"top", jsonOf(each.top)},
                                  {"guessed", each.guessed}});
    for (const auto& [file, agreement] : written)
        json["written"].push_back({{"file", file},
                                   {"from_bake", jsonOf(agreement.worstFromBake)},
                                   {"from_capture", jsonOf(agreement.medianFromCapture)}});
    return json;
}

std::string bakeText(const terrain::Floors& floors, const std::vector<Probed>& probes,
                     const std::vector<WrittenFloor>& written) {
    const terrain::Bake& bake = *floors.bake;
    const auto share = [](std::size_t part, std::size_t whole) {
        return fixedText(100.0 * static_cast<double>(part) / static_cast<double>(whole), 1) + "%";
    };
    std::string text =
        bake.capture->file + "\n" + captureText(*bake.capture) + "\nFloor\n" +
        alignedRows({{"ground points", share(std::ranges::count(bake.isGround, 1), bake.isGround.size())},
                     {"area", fixedText(static_cast<double>(bake.nodeCount) * bake.cell * bake.cell, 0) +
                                  " m², in cells of " + roundedText(bake.cell) + " m"},
                     {"guessed", share(bake.guessedCount, bake.nodeCount)},
                     {"backstop", fixedText(bake.capture->space.heightInFile(floors.backstop), 2)}});
    std::vector<Texts> rows{{"at", "ground", "top"}};
    for (const Probed& each : probes)
        rows.push_back({exactText(each.at.x) + ", " + exactText(each.at.y),
                        fixedText(each.ground, 3) + (each.guessed ? " (guessed)" : ""), fixedText(each.top, 3)});
    text += probes.empty() ? "" : "\nProbes\n" + alignedRows(rows);
    for (const WrittenFloor& floor : written)
        text += "\nWrote " + floor.file + ". " + floor.text();
    return text;
}

ExitCode bakeFloor(const Arguments& arguments) {
    std::vector<glm::dvec2> points;
    std::ranges::transform(arguments.probes, std::back_inserter(points), probePointIn);
    const Setup setup = loadForBake(arguments);
    const terrain::Floors floors = placeSimulationOf(setup).floors(setup.request());
    printNotices(floors.bake->capture->notices);
    std::vector<Probed> probes;
    std::ranges::transform(points, std::back_inserter(probes), [&](glm::dvec2 at) { return probe(floors.bake, at); });
    OutputFiles files(writeRulesFor(setup, arguments));
    std::vector<WrittenFloor> written;
    for (const std::string& target : floorTargetsOf(arguments))
        std::ranges::copy(addFloor(floors, target, files), std::back_inserter(written));
    if (!arguments.labels.empty())
        files.add(arguments.labels, labelsOf(*floors.bake));
    if (!arguments.map.empty()) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        const Application application;
        applyTheme(darkTheme());
        const Map map = groundMapOf(floors, std::get<double>(setup.tuning.at("gap.limit").value));
        files.add(arguments.map, pngOf(layerSheetOf(map)));
    }
    files.commit();
    Json json{{"file", setup.opening.file}};
    json.update(bakeJson(floors, probes, written));
    arguments.json ? printJson(json) : say(bakeText(floors, probes, written));
    return Done;
}

} // namespace

Command bakeCommand() {
    using enum Command::Flag;
    return {"bake",
            "Bake a drivable floor from a scan, and export it",
            "shakedown bake town.las --out floor.json --out floor.glb --probe 576720,5188156",
            {OneFile, FileOptions, Overrides, Baking, Force, Json},
            bakeFloor};
}

} // namespace shakedown
