#include "app/commands/run_report.h"
#include "runner/write/recording.h"

namespace shakedown {
namespace {

ExitCode runScene(const Arguments& arguments) {
    const std::string& file = arguments.files.front();
    if (arguments.out.empty()) {
        printRunReport(runForCommand(loadForCommand(file, arguments), arguments), arguments);
        return Done;
    }
    if (arguments.seeds > 1)
        throw InputError({"shakedown run"}, "--out writes one run; leave out --seeds");
    const Setup setup = loadForCommand(file, arguments);
    const SeedSummary summary{runInto(setup, arguments.out, writeRulesFor(setup, arguments), jobFor(arguments))};
    printNotices(summary.outcome.run.notices);
    printRunReport(summary, arguments);
    return Done;
}

} // namespace

Command runCommand() {
    using enum Command::Flag;
    return {"run",
            "Simulate or read, and print the metrics, findings and checks",
            "shakedown run scenes/hill.yaml --set cart.rolling=0.2 --out race.shake",
            {OneFile, FileOptions, Overrides, Batch, FramesOut, Force, Json},
            runScene};
}

} // namespace shakedown
