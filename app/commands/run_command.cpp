#include "app/commands/run_report.h"
#include "core/base/files.h"
#include "core/export/frames_export.h"

namespace shakedown {
namespace {

ExitCode runScene(const Arguments& arguments) {
    const std::string& out = arguments.out;
    if (!out.empty() && arguments.seeds > 1)
        throw InputError({"shakedown run"}, "--out writes one run; leave out --seeds");
    if (!out.empty())
        requireFramesFormat(out);
    const SeedSummary summary = runForCommand(arguments.files.front(), arguments);
    if (!out.empty()) {
        const Outcome& outcome = summary.outcome;
        if (outcome.run.tables.empty())
            throw InputError({arguments.files.front()}, "nothing is simulated, so there are no frames to write");
        if (outcome.setup->scene.road && isSameFile(out, outcome.setup->scene.road->text))
            throw InputError({out}, "the frames would overwrite the road; choose another file");
        writeFrames(outcome.run.tables.front(), out);
    }
    printRunReport(summary, arguments);
    return Done;
}

} // namespace

Command runCommand() {
    using enum Command::Flag;
    return {"run",
            "Simulate, and print the metrics, findings and checks",
            "shakedown run scenes/hill.yaml --set cart.rolling=0.2 --out race.csv",
            {OneFile, Reading, Overrides, Batch, FramesOut, Json},
            runScene};
}

} // namespace shakedown
