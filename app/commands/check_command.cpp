#include "app/commands/json.h"
#include "app/commands/junit.h"
#include "app/commands/run_report.h"
#include "app/commands/study_command.h"
#include "app/commands/terminal.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "runner/study/goals.h"

namespace shakedown {
namespace {

/// `--junit scenes/*.yaml` is an easy slip, and would take the first scene for the report.
void requireReportOrNothing(const std::string& file) {
    std::string present;
    const bool readable = !attempt([&] { present = readBytes(file, limits::roadBytes); });
    if (readable && !present.empty() && extensionOf(file) != ".xml" && present.find("<testsuite") == std::string::npos)
        throw InputError({file}, "the JUnit report would overwrite this file; give --junit a name that ends in .xml");
}

/// So that a typo in one is not found only on the day that it is needed.
void requireSoundStudies(const Setup& setup) {
    if (!setup.simulation)
        return;
    for (const SweepSettings& sweep : setup.scene.sweeps)
        std::ignore = study::SweepPlan(setup, sweep);
    for (const FitSettings& fit : setup.scene.fits)
        study::rangesOf(setup, fit.vary, "a fit"), study::goalsOf(fit);
}

/// A bad file does not stop the others from being checked.
ExitCode checkScenes(const Arguments& arguments) {
    if (!arguments.junit.empty())
        requireReportOrNothing(arguments.junit);
    ExitCode worst = Done;
    std::vector<CheckedFile> checked;
    for (const std::string& file : arguments.files) {

        CheckedFile& result = checked.emplace_back(CheckedFile{file});
        result.problem = attempt([&] {
            SeedSummary summary = runForCommand(file, arguments);
            if (summary.outcome.setup->opening.kind == FileKind::Tuning && !arguments.as)
                printNotices(
                    {{{file}, "this was read as a tuning file, so nothing ran; if it is a scene, add --as scene"}});
            requireSoundStudies(*summary.outcome.setup);
            study::holdAcrossSweeps(summary.outcome, sweepRequestOf(arguments));
            printRunReport(summary, arguments);
            result.checks = summary.outcome.checks;
            result.findings = summary.outcome.run.findings;
            worst = std::max(worst, summary.outcome.failedChecks() > 0 ? AnswerIsNo : Done);
        });
        if (!result.problem)
            continue;
        complain(*result.problem);
        worst = BadInput;
        if (arguments.json && arguments.files.size() > 1) // So that the lines still match the files.
            printJson({{"file", file}, {"passed", false}, {"error", result.problem->text()}});
    }
    if (!arguments.junit.empty())
        writeAtomically(arguments.junit, junitReport(checked));
    return worst;
}

} // namespace

Command checkCommand() {
    using enum Command::Flag;
    return {"check",
            "Run each file's checks, and exit with 1 if any fails",
            "shakedown check scenes/hill.yaml --seeds 100 --junit checks.xml",
            {Files, Reading, Overrides, Batch, Junit, Json},
            checkScenes};
}

} // namespace shakedown
