#include "app/commands/comparison_report.h"
#include "runner/evaluate/pipeline.h"
#include "runner/load/loader.h"

namespace shakedown {
namespace {

/// Loads and runs `file`. `--set` and similar flags apply to simulated runs, and `--read` applies to logs.
OtherRun runNamed(const std::string& file, const Arguments& arguments, bool& anySimulated) {
    Setup setup = loadRun(file, arguments.as, arguments.overrides);
    anySimulated |= setup.simulation() != nullptr;
    setup.scene.compare.runs.clear();
    printNotices(setup.notices);
    const auto shared = std::make_shared<const Setup>(std::move(setup));
    const auto run = simulate(*shared, false, jobFor(arguments));
    printNotices(run->notices);
    return {file, file, shared, run};
}

ExitCode compareFiles(const Arguments& arguments) {
    if (arguments.files.size() < 2)
        throw InputError(
            {"shakedown compare"},
            "name two runs or more: recordings, logs or scenes; `replay` compares a recording with today's constants");
    bool anySimulated = false;
    std::vector<OtherRun> runs;
    for (const std::string& file : arguments.files)
        runs.push_back(runNamed(file, arguments, anySimulated));
    const Overrides& overrides = arguments.overrides;
    if (!anySimulated && (!overrides.assignments.empty() || !overrides.preset.empty() || overrides.seed))
        throw InputError({"shakedown compare"}, "--set, --preset and --seed change a simulation, and none of these "
                                                "runs is a simulation; see `shakedown replay`");
    const Outcome outcome = evaluate(runs.front().setup, runs.front().simulated, {runs.begin() + 1, runs.end()});
    requireValid(outcome);
    return reportComparisons(outcome, arguments.files.front(), arguments);
}

} // namespace

Command compareCommand() {
    using enum Command::Flag;
    return {"compare",
            "Find where each run starts to differ from the first run, and exit with 1 if any does",
            "shakedown compare last-week.shake scenes/hill.yaml --tolerance 0.001",
            {Files, FileOptions, Overrides, Comparing, Force, Json},
            compareFiles};
}

} // namespace shakedown
