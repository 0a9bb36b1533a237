#include "app/commands/run_report.h"

#include "app/commands/json.h"
#include "app/commands/terminal.h"
#include "core/base/text.h"
#include "core/physics/world.h"
#include "core/run/acceptance.h"
#include "runner/evaluate/cost_report.h"
#include "runner/evaluate/pipeline.h"

namespace shakedown {
namespace {

Json bandJson(const Band& band) {
    return {{"from", band.from}, {"to", band.to}, {"length", band.to - band.from}, {"peak", band.peak}};
}

Json checkJson(const CheckResult& check) {
    Json json{{"name", check.name}, {"passed", check.passed}, {"formula", check.formula}, {"detail", check.detail}};
    if (!check.failedSeeds.empty())
        json["failed_seeds"] = check.failedSeeds;
    if (check.extent != CheckResult::Extent::Once) {
        Json& spans = json[check.extent == CheckResult::Extent::EveryFrame ? "spans" : "bands"] = Json::array();
        std::ranges::transform(check.spans, std::back_inserter(spans), bandJson);
    }
    return json;
}

Json rowsJson(const Records& records) {
    Json rows = Json::array();
    for (const std::vector<Value>& cells : records.rows) {
        Json& row = rows.emplace_back(Json::object());
        for (std::size_t i = 0; i < cells.size(); ++i)
            row[records.fields[i].name] = jsonOf(cells[i]);
    }
    return rows;
}

Json reportJson(const SeedSummary& summary) {
    const Outcome& outcome = summary.outcome;
    const Run& run = outcome.run;
    Json json{{"file", outcome.setup->opening.file},
              {"passed", outcome.passed()},
              {"seed", outcome.setup->scene.seed},
              {"seeds", summary.seeds},
              {"duration", run.duration()},
              {"frames", run.tables.empty() ? 0 : run.tables.front().axis.size()},
              {"hash", run.hash.empty() ? hashOf(*outcome.simulated) : run.hash},
              {"metrics", Json::object()},
              {"checks", Json::array()},
              {"findings", Json::array()},
              {"tables", Json::object()},
              {"notices", jsonOf(outcome.notices())}};
    for (const Metric& metric : run.metrics)
        json["metrics"][metric.name] = jsonOf(metric.value);
    for (const MetricSpread& spread : summary.spreads)
        json["spread"][spread.name] = {{"std", spread.deviation}, {"min", spread.least}, {"max", spread.greatest}};
    std::ranges::transform(outcome.checks, std::back_inserter(json["checks"]), checkJson);
    std::ranges::transform(run.findings, std::back_inserter(json["findings"]), findingJson);
    for (const Records& records : run.records)
        json["tables"][records.name] = rowsJson(records);
    return json;
}

std::string tableText(const Records& records) {
    std::vector<Texts> rows(1);
    for (const Records::Field& field : records.fields)
        rows.front().push_back(field.name + (field.unit.empty() ? "" : ", " + field.unit));
    for (const std::vector<Value>& cells : records.rows)
        std::ranges::transform(cells, std::back_inserter(rows.emplace_back()), [](const Value& cell) {
            return std::holds_alternative<double>(cell) ? roundedText(snapped(std::get<double>(cell), 0.001))
                                                        : valueText(cell);
        });
    return alignedRows(rows);
}

std::string metricsText(const SeedSummary& summary) {
    std::vector<Texts> rows;
    for (const Metric& metric : summary.outcome.run.metrics) {
        Texts& row = rows.emplace_back(Texts{metric.name, quantityText(metric.value, metric.unit)});
        if (const auto spread = std::ranges::find(summary.spreads, metric.name, &MetricSpread::name);
            spread != summary.spreads.end())
            row.insert(row.end(), {"± " + quantityText(spread->deviation, metric.unit),
                                   "from " + quantityText(spread->least, metric.unit) + " to " +
                                       quantityText(spread->greatest, metric.unit)});
    }
    return rows.empty() ? "" : "\nMetrics\n" + alignedRows(rows);
}

std::string acceptanceHint(const std::vector<Finding>& findings) {
    const auto failure =
        std::ranges::find_if(findings, [](const Finding& each) { return each.fails() && each.check.empty(); });
    if (failure == findings.end())
        return "";
    const std::string name = findingName(*failure);
    return "If a finding is intended, list it in the scene: `accept: [" + failure->kind + "]` for all of its kind" +
           (name == failure->kind ? "" : ", or `accept: [" + name + "]` for one") + ".\n";
}

/// What the rules were applied to, as in `12 bodies of Matter`.
std::string subjectText(const physics::World& world) {
    const std::size_t count = world.bodies.names.size();
    return std::to_string(count) + (count == 1 ? " body" : " bodies") +
           (world.info.engine.empty() ? "" : " of " + world.info.engine);
}

std::string reportText(const SeedSummary& summary) {
    const Outcome& outcome = summary.outcome;
    const Setup& setup = *outcome.setup;
    const Run& run = outcome.run;
    const std::string seed = "seed " + std::to_string(setup.scene.seed);
    std::string text = setup.opening.file + (setup.preset.empty() ? "" : ", preset " + setup.preset);
    if (setup.simulation() && !setup.hasFrames())
        text += ": hash " + outcome.run.hash;
    else if (setup.simulation())
        text += ": " +
                (summary.seeds > 1 ? counted(summary.seeds, "seed")
                                   : seed + ", " + fixedText(outcome.run.duration(), 2) + " s") +
                ", hash " + outcome.run.hash;
    else if (outcome.run.hasFrames())
        text += ": " + counted(outcome.run.tables.front().axis.size(), "frame") + ", " +
                fixedText(outcome.run.duration(), 2) + " s";
    text += "\n" + metricsText(summary);
    for (const Records& records : outcome.run.records)
        text += records.listsPlaces ? "\n" + tableText(records) : "";
    if (!outcome.run.findings.empty())
        text += "\nFindings" + (summary.seeds > 1 ? " on " + seed : "") + "\n" + findingsText(outcome.run.findings);
    std::vector<Texts> checks;
    for (const CheckResult& check : outcome.checks)
        checks.push_back({check.passed ? "pass" : "FAIL", check.name, check.detail});
    if (checks.empty() && run.world)
        return text + "\nNo " + (run.findings.empty() ? "fault" : "failure") + " was found in " +
               subjectText(*run.world) + ". There are no checks of your own.\n";
    if (checks.empty())
        return text + "\nThere are no checks.\n";
    return text + "\nChecks\n" + alignedRows(checks) + "\n" + std::to_string(checks.size() - outcome.failedChecks()) +
           " of " + counted(checks.size(), "check") + " passed\n" + acceptanceHint(run.findings);
}

} // namespace

Json findingJson(const Finding& finding) {
    Json json{{"kind", finding.kind},
              {"name", findingName(finding)},
              {"severity", finding.severity == Severity::Failure ? "failure" : "warning"},
              {"message", finding.message},
              {"why", finding.why},
              {"remedy", finding.remedy}};
    if (!finding.acceptedAs.empty())
        json["accepted"] = true;
    if (!finding.check.empty())
        json["check"] = finding.check;
    if (!finding.channels.empty())
        json["channels"] = finding.channels;
    if (finding.time)
        json["time"] = *finding.time;
    if (!finding.body.empty())
        json["body"] = finding.body;
    if (finding.source.line > 0)
        json["source"] = finding.source.file + ":" + std::to_string(finding.source.line);
    if (!finding.constants.empty())
        json["constants"] = finding.constants;
    if (finding.distance)
        json["distance"] = *finding.distance;
    if (finding.spot)
        json["at"] = finding.spot->inFile;
    if (finding.stretch)
        json.update(bandJson(*finding.stretch));
    return json;
}

/// Findings of one kind share their remedy, so only the first of a series gives its reason.
std::string findingsText(const std::vector<Finding>& findings) {
    std::string text;
    const Finding* previous = nullptr;
    for (const Finding& finding : findings) {
        text += (finding.fails() ? "  ✗ " : "  ! ") +
                (finding.body.empty() && finding.kind != "frame_rate" ? "" : finding.kind + ": ") + finding.message +
                (finding.acceptedAs.empty() ? "" : " (accepted)") + "\n";
        if (!previous || previous->kind != finding.kind || previous->check != finding.check)
            text += "      " + onOneLine(finding.why) + "\n" +
                    (finding.remedy.empty() ? "" : "      To fix it: " + onOneLine(finding.remedy) + "\n");
        if (finding.source.line > 0)
            text += "      Look at " + finding.source.file + ":" + std::to_string(finding.source.line) +
                    (finding.constants.empty() ? "" : ", and at " + joined(finding.constants, ", ")) + "\n";
        previous = &finding;
    }
    return text;
}

SeedSummary runForCommand(Setup setup, const Arguments& arguments) {
    SeedSummary summary = arguments.seeds == 1 ? SeedSummary{runInFull(std::move(setup), jobFor(arguments))}
                                               : runSeeds(setup, arguments.seeds, arguments.jobs,
                                                          arguments.json ? Progress() : showProgress);
    printNotices(summary.outcome.run.notices);
    return summary;
}

void printRunReport(const SeedSummary& summary, const Arguments& arguments) {
    Json json = arguments.json ? reportJson(summary) : Json();
    std::vector<Texts> rows;
    for (const Metric& line :
         arguments.cost ? costLinesOf(summary.outcome.run, summary.outcome.evaluationSeconds) : std::vector<Metric>()) {
        json["cost"].push_back({{"name", line.name}, {"value", jsonOf(line.value)}, {"unit", line.unit}});
        rows.push_back({line.name, quantityText(line.value, line.unit)});
    }
    if (arguments.json)
        printJson(json);
    else
        say(reportText(summary) + (rows.empty() ? "" : "\nCost\n" + alignedRows(rows)));
}

} // namespace shakedown
