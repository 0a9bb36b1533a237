#include "app/commands/comparison_report.h"
#include "runner/evaluate/pipeline.h"
#include "runner/load/loader.h"
#include "runner/load/recorded_scenes.h"

namespace shakedown {
namespace {

ExitCode replayRecording(const Arguments& arguments) {
    const Opening opening = openReplay(arguments.files.front(), {arguments.with, arguments.asRecorded});
    const auto setup = std::make_shared<const Setup>(Loader().load(opening, arguments.overrides));
    printNotices(setup->notices);
    const Outcome outcome = Pipeline().run(setup);
    // A recorded formula may name a constant that no longer exists. The frames can still be compared.
    if (const Reference& recording = outcome.references.front(); recording.problem)
        throw InputError(*recording.problem);
    printNotices(outcome.references.front().simulated->notices);
    return reportComparisons(outcome, "the replay", arguments);
}

} // namespace

Command replayCommand() {
    using enum Command::Flag;
    return {"replay",
            "Simulate a recording again with today's constants, and exit with 1 if it differs",
            "shakedown replay last-week.shake",
            {OneFile, Replaying, Overrides, Comparing, Force, Json},
            replayRecording};
}

} // namespace shakedown
