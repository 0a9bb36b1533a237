#include "app/commands/json.h"
#include "app/commands/junit.h"
#include "app/commands/run_report.h"
#include "app/commands/study_command.h"
#include "app/commands/terminal.h"
#include "core/base/files.h"
#include "core/base/limits.h"

namespace shakedown {
namespace {

/// `--junit scenes/*.yaml` is an easy slip, and would take the first scene for the report.
void requireReportOrNothing(const std::string& file) {
    std::string present;
    const bool readable = !attempt([&] { present = readBytes(file, limits::roadBytes); });
    if (readable && !present.empty() && extensionOf(file) != ".xml" && present.find("<testsuite") == std::string::npos)
        throw InputError({file}, "the JUnit report would overwrite this file; give --junit a name that ends in .xml");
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
