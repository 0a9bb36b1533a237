#include "app/commands/json.h"
#include "app/commands/junit.h"
#include "app/commands/run_report.h"
#include "app/commands/study_command.h"
#include "app/commands/terminal.h"
#include "runner/study/goals.h"
#include "runner/write/authorship.h"
#include "runner/write/job_inputs.h"

namespace shakedown {
namespace {

/// Validates the scene's sweeps and fits, so that a typo is found before someone needs to run them.
void requireValidStudies(const Setup& setup) {
    if (!setup.simulation())
        return;
    for (const SweepSettings& sweep : setup.scene.sweeps)
        std::ignore = study::SweepPlan(setup, sweep);
    for (const FitSettings& fit : setup.scene.fits) {
        study::rangesOf(setup, fit.vary, "a fit");
        study::goalsOf(fit);
    }
}

/// A bad file does not stop the others from being checked.
ExitCode checkScenes(const Arguments& arguments) {
    WriteRules rules{arguments.files, arguments.force};
    if (isAlwaysMarked(arguments.junit))
        rules.require(arguments.junit, {".xml"}); // A report must not take the place of a recording or an export.
    rules.requireMarked({arguments.junit});
    ExitCode worst = Done;
    std::vector<CheckedFile> checked;
    for (const std::string& file : arguments.files) {
        CheckedFile& result = checked.emplace_back(CheckedFile{file});
        result.problem = attempt([&] {
            Arguments checking = arguments;
            checking.overrides.wantsSomeDrive = true;
            Setup setup = loadForCommand(file, checking);
            if (!arguments.junit.empty())
                std::ranges::copy(jobInputsOf(setup), std::back_inserter(rules.inputs));
            SeedSummary summary = runForCommand(std::move(setup), arguments);
            requireValidStudies(*summary.outcome.setup);
            study::holdAcrossSweeps(summary.outcome, sweepRequestOf(arguments));
            printRunReport(summary, arguments);
            result.checks = summary.outcome.checks;
            result.findings = summary.outcome.run.findings;
            worst = std::max(worst, summary.outcome.passed() ? Done : AnswerIsNo);
        });
        if (!result.problem)
            continue;
        complain(*result.problem);
        worst = BadInput;
        if (arguments.json && arguments.files.size() > 1) // Keep one line of output for each file.
            printJson({{"file", file}, {"passed", false}, {"error", result.problem->text()}});
    }
    if (!arguments.junit.empty())
        writeOutput(rules, arguments.junit, junitReport(checked));
    return worst;
}

} // namespace

Command checkCommand() {
    using enum Command::Flag;
    return {"check",
            "Run each file's checks, and exit with 1 if any fails",
            "shakedown check scenes/hill.yaml --seeds 100 --junit checks.xml",
            {Files, FileOptions, Overrides, Batch, Junit, Force, Json},
            checkScenes};
}

} // namespace shakedown
