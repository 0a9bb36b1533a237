#include "app/commands/run_report.h"
#include "runner/recording.h"

namespace shakedown {
namespace {

ExitCode runScene(const Arguments& arguments) {
    const std::string& file = arguments.files.front();
    if (arguments.out.empty()) {
        printRunReport(runForCommand(file, arguments), arguments);
        return Done;
    }
    if (arguments.seeds > 1)
        throw InputError({"shakedown run"}, "--out writes one run; leave out --seeds");
    const SeedSummary summary{runInto(loadForCommand(file, arguments), arguments.out, jobFor(arguments))};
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
            {OneFile, Reading, Overrides, Batch, FramesOut, Json},
            runScene};
}

} // namespace shakedown
