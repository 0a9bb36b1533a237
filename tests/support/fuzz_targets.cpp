#include "tests/support/fuzz_targets.h"

#include "core/base/encoding.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/capture/capture_reader.h"
#include "core/code/constants.h"
#include "core/mesh/mesh_reader.h"
#include "core/mesh/triangle_mesh.h"
#include "runner/evaluate/pipeline.h"
#include "runner/load/loader.h"
#include "runner/load/open_file.h"
#include "runner/protocol/run_builder.h"

#include <QTemporaryDir>

#include "runner/load/source_choice.h"
#include <fstream>

namespace shakedown::testing {
namespace {

std::string asFile(const std::string& name, std::string_view bytes) {
    static const QTemporaryDir folder;
    std::string file = folder.filePath(QString::fromStdString(name)).toStdString();
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

void fuzzLog(std::string_view bytes) {
    const std::string file = asFile("a.log", bytes);
    std::ignore = attempt([&] { readRoad(bytes, bytes.starts_with('<') ? "a.gpx" : "a.csv", {}); });
    std::ignore = attempt([&] { openFile(file); });
    runOnce(Loader().load(openFile(file, FileKind::Log)));
}

void fuzzMesh(std::string_view bytes) {
    const bool isStl = bytes.starts_with("solid") || bytes.starts_with('\0');
    const std::string name = bytes.starts_with("glTF") || bytes.starts_with('{') ? "a.gltf"
                             : bytes.starts_with("ply")                          ? "a.ply"
                                                                                 : (isStl ? "a.stl" : "a.obj");
    placeMesh(readMesh(bytes, asFile(name, "")), UpAxis::Guess, 1);
}

void fuzzCapture(std::string_view bytes) {
    if (bytes.starts_with("ply") && bytes.find("face") != std::string_view::npos)
        return; // A mesh, whose faces would be given millions of points.
    const std::string name = bytes.starts_with("LASF")  ? "a.las"
                             : bytes.starts_with("ply") ? "a.ply"
                                                        : (bytes.starts_with('\0') ? "a.splat" : "a.xyz");
    readCapture(asFile(name, bytes), {});
}

/// Changes one value, which the bytes choose. What is accepted must read back as given.
void fuzzPatch(std::string_view bytes, const std::string& file) {
    const auto original = parseConstants(decodeText(std::string(bytes), file), file);
    const std::vector<YamlLeaf> leaves = leavesOf(original->root);
    if (leaves.empty())
        return;
    Hash hash;
    hash.add(bytes);
    const std::uint64_t choice = hash.value() >> 16U;
    const std::array<std::optional<Value>, 7> values{
        -1.5e-7, 3.0, true, std::string("a: 'b' #\"\\${c}`\n"), Numbers{1, 2.5}, Texts{"no", "x, y"}, std::nullopt};
    Edit edit{leaves[choice % leaves.size()].path, values.at(choice / 1000 % values.size())};
    if (choice % 11 == 0)
        edit.path.emplace_back("new key");
    const auto patched = patchConstants(original, file, std::span(&edit, 1));
    requireValidPatch(*patched, file);
    if (const YamlNode* node = patched->root.find(edit.path);
        edit.value && !(node && sameValue(node->value(), edit.value)))
        throw std::logic_error("the patched value does not read back");
}

void fuzzYaml(std::string_view bytes) {
    const std::string text = decodeText(std::string(bytes), "a.yaml");
    std::vector<Diagnostic> notices;
    std::ignore = attempt([&] { readSetup(std::string(text), "a.yaml"); });
    std::ignore = attempt([&] { readTuning(text, "a.yaml", {}, {}, notices); });
    fuzzPatch(bytes, "a.yaml");
}

void fuzzFormula(std::string_view bytes) {
    static const Setup base = Loader().load(
        openFile(asFile("hill.yaml", "simulation: hill\nseconds: 2\nrate: 30\nvalues: {road.length: 500}")));
    static const std::shared_ptr<const Run> run = simulate(base, false);
    Setup setup = base;
    const std::string formula = decodeText(std::string(bytes), "a.yaml");
    for (const auto kind : {Definition::Kind::Channel, Definition::Kind::Metric, Definition::Kind::Check})
        setup.scene.definitions.push_back({kind, sectionOf(kind), formula});
    for (const FormulaProblem& problem : evaluate(std::make_shared<const Setup>(std::move(setup)), run).problems)
        std::ignore = problem.diagnostic();
}

void fuzzProtocol(std::string_view bytes) {
    static const auto setup = std::make_shared<const Setup>(Loader().load(openLink()));
    game::RunBuilder builder({"a game"});
    while (!bytes.empty()) {
        const bool isPacked = builder.awaitedBytes() > 0;
        const std::size_t size = isPacked ? builder.awaitedBytes() : std::min(bytes.find('\n'), bytes.size());
        if (size > bytes.size())
            break;
        isPacked ? builder.takePacked(bytes.substr(0, size)) : builder.take(bytes.substr(0, size));
        bytes.remove_prefix(std::min(size + (isPacked ? 0 : 1), bytes.size()));
    }
    const Outcome outcome = evaluate(setup, std::make_shared<const Run>(builder.snapshot()));
    if (outcome.animator)
        std::ignore = outcome.animator->drawingAt(*outcome.simulated, outcome.run.end(), true);
}

} // namespace

const std::map<std::string, std::function<void(std::string_view)>>& fuzzTargets() {
    const auto refusing = [](const std::function<void(std::string_view)>& read) {
        return [read](std::string_view bytes) { std::ignore = attempt([&] { read(bytes); }); };
    };
    static const std::map<std::string, std::function<void(std::string_view)>> targets{
        {"log", refusing(fuzzLog)},
        {"mesh", refusing(fuzzMesh)},
        {"capture", refusing(fuzzCapture)},
        {"yaml", refusing(fuzzYaml)},
        {"source", refusing([](std::string_view bytes) { fuzzPatch(bytes, "a.ts"); })},
        {"formula", refusing(fuzzFormula)},
        {"protocol", refusing(fuzzProtocol)}};
    return targets;
}

} // namespace shakedown::testing
