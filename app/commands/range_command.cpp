#include "app/commands/json.h"
#include "app/commands/study_command.h"
#include "app/commands/terminal.h"
#include "core/base/text.h"
#include "runner/study/safe_range.h"

namespace shakedown {
namespace {

Json rangeJson(const study::SafeRange& range) {
    Json json{{"key", range.key},       {"unit", range.unit},    {"value", jsonOf(range.present)},
              {"tried", range.tried()}, {"safe", Json::array()}, {"unsafe", Json::array()},
              {"edges", Json::array()}};
    for (const study::SafeRange::Stretch& stretch : range.stretches) {
        Json& added = json[stretch.faults.empty() ? "safe" : "unsafe"].emplace_back(
            Json{{"from", jsonOf(stretch.from)}, {"to", jsonOf(stretch.to)}, {"tried", stretch.tried}});
        if (!stretch.faults.empty())
            added.update({{"checks", stretch.faults}, {"failed", stretch.failed}, {"patchy", stretch.isPatchy()}});
    }
    for (const study::SafeRange::Edge& edge : range.edges)
        json["edges"].push_back({{"safe", jsonOf(edge.safe)},
                                 {"unsafe", jsonOf(edge.unsafe)},
                                 {"checks", edge.faults},
                                 {"detail", edge.detail}});
    return json;
}

ExitCode findRanges(const Arguments& arguments) {
    const Setup setup = loadForCommand(arguments.files.front(), arguments);
    const std::vector<Variation> vary =
        arguments.study.vary.empty() ? study::everyTunableOf(setup, false) : variationsOf(arguments);
    if (std::ranges::count(setup.scene.definitions, Definition::Kind::Check, &Definition::kind) == 0)
        printNotices(
            {{{setup.opening.file}, "the scene has no checks of its own, so almost any value counts as safe"}});
    for (const Definition& check : setup.scene.definitions)
        if (!check.across.empty())
            printNotices({{check.location,
                           inQuotes(check.name) + " is judged on these runs alone, and not across " + check.across}});

    Json ranges = Json::array();
    const auto show = [&](const study::SafeRange& range) {
        ranges.push_back(rangeJson(range));
        if (arguments.json)
            return;
        say(range.key + ", now " + quantityText(range.present, range.unit) + ": " + range.text());
        showProgress(ranges.size(), vary.size());
    };
    findSafeRanges(setup, vary, arguments.study.seeds.value_or(1), studyOptionsOf(arguments), show);
    if (arguments.json)
        printJson({{"file", setup.opening.file}, {"seeds", arguments.study.seeds.value_or(1)}, {"ranges", ranges}});
    return Done;
}

} // namespace

Command rangeCommand() {
    using enum Command::Flag;
    return {"range",
            "Find the range of each tunable in which every check passes. VALUES is FROM:TO",
            "shakedown range scenes/hill.yaml --vary road.grade_ceiling --seeds 20",
            {OneFile, Studying, ChoosingChecks, FileOptions, Overrides, Json},
            findRanges};
}

} // namespace shakedown
