#include "app/commands/command.h"
#include "app/commands/json.h"
#include "app/commands/terminal.h"
#include "runner/evaluate/pipeline.h"
#include "runner/load/loader.h"
#include "runner/load/open_file.h"
#include "runner/setup/overlays.h"
#include "runner/write/exporting.h"

namespace shakedown {
namespace {

ExitCode exportFiles(const Arguments& arguments) {
    Setup setup = Loader().load(openConstants(arguments.files.front(), arguments.as, arguments.overrides.encoding),
                                arguments.overrides);
    if (setup.traits().isLive && setup.scene.tuning.empty()) { // Only the game's page knows its tunables.
        Setup brief = setup;
        brief.scene.seconds = 1.0 / brief.scene.rate;
        brief.scene.probe.clear();
        const std::shared_ptr<const Run> run = simulate(brief, false);
        setup = run->refusal ? throw InputError(*run->refusal) : describedBy(setup, run->game);
    }
    printNotices(setup.notices);
    if (setup.traits().isStored && setup.tuning.settings().empty())
        throw InputError({setup.opening.file}, "a log has no constants to export; `run --out` writes its frames");
    const Texts targets = arguments.targets.empty() ? exportTargetsOf(setup) : arguments.targets;
    if (targets.empty())
        throw InputError({setup.opening.file},
                         "there is nowhere to export to; give --to, or list files under `export:` in a scene");
    std::vector<Diagnostic> warnings;
    if (!arguments.checkOnly && !setup.traits().isLive)
        if (const auto warning = failedChecksWarning(runOnce(setup).checks))
            warnings.push_back({{setup.opening.file}, *warning});

    bool upToDate = true;
    Json exports = Json::array();
    std::vector<Texts> rows;
    for (const ExportResult& result : exportTuning(
             setup, targets, arguments.checkOnly ? ExportMode::Check : ExportMode::Write, {.force = arguments.force})) {
        const std::string state =
            std::array{"up to date", "written", "stale", "missing"}.at(static_cast<std::size_t>(result.state));
        upToDate &= result.state == ExportResult::State::UpToDate || result.state == ExportResult::State::Written;
        exports.push_back({{"file", result.file}, {"state", state}});
        rows.push_back({state, result.file});
        std::ranges::copy(result.losses, std::back_inserter(warnings));
    }
    for (const Diagnostic& warning : warnings)
        complain({warning.location, "warning: " + warning.message});
    if (arguments.json)
        printJson({{"file", setup.opening.file}, {"exports", exports}, {"warnings", jsonOf(warnings)}});
    else
        say(alignedRows(rows) + (upToDate ? ""
                                          : "Export again without --check, and commit the result. If the export was "
                                            "made with a preset, give the same --preset.\n"));
    return upToDate ? Done : AnswerIsNo;
}

} // namespace

Command exportCommand() {
    using enum Command::Flag;
    return {"export",
            "Write the tuning as JSON, TypeScript, JavaScript or a C++ header, or a playable build",
            "shakedown export scenes/hill.yaml --to game/src/tuning.ts",
            {OneFile, Export, Force, FileOptions, Overrides, Json},
            exportFiles};
}

} // namespace shakedown
