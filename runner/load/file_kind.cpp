#include "runner/load/file_kind.h"

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/capture/capture_reader.h"
#include "core/code/constants.h"
#include "core/log/delimited_layout.h"
#include "core/log/json_table.h"
#include "core/log/log_start.h"
#include "core/mesh/mesh_reader.h"
#include "core/recording/recording_reader.h"
#include "core/road/road_formats.h"
#include "core/scene/scene.h"
#include "core/yaml/json.h"
#include "runner/sources/browser/page_outline.h"
#include "runner/sources/registry.h"

namespace shakedown {
namespace {

bool hasExtension(const std::string& file, const Texts& extensions) {
    return std::ranges::count(extensions, extensionOf(file)) > 0;
}

/// Whether an entry names something to run or tune, as a scene's would. `key` is its key with any typo corrected.
bool namesSceneContent(const std::string& key, const YamlNode& entry) {
    if (const auto kind = std::ranges::find(sourceKinds(), key, &SourceKind::key); kind != sourceKinds().end())
        return kind->isPlausible ? kind->isPlausible(entry) : entry.key == key;
    if (looksLikePath(entry))
        return std::ranges::count(Texts{"tuning", "road", "mesh", "capture"}, key) > 0;
    if (entry.key == "places")
        return std::ranges::any_of(entry.children,
                                   [](const YamlNode& place) { return place.child("capture") || place.child("town"); });
    if (entry.key == "tuning")
        return entry.kind == YamlNode::Kind::List && !entry.children.empty() &&
               !extensionOf(entry.children[0].text).empty() && !parseNumber(entry.children[0].text);
    return entry.key == "checks" && entry.kind == YamlNode::Kind::Map;
}

/// Whether `root` is a scene rather than a tuning file that happens to share a key with one.
bool looksLikeScene(const YamlNode& root, const std::string& file) {
    if (root.kind != YamlNode::Kind::Map)
        return false;
    Texts keys = sourceKeys();
    std::ranges::copy(commonSceneKeys(), std::back_inserter(keys));
    std::size_t sceneLike = 0;
    bool namesContent = false;
    for (const YamlNode& entry : root.children) {
        // Near misses count, so that a scene with a typo is reported and not opened as a tuning file.
        const Spelling nearest = nearestSpelling(entry.key, keys);
        if (nearest.slips >
            (entry.key.size() > 5 ? 2U : (std::ranges::is_permutation(entry.key, nearest.word) ? 1U : 0U)))
            continue;
        ++sceneLike;
        namesContent |= namesSceneContent(nearest.word, entry);
    }
    std::error_code ignored;
    if (const YamlNode* page = root.child("page")) // A folder's name need not look like a path.
        namesContent |= !page->text.empty() && std::filesystem::is_directory(resolvedFrom(file, page->text), ignored);
    const bool awaitsPage = root.child("page") && root.child("page")->kind == YamlNode::Kind::Null;
    return (namesContent && 2 * sceneLike >= root.children.size()) || (awaitsPage && sceneLike == root.children.size());
}

FileKind kindOfYaml(const YamlNode& root, const std::string& file) {
    const YamlNode* simulation = root.child("simulation");
    return looksLikeScene(root, file) || (simulation && findBuiltIn(simulation->text)) ? FileKind::Scene
                                                                                       : FileKind::Tuning;
}

/// Whether a JSON document is a log. An object may hold constants, or a table with a little metadata.
bool isJsonLog(LogStart& start) {
    if (JsonScanner(start.text).peek() == '[')
        return true;
    while (start.text.size() <= limits::yamlBytes && start.stream->readInto(start.text, limits::mebibyte)) {
    }
    bool isLog = start.text.size() > limits::yamlBytes;
    const auto judge = [&] {
        const JsonTable table(start.text, start.plan.file);
        table.plan(start.plan);
        isLog = table.fillsTheText() || (start.plan.clock.isCertain() && table.shareOfValues() >= 0.3);
    };
    return isLog || (!attempt(judge) && isLog);
}

/// Whether numbers with no header look like a road: few slopes are too steep, and the steps are too long for a clock.
bool isPlausibleRoad(const RoadPoints& road) {
    std::size_t steep = 0;
    for (std::size_t i = 1; i < road.points.size(); ++i)
        steep += std::abs(road.points[i].y - road.points[i - 1].y) > road.distances[i] - road.distances[i - 1] ? 1 : 0;
    return 20 * steep < road.points.size() && road.length() >= 0.25 * static_cast<double>(road.points.size() - 1);
}

/// A table with a time column is a log. A table without one is a road if it reads as a road and holds little else.
FileKind kindOfTable(LogStart& start, std::vector<Diagnostic>& notices) {
    const std::string& file = start.plan.file;
    bool named = true;
    const bool planned = !attempt([&] { named = start.planRows().named; });
    const Clock& clock = start.plan.clock;
    if ((planned && named && clock.isCertain()) || start.plan.used.text("format") == "labels")
        return FileKind::Log;
    const RoadClaim claim = roadClaimOf(start.text);
    const auto makesRoad = [&] {
        std::optional<RoadPoints> road;
        return !attempt([&] {
            road = readRoad(readBytes(file, limits::roadBytes), file, {.encoding = start.stream->encoding()});
        }) && (named || isPlausibleRoad(*road));
    };
    if (claim == RoadClaim::Certain)
        return FileKind::Road;
    if (claim == RoadClaim::None || (!named && clock.form != Clock::Form::Rows && clock.usualStep < 0.5) ||
        !makesRoad())
        return FileKind::Log;
    notices.push_back({{file}, "no column is named as a time, so this is read as a road; --as log reads it as a log"});
    return FileKind::Road;
}

[[noreturn]] void refuseOtherText(const std::string& file) {
    throw InputError({file, 1}, "this is not a scene, a YAML tuning file, a road or a log; give --as scene, "
                                "tuning, road or log to see why not");
}

/// Whether the extension is that of source code, settings or a document. Such files hold numbers, but are not tables.
bool isNamedAsOtherText(const std::string& file) {
    return hasExtension(
        file, split(".c .cc .cpp .h .hpp .cs .java .kt .swift .go .rs .py .rb .lua .php .sh .bat .glsl .frag .vert "
                    ".hlsl .wgsl .shader .css .scss .svg .md .rst .tex .ini .toml .cmake .mtl .diff .patch",
                    ' '));
}

/// Detects the kind of a text file whose extension does not decide it.
FileKind kindOfText(const std::string& file, const std::string& encoding, std::vector<Diagnostic>& notices) {
    LogOptions chosen;
    if (!encoding.empty())
        chosen.set("encoding", encoding);
    const bool isNamedAsJson = hasExtension(file, {".json", ".jsonc", ".json5"});
    const bool isNamedAsTable = hasExtension(file, {".csv", ".tsv"});
    std::optional<LogStart> start;
    if (attempt([&] { start.emplace(file, chosen); }) && !isNamedAsJson)
        return FileKind::Log; // The log reader will report the error, and an empty file may still grow.
    const std::string format = start ? start->plan.used.text("format").value_or("") : "";
    if (start && (start->stream->isGzip() || format == "jsonl" || (start->isDocument() && isJsonLog(*start))))
        return FileKind::Log;
    if (isNamedAsJson || (start->isDocument() && isJson(start->text, file)))
        return kindOfYaml(yamlIn(file, encoding), file);
    if (YamlNode root; !isNamedAsTable && format != "labels" && !attempt([&] { root = yamlIn(file, encoding); }) &&
                       root.isCollection())
        return kindOfYaml(root, file);
    if (trimmed(start->text).starts_with('<') && start->text.find("<gpx") != std::string::npos)
        return FileKind::Road;
    const bool hasNoRowsYet = hasExtension(file, {".log"}) && std::ranges::count(trimmed(start->text), '\n') == 0;
    if (!isNamedAsTable && !hasNoRowsYet && format != "labels" && !looksLikeTable(start->text))
        refuseOtherText(file);
    return kindOfTable(*start, notices);
}

} // namespace

const Texts& kindNames() {
    static const Texts names{"scene", "tuning", "road", "log", "recording", "mesh", "capture", "page"};
    return names;
}

std::string kindName(FileKind kind) {
    return kindNames().at(static_cast<std::size_t>(kind));
}

YamlNode yamlIn(const std::string& file, const std::string& encoding) {
    return parseConstants(decodeText(readBytes(file, limits::yamlBytes), file, encoding), file)->root;
}

FileKind kindOf(const std::string& file, std::vector<Diagnostic>& notices, const std::string& encoding) {
    if (std::error_code ignored;
        isHtml(file) || game::isWebAddress(file) || std::filesystem::is_directory(file, ignored))
        return FileKind::Page;
    refuseGodotFile(startOfFile(file, 100), file);
    if (isSourceCode(file))
        return FileKind::Tuning;
    if (isRecording(file))
        return FileKind::Recording;
    if (isCaptureFile(file))
        return FileKind::Capture;
    if (isMeshFile(file))
        return FileKind::Mesh;
    if (hasExtension(file, {".gpx"}))
        return FileKind::Road;
    if (hasExtension(file, {".yaml", ".yml"}))
        return kindOfYaml(yamlIn(file, encoding), file);
    requireReadable(file, limits::logBytes);
    if (isNamedAsOtherText(file))
        refuseOtherText(file);
    return hasExtension(file, {".jsonl", ".ndjson", ".gz"}) ? FileKind::Log : kindOfText(file, encoding, notices);
}

} // namespace shakedown
