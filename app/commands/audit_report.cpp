#include "app/commands/audit_report.h"

#include "app/commands/run_report.h"
#include "app/commands/terminal.h"
#include "core/base/text.h"
#include "runner/evaluate/verdict.h"

namespace shakedown {

namespace {

using launches::Ending;

Json staticPlacesJson(const Run& run, const std::string& table) {
    Json rows = placedRowsJson(*std::ranges::find(run.records, table, &Records::name));
    // The findings of a kind match the first rows of that kind's table, in order.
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

Json countsJson(const launches::Counts& counts) {
    return {{"total", counts.total},
            {"contained", counts.of(Ending::Contained)},
            {"escaped", counts.of(Ending::Escaped)},
            {"pinned", counts.of(Ending::Pinned)},
            {"perched", counts.of(Ending::Perched)},
            {"trapped", counts.trapped},
            {"no_room", counts.of(Ending::NoRoom)},
            {"lost", counts.of(Ending::Lost)}};
}

Json exitJson(const launches::Exit& exit, const TriangleMesh& mesh) {
    const launches::Escape& escape = exit.example->escape;
    Json json{{"at", mesh.space.listed(exit.at)},
              {"leak", exit.leak > 0 ? Json(exit.leak) : Json()},
              {"trap", exit.leak < 0 ? Json(-exit.leak) : Json()},
              {"way", launches::nameIn(launches::wayNames(), escape.way)},
              {"cause", launches::nameIn(launches::causeNames(), escape.cause)},
              {"wall", launches::wallOf(escape, mesh)},
              {"furthest", jsonOf(snapped(exit.escapes.front()->escape.distance, 0.1))},
              {"example", exit.example->launch.number}};
    for (const auto& result : exit.escapes)
        json["launches"].push_back(result->launch.number);
    return json;
}

Json tallyJson(const launches::Tally& tally) {
    Json json{{"launches", countsJson(tally.launches)},
              {"drops", countsJson(tally.drops)},
              {"launches_hash", tally.hash()},
              {"causes", Json::object()},
              {"exits", Json::array()}};
    for (std::size_t cause = 0; cause < tally.causes.size(); ++cause)
        json["causes"][launches::causeNames()[cause]] = tally.causes[cause];
    for (const launches::Exit& exit : tally.exits)
        json["exits"].push_back(exitJson(exit, tally.mesh()));
    launches::Results notable = tally.results;
    std::erase_if(notable, [](const auto& result) { return result->ending == Ending::Contained; });
    json["not_contained"] = placedRowsJson(recordsOf(notable, tally.mesh()));
    return json;
}

/// Whether any finding is a failure, even one that the scene accepts.
bool hasFailure(const std::vector<Finding>& findings) {
    return std::ranges::count(findings, Severity::Failure, &Finding::severity) > 0;
}

/// A sentence that gives the original's faults if the run is of a sealed track, or else nothing.
std::string sealedText(const Run& run) {
    const auto leaks = std::ranges::find(run.metrics, std::string("leaks_as_drawn"), &Metric::name);
    const auto traps = std::ranges::find(run.metrics, std::string("traps_as_drawn"), &Metric::name);
    if (leaks == run.metrics.end() || traps == run.metrics.end())
        return "";
    return " This is the sealed copy; the original has " + counted(static_cast<std::size_t>(leaks->value), "leak") +
           " and " + counted(static_cast<std::size_t>(traps->value), "trap") + ".";
}

std::string causesText(const launches::Tally& tally) {
    Texts causes;
    for (std::size_t cause = 0; cause < tally.causes.size(); ++cause)
        if (tally.causes[cause] > 0)
            causes.push_back(launches::causeNames()[cause] + " " + std::to_string(tally.causes[cause]));
    return causes.empty() ? "" : "  Causes, " + lowered(tally.ground->map->name) + ": " + joined(causes, ", ") + "\n";
}

} // namespace

Json placedRowsJson(const Records& records) {
    Json rows = Json::array();
    for (const std::vector<Value>& cells : records.rows) {
        Json& row = rows.emplace_back(Json::object());
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (const std::string& name = records.fields[i].name; name == "x" || name == "y" || name == "z")
                row["at"].push_back(jsonOf(cells[i]));
            else
                row[name == "route" ? "route_length" : name] = jsonOf(cells[i]);
        }
    }
    return rows;
}

void AuditReport::judge() {
    judged = {outcome.setup->opening.file, std::nullopt, {}, outcome.run.findings};
    if (!tallies.empty())
        std::ranges::move(tallies.back()->findings(), std::back_inserter(judged.findings));
    applyAcceptances(outcome.setup->scene, judged.findings);
    judged.checks = auditChecks(judged.findings, !outcome.run.artefacts.empty());
    if (!tallies.empty())
        std::ranges::move(launchChecks(judged.findings), std::back_inserter(judged.checks));
}

std::vector<Texts> AuditReport::launchRows() const {
    std::vector<Texts> rows{{""},        {"total"},  {"contained"},
                            {"escaped"}, {"pinned"}, {"perched"},
                            {"no room"}, {"lost"},   {"trapped, of the pinned"}};
    for (const auto& tally : tallies) {
        for (const auto& [title, counts] :
             {std::pair(tally->ground->map->name, tally->launches), {"drops", tally->drops}}) {
            rows.front().push_back(title);
            rows[1].push_back(std::to_string(counts.total));
            for (std::size_t ending = 0; ending < counts.byEnding.size(); ++ending)
                rows[2 + ending].push_back(std::to_string(counts.byEnding.at(ending)));
            rows.back().push_back(std::to_string(counts.trapped));
        }
    }
    return rows;
}

std::string AuditReport::verdict() const {
    const bool isContained = !hasFailure(outcome.run.findings);
    const std::string ending =
        (passed() && hasFailure(judged.findings) ? " The scene accepts all of these failures." : "") +
        sealedText(outcome.run);
    if (tallies.empty())
        return (isContained ? "No leaks and no traps." : "A car can get out, or get stuck.") + ending;
    const launches::Tally& tally = *tallies.back();
    const std::size_t escapes = tally.count(Ending::Escaped);
    const std::size_t unrun = tally.count(Ending::NoRoom) + tally.count(Ending::Lost);
    const std::size_t trapped = tally.launches.trapped + tally.drops.trapped;
    return (isContained ? "No static leaks or traps. " : "A car can drive out, or get stuck. ") +
           (escapes == 0 ? "None" : std::to_string(escapes)) + " of " + std::to_string(tally.results.size() - unrun) +
           " launches and drops escaped" + (trapped > 0 ? "; " + std::to_string(trapped) + " got trapped" : "") +
           (unrun > 0 ? "; " + std::to_string(unrun) + " more had no room, or were lost." : ".") + ending;
}

Json AuditReport::json() const {
    const Run& run = outcome.run;
    Json json{{"file", outcome.setup->opening.file},
              {"passed", passed()},
              {"contained", !hasFailure(judged.findings)},
              {"sealed", !run.artefacts.empty()},
              {"triangles", run.maps.back()->backdrop->triangles.size()}};
    for (const Metric& metric : run.metrics)
        json[metric.name] = jsonOf(metric.value);
    for (const auto& [key, table] :
         {std::pair("leaks", "leak"), {"traps", "trap"}, {"annexes", "annex"}, {"backward_walls", "backward_wall"}})
        json[key] = staticPlacesJson(run, table);
    if (!tallies.empty()) {
        json.update({{"car", tallies.back()->ground->car->spec().name}, {"quick", tallies.back()->quick}});
        json.update(tallyJson(*tallies.back()));
    }
    if (tallies.size() > 1)
        json.update({{"as_drawn", tallyJson(*tallies.front())},
                     {"seal_against", jsonOf(listOf(outcome.setup->scene.track.escapes).value_or(Numbers()))}});
    json.update({{"written", written},
                 {"findings", Json::array()},
                 {"notices", jsonOf(outcome.notices())},
                 {"hash", run.hash}});
    for (const Finding& finding : judged.findings)
        json["findings"].push_back(findingJson(finding));
    return json;
}

std::string AuditReport::text() const {
    constexpr std::size_t mostExits = 12;
    const Run& run = outcome.run;
    std::vector<Texts> rows;
    for (const Metric& metric : run.metrics)
        rows.push_back(
            {metric.name, std::isnan(metric.value) ? "none" : fixedText(metric.value, 0) + " " + metric.unit});
    std::string text = outcome.setup->opening.file + (run.artefacts.empty() ? ": " : ", sealed: ") +
                       counted(run.maps.back()->backdrop->triangles.size(), "triangle") + "\n\n" + alignedRows(rows);
    if (!tallies.empty()) {
        const launches::Tally& last = *tallies.back();
        text += "\nLaunches" + (last.quick ? ", one in " + std::to_string(last.ground->rules.sample) + "," : "") +
                " of " + last.ground->car->spec().name + "\n" + alignedRows(launchRows());
    }
    for (const auto& tally : tallies)
        text += causesText(*tally);
    std::vector<Finding> shown;
    for (const Finding& finding : judged.findings)
        if (finding.kind != "escape" ||
            std::cmp_less(std::ranges::count(shown, finding.kind, &Finding::kind), mostExits))
            shown.push_back(finding);
    text += shown.empty() ? "" : "\nFindings\n" + findingsText(shown);
    if (!tallies.empty() && tallies.back()->exits.size() > mostExits)
        text += "  and " + counted(tallies.back()->exits.size() - mostExits, "more exit") + ", which --json lists\n";
    if (!tallies.empty() && tallies.back()->count(Ending::Contained) < tallies.back()->results.size())
        text += "\nTo watch one: " + replayCommands.back() + " --launch NUMBER\n";
    return text + (written.empty() ? "" : "\nWrote " + joined(written, ", ") + "\n") + "\n" + verdict() + "\n";
}

} // namespace shakedown
