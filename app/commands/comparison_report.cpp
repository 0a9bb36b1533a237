#include "app/commands/comparison_report.h"

#include "app/commands/run_report.h"
#include "app/commands/terminal.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/export/frames_export.h"
#include "runner/evaluate/automatic_findings.h"
#include "runner/write/job_inputs.h"

namespace shakedown {
namespace {

Json divergenceJson(const Divergence* divergence) {
    if (!divergence)
        return nullptr;
    return {{"channel", divergence->channel},
            {"time", jsonOf(divergence->time)},
            {"frame", divergence->frame},
            {"values", {jsonOf(divergence->ours), jsonOf(divergence->theirs)}},
            {"difference", jsonOf(divergence->size)},
            {"unit", divergence->unit}};
}

Json sideBySideJson(const std::vector<SideBySide>& rows) {
    Json json = Json::object();
    for (const SideBySide& row : rows)
        for (const Value& value : row.values)
            json[row.name].push_back(jsonOf(value));
    return json;
}

/// The findings of both runs that need no formula, except the main run's "diverged".
std::vector<Finding> findingsOfBoth(const Outcome& outcome, const Reference& reference) {
    std::vector<Finding> findings = outcome.run.findings;
    std::erase_if(findings, [](const Finding& finding) {
        return finding.kind == "diverged" || std::ranges::count(automaticKinds(), finding.kind) == 0;
    });
    for (Finding& finding : automaticFindingsIn(reference, outcome))
        findings.emplace_back(std::move(finding)).message.insert(0, "In " + reference.name + ", ");
    return findings;
}

Json comparisonJson(const Outcome& outcome, const Reference& reference) {
    const Comparison& comparison = reference.comparison;
    Json json{{"file", outcome.setup->opening.file},
              {"against", reference.file},
              {"same", comparison.same()},
              {"aligned", reference.alignment},
              {"first", divergenceJson(comparison.first())},
              {"worst", divergenceJson(comparison.worst())},
              {"differences", differencesOf(reference)},
              {"only_in_file", comparison.onlyInOurs},
              {"only_in_against", comparison.onlyInTheirs},
              {"channels", Json::array()},
              {"tunables", sideBySideJson(differingTunables(*outcome.setup, {&reference, 1}))},
              {"metrics", sideBySideJson(differingMetrics(outcome.run, {&reference, 1}))},
              {"findings", Json::array()},
              {"notices", jsonOf(outcome.notices())}};
    for (const ChannelDifference& channel : comparison.channels)
        json["channels"].push_back({{"name", channel.name},
                                    {"compared", channel.compared},
                                    {"beyond", channel.beyond},
                                    {"first", divergenceJson(channel.first ? &*channel.first : nullptr)},
                                    {"worst", divergenceJson(channel.worst ? &*channel.worst : nullptr)}});
    std::ranges::transform(findingsOfBoth(outcome, reference), std::back_inserter(json["findings"]), findingJson);
    return json;
}

std::string sideBySideText(const std::string& title, const std::vector<SideBySide>& rows, Texts names) {
    names.insert(names.begin(), "");
    std::vector<Texts> cells{names};
    for (const SideBySide& row : rows) {
        cells.push_back({row.name});
        std::ranges::move(row.texts(), std::back_inserter(cells.back()));
    }
    return rows.empty() ? "" : "\n" + title + "\n" + alignedRows(cells);
}

std::string comparisonText(const Outcome& outcome, const std::string& name, const Reference& reference) {
    constexpr std::size_t listed = 12;
    const Comparison& comparison = reference.comparison;
    std::string text =
        name + " and " + reference.file + ", aligned " + reference.alignment + ": " +
        (comparison.same() ? "the same in " + counted(comparison.channels.size(), "channel") : "DIFFERENT") + "\n";
    for (const std::string& phrase : differencesOf(reference))
        text += "  " + phrase + "\n";
    if (comparison.worst())
        text += "  the worst is at " + divergenceText(*comparison.worst()) + "\n";
    std::vector<const ChannelDifference*> channels;
    for (const ChannelDifference& channel : comparison.channels)
        if (channel.worst)
            channels.push_back(&channel);
    std::ranges::stable_sort(channels, {}, [](const ChannelDifference* channel) {
        return channel->first ? channel->first->time : unbounded;
    });
    std::vector<Texts> rows{{"Channel", "First beyond tolerance", "Largest difference", "At"}};
    for (const ChannelDifference* channel : std::span(channels).first(std::min(channels.size(), listed)))
        rows.push_back({channel->name, channel->first ? roundedText(channel->first->time, 7) + " s" : "never",
                        channel->worst->sizeText(), roundedText(channel->worst->time, 7) + " s"});
    if (channels.size() > listed)
        rows.push_back({"and " + std::to_string(channels.size() - listed) + " more"});
    if (!channels.empty())
        text += "\n" + alignedRows(rows);
    const std::vector<Finding> findings = findingsOfBoth(outcome, reference);
    return text + (findings.empty() ? "" : "\nFindings\n" + findingsText(findings));
}

void writeDifferences(const Outcome& outcome, const Arguments& arguments) {
    const std::string& file = arguments.out;
    if (extensionOf(file) != ".csv" && extensionOf(file) != ".jsonl")
        throw InputError({file}, "differences cannot be written in this format; end the name in .csv or .jsonl");
    WriteRules rules = writeRulesFor(*outcome.setup, arguments);
    Table table{outcome.run.tables.front().axis};
    for (const Reference& reference : outcome.references) {
        std::ranges::copy(jobInputsOf(*reference.setup), std::back_inserter(rules.inputs));
        for (const ChannelDifference& channel : reference.comparison.channels) {
            if (auto difference = differenceOf(outcome.run, reference, channel.name);
                difference && outcome.run.tables.front().find(channel.name)) {
                difference->info.name = channel.name + (outcome.references.size() > 1 ? " - " + reference.name : "");
                table.channels.push_back(std::move(*difference));
            }
        }
    }
    writeOutput(rules, file, framesProducer(table, {0, table.axis.size()}, file));
}

} // namespace

ExitCode reportComparisons(const Outcome& outcome, const std::string& name, const Arguments& arguments) {
    if (!arguments.out.empty())
        writeDifferences(outcome, arguments);
    Texts names{name};
    for (const Reference& reference : outcome.references) {
        if (arguments.json)
            printJson(comparisonJson(outcome, reference));
        else
            say((names.size() > 1 ? "\n" : "") + comparisonText(outcome, name, reference));
        names.push_back(reference.file);
    }
    const std::string tables =
        sideBySideText("Tunables that differ", differingTunables(*outcome.setup, outcome.references), names) +
        sideBySideText("Metrics that differ", differingMetrics(outcome.run, outcome.references), names);
    if (!arguments.json && !tables.empty())
        say(tables);
    return std::ranges::all_of(outcome.references, &Comparison::same, &Reference::comparison) ? Done : AnswerIsNo;
}

} // namespace shakedown
