#include "app/commands/audit_command.h"

#include "app/commands/audit_report.h"
#include "app/commands/study_command.h"
#include "app/commands/terminal.h"
#include "app/window/application.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/export/frames_export.h"
#include "panels/common/theme.h"
#include "panels/map/map_picture.h"
#include "runner/evaluate/pipeline.h"
#include "runner/evaluate/verdict.h"
#include "runner/load/loader.h"
#include "runner/study/launching.h"
#include "runner/write/sealing.h"

namespace shakedown {

namespace {

/// The command-line flags that load the same track, car and rules again.
Texts trackFlagsOf(const Arguments& arguments, const Setup& setup, bool sealed) {
    const Overrides& given = arguments.overrides;
    const auto pointText = [](const glm::dvec3& at) {
        return exactText(at.x) + "," + exactText(at.y) + "," + exactText(at.z);
    };
    Texts words;
    const auto add = [&](const std::string& flag, const std::string& value) {
        if (!value.empty())
            words.push_back(flag + "=" + value);
    };
    add("--preset", given.preset);
    add("--seed", given.seed ? std::to_string(*given.seed) : "");
    add("--seconds", given.seconds ? exactText(*given.seconds) : "");
    add("--up", upAxisName(given.up.value_or(UpAxis::Guess)));
    add("--encoding", given.encoding);
    for (const HeightMapSettings::Field& field : HeightMapSettings::fields) {
        Texts numbers;
        std::ranges::transform(given.world.heightMap.*field.numbers, std::back_inserter(numbers), exactText);
        add(std::string("--map-") + field.key, joined(numbers, ","));
    }
    add("--scale", given.world.scale ? exactText(*given.world.scale) : "");
    add("--start", given.world.start.empty() ? "" : pointText(*setup.scene.track.start));
    add("--lap", given.world.lapFile);
    for (const RolePattern& pattern : given.world.roles)
        add(pattern.location.file, pattern.text);
    for (const std::string& assignment : given.assignments)
        add("--set", assignment);
    add("--set", arguments.seal.empty() ? "" : std::string(containment::sealKey) + (sealed ? "=true" : "=false"));
    for (const glm::dvec3& escape : sealed ? setup.scene.track.escapes : std::vector<glm::dvec3>())
        add("--seal-against", pointText(escape));
    return words;
}

/// The shell command that opens the editor with the flags from `trackFlagsOf`.
std::string replayCommandOf(const Arguments& arguments, const Setup& setup, bool sealed) {
    Texts words = trackFlagsOf(arguments, setup, sealed);
    words.insert(words.begin(), {"shakedown", (setup.opening.file.starts_with('-') ? "./" : "") + setup.opening.file});
    std::ranges::transform(words, words.begin(), shellWord);
    return joined(words, " ");
}

bool writesPart(const Arguments& arguments) {
    return extensionOf(arguments.out) == parts::ending;
}

/// Runs the launches. With `--seal`, returns two tallies: before and after sealing.
std::vector<std::shared_ptr<const launches::Tally>> launchAll(const Arguments& arguments, Setup& setup) {
    const auto launch = [&](bool asDrawn) {
        LaunchRequest request{.asDrawn = asDrawn,
                              .quick = arguments.quick,
                              .jobs = arguments.jobs,
                              .shard = arguments.shard,
                              .part = writesPart(arguments) ? arguments.out : "",
                              .fresh = arguments.fresh,
                              .flags = trackFlagsOf(arguments, setup, !arguments.overrides.world.escapes.empty())};
        if (!arguments.json)
            request.onProgress = [](const std::shared_ptr<const launches::Tally>& tally) {
                showCaptionedProgress(tally->results.size(), tally->planned,
                                      progressText(*tally) + "; " +
                                          std::to_string(tally->count(launches::Ending::Escaped)) + " escaped");
            };
        return runLaunches(setup, request);
    };
    std::vector tallies{launch(!arguments.seal.empty())};
    if (!arguments.seal.empty())
        tallies.push_back(sealAgainstLaunches(setup, *tallies.front(), [&] { return launch(false); }));
    return tallies;
}

Texts writeAuditFiles(const Arguments& arguments, const AuditReport& report) {
    OutputFiles files(writeRulesFor(*report.outcome.setup, arguments));
    if (!arguments.seal.empty())
        addSealedFiles(report.outcome, arguments.seal, files);
    if (!arguments.junit.empty())
        files.add(arguments.junit, junitReport({report.judged}));
    if (!arguments.out.empty()) {
        const Records rows = recordsOf(report.tallies.back()->results, report.tallies.back()->mesh());
        files.add(arguments.out, recordsProducer(rows, arguments.out));
    }
    if (arguments.map.empty() && arguments.html.empty())
        return files.commit();
    const OffscreenApplication application;
    if (!arguments.map.empty())
        files.add(arguments.map,
                  mapAsPng(report.outcome.run.maps, [&](const Map& map) { return report.tracesOn(map); }));
    if (!arguments.html.empty())
        files.add(arguments.html, report.html());
    return files.commit();
}

ExitCode auditOneLaunch(const Arguments& arguments, const Setup& setup) {
    if (arguments.launches || !(arguments.seal + arguments.map + arguments.html + arguments.junit).empty())
        throw InputError({"shakedown audit"},
                         "--launch replays one launch, and writes nothing; leave out the other flags");
    const auto run = simulate(setup, false);
    if (run->refusal)
        throw InputError(*run->refusal);
    std::vector<Finding> findings = run->findings;
    applyAcceptances(setup.scene, findings);
    const Finding& finding = *std::ranges::find(findings, "launch", &Finding::kind);
    if (arguments.json)
        printJson({{"file", setup.opening.file},
                   {"launch", placedRowsJson(*std::ranges::find(run->records, "launch", &Records::name)).front()}});
    else
        say(finding.message + ".\n" + finding.why);
    return finding.fails() ? AnswerIsNo : Done;
}

ExitCode auditTrack(const Arguments& arguments) {
    Setup setup = loadForCommand(arguments.files.front(), arguments);
    requireTrack(setup);
    requireAuditTargets(arguments, setup);
    if (replayOf(setup) > 0)
        return auditOneLaunch(arguments, setup);
    if (writesPart(arguments))
        clearForPart(arguments.out, writeRulesFor(setup, arguments));
    if (!arguments.seal.empty())
        setup = withSealing(std::move(setup));
    auto tallies =
        arguments.launches ? launchAll(arguments, setup) : std::vector<std::shared_ptr<const launches::Tally>>();
    if (!writesPart(arguments))
        return reportAudit(arguments, std::move(setup), std::move(tallies));
    // A part has no verdict: `merge` gives it.
    const std::size_t count = tallies.front()->results.size();
    if (arguments.json)
        printJson({{"file", setup.opening.file},
                   {"shard", arguments.shard.text()},
                   {"runs", count},
                   {"written", {arguments.out}}});
    else
        say("Wrote " + arguments.out + ": shard " + arguments.shard.text() + ", " + counted(count, "run"));
    return Done;
}

} // namespace

void requireAuditTargets(const Arguments& arguments, const Setup& setup) {
    const SourceLocation location{"shakedown audit"};
    if (!arguments.launches && (arguments.quick || !arguments.out.empty() || arguments.shard.count > 1))
        throw InputError(location, "--quick, --shard and --out apply only to launches; add --launches");
    if (arguments.shard.count > 1 && !writesPart(arguments))
        throw InputError(location, "a shard of launches must be saved for `merge`; add --out NAME.part");
    if (writesPart(arguments) && !arguments.seal.empty())
        throw InputError(location,
                         "--seal needs every launch at once; seal first, and then shard the sealed mesh's audit");
    if (writesPart(arguments) && !(arguments.map + arguments.html + arguments.junit).empty())
        throw InputError(location, "a part has no report; give --map, --html and --junit to `merge`");
    const WriteRules rules = writeRulesFor(setup, arguments);
    for (const auto& [file, endings] : {std::pair(arguments.map, Texts{".png"}),
                                        {arguments.html, {".html"}},
                                        {arguments.junit, {".xml"}},
                                        {arguments.out, {".csv", ".jsonl", parts::ending}}})
        rules.require(file, endings);
    if (!arguments.seal.empty())
        requireSealTarget(arguments.seal, rules);
}

ExitCode reportAudit(const Arguments& arguments, Setup setup,
                     std::vector<std::shared_ptr<const launches::Tally>> tallies) {
    AuditReport report{.tallies = std::move(tallies)};
    for (const auto& tally : report.tallies)
        report.replayCommands.push_back(replayCommandOf(arguments, setup, tally->ground->isSealed));
    report.outcome = auditOnce(std::move(setup));
    report.judge();
    report.written = writeAuditFiles(arguments, report);
    arguments.json ? printJson(report.json()) : say(report.text());
    return report.passed() ? Done : AnswerIsNo;
}

Command auditCommand() {
    using enum Command::Flag;
    return {
        "audit",
        "Find where a car can leave a track or get stuck, throw cars at its walls, and seal it with invisible walls",
        "shakedown audit track.glb --start=10,0,-25 --road asphalt --launches --seal sealed.glb --html audit.html",
        {OneFile, FileOptions, Overrides, Auditing, Sharding, Junit, Force, Json},
        auditTrack};
}

} // namespace shakedown
