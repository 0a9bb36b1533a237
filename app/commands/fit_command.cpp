#include "app/commands/json.h"
#include "app/commands/set_command.h"
#include "app/commands/study_command.h"
#include "app/commands/terminal.h"
#include "core/base/text.h"
#include "runner/load/loader.h"
#include "runner/setup/run_key.h"
#include "runner/study/fit.h"

namespace shakedown {
namespace {

FitSettings fitSettingsOf(const Arguments& arguments, const Setup& setup) {
    const StudyArguments& given = arguments.study;
    FitSettings settings = given.name.empty() ? FitSettings{.location = {"shakedown fit"}}
                                              : study::fitNamed(setup, given.name, {setup.opening.file});
    settings.vary = variationsOf(arguments, settings.vary);
    for (const std::string& word : given.targets) {
        const Variation pair = Variation::from(word, {"--target"});
        std::erase_if(settings.targets,
                      [&](const FitTarget& old) { return old.metric == pair.key && old.location != pair.location; });
        settings.targets.push_back({pair.key, pair.text, pair.location});
    }
    settings.match = given.match.empty() ? settings.match : given.match;
    settings.log = given.log.empty() ? settings.log : given.log;
    settings.seeds = given.seeds.value_or(settings.seeds);
    settings.tries = given.tries.value_or(settings.tries);
    return settings;
}

Texts pairsOf(const std::vector<study::Factor>& factors, const std::vector<Value>& values) {
    Texts pairs;
    for (std::size_t i = 0; i < factors.size(); ++i)
        pairs.push_back(factors[i].about.key + "=" + valueText(values[i]));
    return pairs;
}

/// Returns the arguments for saving the fit, and throws before the fit starts if saving would fail. `--set` gives start
/// values, and is never written.
Arguments forWriting(Arguments arguments, const Setup& setup, const FitSettings& settings) {
    const std::vector<study::Factor> factors = study::rangesOf(setup, settings.vary, "a fit");
    for (const std::string& assignment : std::exchange(arguments.overrides.assignments, {}))
        if (const std::string key = Variation::from(assignment, {}).key;
            std::ranges::count(factors, key, &study::Factor::key) == 0)
            printNotices(
                {{{"--set"}, inQuotes(key) + " has this value only during the fit, and is not written to the file"}});
    std::vector<Value> values;
    std::ranges::transform(factors, std::back_inserter(values), &study::Factor::present);
    setValues(arguments, pairsOf(factors, values), false);
    return arguments;
}

Json valuesJson(const study::Try& tried) {
    Json json = Json::object();
    for (std::size_t i = 0; i < tried.values.size(); ++i)
        json[tried.keys->names[i]] = jsonOf(tried.values[i]);
    return json;
}

Json fitJson(const study::Fit& fit) {
    Json json{{"values", valuesJson(fit.best)},
              {"metrics", Json::object()},
              {"met", fit.met()},
              {"targets", Json::array()},
              {"failed", fit.best.faults},
              {"start", valuesJson(fit.start)},
              {"seeds", fit.seeds},
              {"fresh_seeds", fit.freshSeeds},
              {"tries", fit.history.size()},
              {"verdict", joined(fit.verdict(), " ")}};
    for (const Metric& metric : fit.best.metrics)
        json["metrics"][metric.name] = jsonOf(metric.value);
    for (std::size_t i = 0; i < fit.best.goals.size(); ++i) {
        const study::Goal& goal = fit.goals[i];
        json["targets"].push_back({{"metric", goal.metric},
                                   {"target", jsonOf(goal.target)},
                                   {"tolerance", jsonOf(goal.tolerance)},
                                   {"value", jsonOf(fit.best.goals[i].mean)},
                                   {"met", goal.isMetBy(fit.best.goals[i].mean)},
                                   {"fresh", jsonOf(fit.fresh && !goal.isMatch ? fit.fresh->goals[i].mean : missing)}});
    }
    return json;
}

std::string fitText(const study::Fit& fit) {
    std::vector<Texts> rows = fit.table();
    for (Texts& row : rows)
        row.insert(row.begin() + 2, "→");
    return alignedRows(rows) + "\n" + joined(fit.verdict(), "\n") + "\n";
}

ExitCode fitScene(const Arguments& arguments) {
    const Setup setup = loadForCommand(arguments.files.front(), arguments);
    const FitSettings settings = fitSettingsOf(arguments, setup);
    const Arguments writing = arguments.study.writes ? forWriting(arguments, setup, settings) : Arguments();
    const RunKey before(setup, RunKey::Verdict);
    const Interruption interruption;
    const study::Fit fit =
        runFit(setup, settings, studyOptionsOf(arguments, interruption.token()), [&](const study::Fit& soFar) {
            if (!arguments.json)
                showCaptionedProgress(std::min(soFar.history.size(), soFar.mostTries), soFar.mostTries,
                                      soFar.progressText());
        });
    printNotices(fit.notices);
    if (!arguments.json)
        say(fitText(fit));
    if (arguments.study.writes && fit.met() &&
        !before.isAlike(RunKey(Loader().load(setup.opening, arguments.overrides), RunKey::Verdict),
                        fit.best.keys->names))
        throw InputError({setup.opening.file}, "the scene, a constant or the game changed during the fit, so " +
                                                   joined(pairsOf(fit.factors, fit.best.values), " ") +
                                                   " was not written; fit again");

    std::set<std::string> written;
    if (arguments.study.writes && fit.met())
        for (const SetValue& change : setValues(writing, pairsOf(fit.factors, fit.best.values), true))
            written.insert(change.file);
    if (arguments.json) {
        Json json{{"file", setup.opening.file}};
        json.update(fitJson(fit));
        json["written"] = written;
        printJson(json);
    } else if (arguments.study.writes) {
        say(written.empty() ? "Nothing was written." : "Wrote " + joined({written.begin(), written.end()}, " and "));
    }
    return fit.isFinished ? (fit.met() ? Done : AnswerIsNo) : Interrupted;
}

} // namespace

Command fitCommand() {
    using enum Command::Flag;
    return {"fit",
            "Find the values that meet targets or match a log, and exit with 1 if none do. VALUES is FROM:TO",
            "shakedown fit scenes/hill.yaml --vary cart.rolling=0.05:0.3 --target finish_time=100 --write",
            {OneFile, Studying, Fitting, ChoosingChecks, FileOptions, Overrides, Json},
            fitScene};
}

} // namespace shakedown
