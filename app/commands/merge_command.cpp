#include "app/commands/audit_command.h"
#include "app/commands/command_line.h"
#include "app/commands/study_command.h"
#include "core/base/text.h"
#include "runner/study/launching.h"
#include "runner/study/sweep_export.h"

namespace shakedown {
namespace {

/// Merges the parts of a launch audit. The report needs the track, which is loaded as the shards loaded it.
ExitCode mergeAudit(Arguments arguments, const parts::Head& head) {
    const Texts files = std::exchange(arguments.files, {arguments.with.empty() ? head.file : arguments.with});
    if (std::error_code ignored; arguments.with.empty() && !std::filesystem::exists(head.file, ignored))
        throw InputError({files.front(), 1}, "these launches were run on " + inQuotes(head.file) +
                                                 ", which cannot be found; give its path with --with");
    WriteRules{files, arguments.force}.require(arguments.out, {".csv", ".jsonl"});
    arguments.launches = true;
    arguments.overrides = overridesIn(head.list("flags"));
    arguments.overrides.mayRun = [&](const SceneCode& code) {
        if (arguments.with.empty())
            throw InputError({files.front(), 1},
                             "its scene runs " + inQuotes(code.text) +
                                 ", and a part is not allowed to start code; name the scene with --with");
        return true;
    };
    Setup setup = loadForCommand(arguments.files.front(), arguments);
    requireTrack(setup);
    std::ranges::copy(files, std::back_inserter(arguments.files)); // No output may replace a part.
    requireAuditTargets(arguments, setup);
    auto tally = mergeLaunches(setup, files, head);
    return reportAudit(arguments, std::move(setup), {std::move(tally)});
}

ExitCode mergeParts(const Arguments& arguments) {
    const parts::Head head = parts::headOfAll(arguments.files);
    if (head.kind == launchesKind)
        return mergeAudit(arguments, head);
    if (!(arguments.with + arguments.map + arguments.html + arguments.junit).empty())
        throw InputError({"shakedown merge"},
                         "--with, --map, --html and --junit are for launches, and these are parts of a sweep");
    const WriteRules rules{arguments.files, arguments.force};
    rules.require(arguments.out, {".csv", ".json", ".jsonl"});
    const auto sweep = study::mergeSweep(arguments.files, head);
    if (!arguments.out.empty())
        writeOutput(rules, arguments.out, sweepProducer(*sweep, arguments.out));
    return reportSweep(*sweep, arguments);
}

} // namespace

Command mergeCommand() {
    using enum Command::Flag;
    return {"merge",
            "Join the parts of a sweep or a launch audit, and report as if it had run whole",
            "shakedown merge shard-*.part --out runs.csv",
            {Merging, Force, Json},
            mergeParts};
}

} // namespace shakedown
