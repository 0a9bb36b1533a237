#include "app/commands/study_command.h"
#include "app/commands/terminal.h"
#include "core/base/files.h"
#include "core/base/spelling.h"
#include "runner/batch/seeds.h"
#include "runner/study/sweep_export.h"

#include <iostream>

namespace shakedown {
namespace {

using study::Row;
using RowSpan = std::span<const std::shared_ptr<const Row>>;

/// The metrics in `asked`, or else the first few that differ between runs, the scene's before the source's.
Texts metricsToShow(const study::Sweep& sweep, const study::Names& all, const Texts& asked) {
    constexpr std::size_t most = 4;
    for (const std::string& name : all.names.empty() ? Texts() : asked)
        if (!all.indexOf(name))
            refuseUnknownName({"--metric"}, "metric", name, all.names, std::identity());
    if (!asked.empty())
        return asked;
    Texts candidates = sweep.mainMetrics;
    candidates.insert(candidates.end(), all.names.begin(), all.names.end());
    Texts shown;
    for (const bool mustDiffer : {true, false}) {
        for (const std::string& name : shown.empty() ? candidates : Texts()) {
            const auto differs = [&](const auto& row) {
                return row->status != Row::Status::Error &&
                       !sameValue(Value(row->metric(name)), Value(sweep.rows.front()->metric(name)));
            };
            if (shown.size() < most && all.indexOf(name) && std::ranges::count(shown, name) == 0 &&
                (!mustDiffer || std::ranges::any_of(sweep.rows, differs)))
                shown.push_back(name);
        }
    }
    return shown;
}

std::string faultCounts(RowSpan rows) {
    std::map<std::string, std::size_t> counts;
    for (const auto& row : rows)
        for (const std::string& fault : row->faults())
            ++counts[fault];
    Texts words;
    for (const auto& [fault, count] : counts)
        words.push_back(fault + (rows.size() > 1 ? " on " + std::to_string(count) : ""));
    return joined(words, ", ");
}

Texts pointCells(RowSpan seeds, const Texts& metrics, const study::Names& all) {
    Texts cells;
    std::ranges::transform(seeds.front()->values, std::back_inserter(cells), valueText);
    for (const std::string& name : metrics) {
        study::Spread spread;
        for (const auto& row : seeds)
            spread.add(row->metric(name));
        cells.push_back(quantityText(spread.mean, all.unitOf(name)) +
                        (spread.deviation() > 0
                             ? " ± " + roundedText(spread.deviation() * shownUnit(all.unitOf(name)).factor, 2)
                             : ""));
    }
    const std::string faults = faultCounts(seeds);
    std::vector<std::uint64_t> failing;
    for (const auto& row : seeds)
        if (!row->passed())
            failing.push_back(row->seed);

    cells.push_back(faults.empty() ? "pass" : "FAIL " + faults + (seeds.size() > 1 ? ": " + seedsText(failing) : ""));
    return cells;
}

/// A line for each set of values, with its seeds together.
std::string sweepText(const study::Sweep& sweep, const Texts& asked) {
    constexpr std::size_t mostLines = 100;
    const study::Names all = sweep.metricNames();
    const Texts metrics = metricsToShow(sweep, all, asked);
    std::vector<Texts> lines{sweep.keys->names};
    lines[0].insert(lines[0].end(), metrics.begin(), metrics.end());
    lines[0].emplace_back("checks");
    std::size_t points = 0;
    for (auto first = sweep.rows.begin(), end = first; first != sweep.rows.end(); first = end) {
        end = std::find_if(first, sweep.rows.end(), [&](const auto& row) { return row->values != (*first)->values; });
        if (++points <= mostLines)
            lines.push_back(pointCells({first, end}, metrics, all));
    }

    std::string text = sweep.file + ": " + counted(sweep.rows.size(), "run") +
                       (points < sweep.rows.size() ? ", as means ± deviations over the seeds" : "") + "\n\n" +
                       alignedRows(lines);
    if (points > mostLines)
        text += "  and " + std::to_string(points - mostLines) + " more, which --out and --json give\n";
    text += "\n" + std::to_string(sweep.rows.size() - sweep.failures()) + " of " + counted(sweep.rows.size(), "run") +
            " passed every check" + (sweep.failures() > 0 ? "; " + faultCounts(sweep.rows) : "") + "\n";
    const auto error = std::ranges::find(sweep.rows, Row::Status::Error, &Row::status);
    return text +
           (error == sweep.rows.end() ? "" : "The first error, with " + (*error)->text() + ": " + (*error)->detail);
}

SweepSettings sweepSettingsOf(const Arguments& arguments, const Setup& setup) {
    const StudyArguments& given = arguments.study;
    SweepSettings settings = given.name.empty() ? SweepSettings{.location = {"shakedown sweep"}}
                                                : study::sweepNamed(setup, given.name, {setup.opening.file});
    settings.vary = variationsOf(arguments, settings.vary);
    settings.seeds = given.seeds.value_or(settings.seeds);
    settings.sample = given.sample.value_or(settings.sample);
    if (given.name.empty() && settings.vary.empty() && !given.seeds) {
        Texts names;
        std::ranges::transform(setup.scene.sweeps, std::back_inserter(names), &SweepSettings::name);
        throw InputError(settings.location, "say what to sweep, with --vary KEY=FROM:TO:COUNT or --seeds N" +
                                                (names.empty() ? "" : ", or --name " + joined(names, " or ")));
    }
    return settings;
}

ExitCode sweepScene(const Arguments& arguments) {
    const Setup setup = loadForCommand(arguments.files.front(), arguments);
    study::requireStudiable(setup);
    const WriteRules rules = writeRulesFor(setup, arguments);
    rules.require(arguments.out, {".csv", ".json", ".jsonl", parts::ending});
    const SweepSettings settings = sweepSettingsOf(arguments, setup);
    clearForPart(arguments.out, rules);
    const Interruption interruption;
    study::SweepRequest request = sweepRequestOf(arguments, interruption.token());
    request.part = extensionOf(arguments.out) == parts::ending ? arguments.out : "";

    if (!arguments.out.empty() && request.part.empty())
        request.save = [&](const study::Sweep& whole) {
            writeOutput(rules, arguments.out, sweepProducer(whole, arguments.out));
        };
    const auto sweep = runSweep(setup, settings, request);
    if (sweep->resumed > 0)
        printNotices({{{sweep->file}, "resumed after " + counted(sweep->resumed, "run") + "; --fresh starts over"}});
    if (!sweep->isComplete()) {
        complain({{sweep->file},
                  "interrupted after " + std::to_string(sweep->rows.size()) + " of " + counted(sweep->planned, "run") +
                      "; the same command resumes it"});
        return Interrupted;
    }
    if (request.part.empty() && request.shard.count > 1)
        printNotices(
            {{{sweep->file}, "this is only shard " + request.shard.text() + "; for `merge`, give --out NAME.part"}});
    if (request.part.empty() || arguments.json)
        return reportSweep(*sweep, arguments);
    say("Wrote " + request.part + ": shard " + request.shard.text() + ", " + counted(sweep->rows.size(), "run"));
    return Done;
}

} // namespace

ExitCode reportSweep(const study::Sweep& sweep, const Arguments& arguments) {
    const bool saves = !arguments.out.empty() && extensionOf(arguments.out) != parts::ending;

    if (arguments.json) {
        writeJson(sweep, [](std::string_view text) { std::cout << text; });
        std::cout.flush();
    } else
        say(sweepText(sweep, arguments.study.metrics));
    if (saves && !arguments.json)
        say("Wrote " + arguments.out);

    const auto isError = [](const auto& row) { return row->status == Row::Status::Error; };
    if (arguments.shard.count == 1 && !sweep.rows.empty() && std::ranges::all_of(sweep.rows, isError))
        throw InputError({sweep.file}, "no run worked; the first ended with " + sweep.rows.front()->detail);
    return Done;
}

Command sweepCommand() {
    using enum Command::Flag;
    return {"sweep",
            "Run over many values, presets and seeds. VALUES is FROM:TO:COUNT, FROM:TO:COUNT:log or A,B,C",
            "shakedown sweep scenes/hose.yaml --vary pump.price=2.5:8:12 --vary preset=none,both-bugs --seeds 5",
            {OneFile, Studying, Sweeping, ChoosingChecks, Sharding, Force, FileOptions, Overrides, Json},
            sweepScene};
}

} // namespace shakedown
