#include "app/commands/run_report.h"
#include "app/commands/study_command.h"
#include "app/commands/terminal.h"
#include "core/base/text.h"
#include "runner/study/ranking.h"

namespace shakedown {
namespace {

Json rankingJson(const std::string& file, const study::Ranking& ranking) {
    Json json{{"file", file},
              {"metric", ranking.metric},
              {"value", jsonOf(ranking.present.mean)},
              {"threshold", jsonOf(ranking.floor())},
              {"effects", Json::array()},
              {"findings", Json::array()}};
    for (const study::Effect& effect : ranking.effects)
        json["effects"].push_back({{"key", effect.key},
                                   {"effect", jsonOf(effect.size())},
                                   {"from", jsonOf(effect.from)},
                                   {"to", jsonOf(effect.to)},
                                   {"min", jsonOf(effect.least)},
                                   {"max", jsonOf(effect.most)},
                                   {"direction", effect.direction},
                                   {"gaps", effect.gaps}});
    std::ranges::transform(ranking.findings(), std::back_inserter(json["findings"]), findingJson);
    return json;
}

std::string rankingText(const std::string& file, const study::Ranking& ranking) {
    constexpr double barWidth = 20;
    const auto shown = [&](double value) { return quantityText(value, ranking.unit); };
    std::vector<Texts> rows;
    for (const study::Effect& effect : ranking.effects) {
        if (ranking.isIdle(effect))
            continue;
        const double share = effect.size() > 0 ? effect.size() / ranking.effects.front().size() : 0;
        rows.push_back({effect.key, std::string(std::lround(share * barWidth), '#'), shown(effect.size()),
                        shown(effect.least) + " at " + study::shownText(effect.leastAt, effect.unit),
                        shown(effect.most) + " at " + study::shownText(effect.mostAt, effect.unit),
                        effect.gaps > 0 ? "missing at " + counted(effect.gaps, "value") : ""});
    }
    if (!rows.empty())
        rows.insert(rows.begin(), {"tunable", "", "effect", "least", "most"});
    const std::vector<Finding> findings = ranking.findings();
    return file + ": " + ranking.metric + " is " + shown(ranking.present.mean) +
           (ranking.present.count > 1
                ? " ± " + shown(ranking.present.deviation()) + " over " + counted(ranking.present.count, "seed")
                : "") +
           "\n" + (rows.empty() ? "" : "\n" + alignedRows(rows)) +
           (findings.empty() ? "" : "\nFindings\n" + findingsText(findings));
}

ExitCode rankScene(const Arguments& arguments) {
    const Setup setup = loadForCommand(arguments.files.front(), arguments);
    if (arguments.study.metrics.size() > 1)
        throw InputError({"--metric"}, "a ranking uses one metric; run `rank` once for each metric");
    study::RankRequest request{arguments.study.metrics.front(),
                               arguments.study.vary.empty() ? study::everyTunableOf(setup, true)
                                                            : variationsOf(arguments),
                               arguments.study.seeds.value_or(1)};
    request.threshold = arguments.study.threshold ? *arguments.study.threshold / 100 : request.threshold;
    request.location = {setup.opening.file};
    const study::Ranking ranking = rankTunables(setup, request, studyOptionsOf(arguments), [&](const auto& soFar) {
        if (!arguments.json)
            showProgress(soFar.effects.size(), soFar.planned);
    });
    arguments.json ? printJson(rankingJson(setup.opening.file, ranking))
                   : say(rankingText(setup.opening.file, ranking));
    return Done;
}

} // namespace

Command rankCommand() {
    using enum Command::Flag;
    return {"rank",
            "Rank the tunables by their effect on a metric, and name those that have none",
            "shakedown rank scenes/hose.yaml --preset both-bugs --metric mean_tip_height",
            {OneFile, Studying, Ranking, FileOptions, Overrides, Json},
            rankScene};
}

} // namespace shakedown
