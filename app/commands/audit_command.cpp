#include "app/commands/command.h"
#include "app/commands/json.h"
#include "app/commands/run_report.h"
#include "app/commands/terminal.h"
#include "app/window/application.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "panels/common/theme.h"
#include "panels/map/map_picture.h"
#include "runner/pipeline.h"
#include "runner/sealing.h"

namespace shakedown {
namespace {

/// The rows of a table whose first three fields are a place.
Json placesJson(const Run& run, const std::string& table) {
    const Records& records = *std::ranges::find(run.records, table, &Records::name);
    Json rows = Json::array();
    for (const std::vector<Value>& cells : records.rows) {
        Json& row = rows.emplace_back(Json{{"at", {jsonOf(cells[0]), jsonOf(cells[1]), jsonOf(cells[2])}}});
        for (std::size_t i = 3; i < cells.size(); ++i)
            row[records.fields[i].name == "route" ? "route_length" : records.fields[i].name] = jsonOf(cells[i]);
    }
    // The findings of a kind are the first of its rows, in order.
    auto row = rows.begin();
    for (const Finding& finding : run.findings) {
        if (finding.kind != table || finding.spot->route.empty())
            continue;
        for (const glm::vec3& point : finding.spot->route)
            (*row)["route"].push_back(run.maps.back()->backdrop->space.listed(point));
        ++row;
    }
    return rows;
}

Json auditJson(const Outcome& outcome, bool contained, const Texts& written) {
    const Run& run = outcome.run;
    Json json{{"file", outcome.setup->opening.file},
              {"contained", contained},
              {"sealed", !run.artefacts.empty()},
              {"triangles", run.maps.back()->backdrop->triangles.size()}};
    for (const Metric& metric : run.metrics)
        json[metric.name] = jsonOf(metric.value);
    for (const auto& [key, table] :
         {std::pair("leaks", "leak"), {"traps", "trap"}, {"annexes", "annex"}, {"backward_walls", "backward_wall"}})
        json[key] = placesJson(run, table);
    json.update({{"written", written},
                 {"findings", Json::array()},
                 {"notices", jsonOf(outcome.notices())},
                 {"hash", run.hash}});
    for (const Finding& finding : run.findings)
        if (finding.check.empty())
            json["findings"].push_back(findingJson(finding));
    return json;
}

std::string auditText(const Outcome& outcome, bool contained, const Texts& written) {
    const Run& run = outcome.run;
    std::vector<Texts> rows;
    for (const Metric& metric : run.metrics)
        rows.push_back({metric.name, fixedText(metric.value, 0) + " " + metric.unit});
    std::vector<Finding> findings = run.findings;
    std::erase_if(findings, [](const Finding& finding) { return !finding.check.empty(); });
    return outcome.setup->opening.file + (run.artefacts.empty() ? ": " : ", sealed: ") +
           counted(run.maps.back()->backdrop->triangles.size(), "triangle") + "\n\n" + alignedRows(rows) +
           (findings.empty() ? "" : "\nFindings\n" + findingsText(findings)) +
           (written.empty() ? "" : "\nWrote " + joined(written, ", ") + "\n") +
           (contained ? "\nNo leaks and no traps.\n" : "\nA car can get out, or get stuck.\n");
}

void saveMap(const Run& run, const std::string& file) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const Application application;
    applyTheme(darkTheme());
    writeAtomically(file, mapAsPng(run.maps));
}

ExitCode auditTrack(const Arguments& arguments) {
    Setup setup = loadForCommand(arguments.files.front(), arguments);
    if (!setup.simulation || !setup.simulation->takesMesh)
        throw InputError(
            {setup.opening.file},
            "there is no track to audit; name a mesh (glTF, GLB, OBJ, PLY or STL), or a scene with `mesh:`");
    if (!arguments.map.empty() && extensionOf(arguments.map) != ".png")
        throw InputError({arguments.map}, "a map is a PNG; end the name in .png");
    if (!arguments.seal.empty()) {
        requireSealTarget(setup, arguments.seal);
        setup = withSealing(std::move(setup));
    }
    const Outcome outcome = runOnce(std::move(setup));
    Texts written = arguments.seal.empty() ? Texts() : writeSealed(outcome, arguments.seal);
    if (!arguments.map.empty())
        saveMap(outcome.run, written.emplace_back(arguments.map));
    const bool contained = std::ranges::none_of(outcome.run.findings, [](const Finding& finding) {
        return finding.spot && finding.severity == Severity::Failure;
    });
    arguments.json ? printJson(auditJson(outcome, contained, written)) : say(auditText(outcome, contained, written));
    return contained ? Done : AnswerIsNo;
}

} // namespace

Command auditCommand() {
    using enum Command::Flag;
    return {"audit",
            "Find where a car can leave a track or get stuck, and seal it",
            "shakedown audit track.glb --start=-110,0,220 --road asphalt --map leaks.png --seal sealed.glb",
            {OneFile, Reading, Overrides, Auditing, Json},
            auditTrack};
}

} // namespace shakedown
