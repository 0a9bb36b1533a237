#include "app/commands/html.h"
#include "app/commands/junit.h"
#include "app/commands/run_report.h"
#include "app/commands/study_command.h"
#include "app/commands/terminal.h"
#include "app/window/application.h"
#include "core/base/text.h"
#include "panels/explore/coverage_picture.h"
#include "runner/write/authorship.h"

#include <filesystem>

namespace shakedown {
namespace {

using explore::Discovery;
using explore::Exploration;

struct Report {
    const Setup& setup;
    const Exploration& result;
    Texts scenes; ///< The file of each finding. Empty without `--out`.

    [[nodiscard]] std::string alikeText(const Discovery& discovery) const {
        return discovery.alike.empty() ? ""
                                       : "The same was seen at " + counted(discovery.alike.size(), "other place") + ".";
    }

    [[nodiscard]] Json json() const {
        Json json{{"file", setup.opening.file},
                  {"passed", result.failures() == 0 && !result.wasCancelled},
                  {"seed", setup.scene.seed},
                  {"plays", result.plays},
                  {"played", jsonOf(snapped(result.played, 0.001))},
                  {"places", result.map.cells.size()},
                  {"place_size", jsonOf(result.map.size)},
                  {"controls", result.controls},
                  {"findings", Json::array()},
                  {"notices", jsonOf(result.notices)}};
        for (std::size_t i = 0; const Discovery& discovery : result.found) {
            Json& finding = json["findings"].emplace_back(findingJson(discovery.finding));
            finding["input"] = discovery.steps;
            for (const Spot& spot : discovery.alike)
                finding["also_at"].push_back(spot.inFile);
            if (!scenes.empty())
                finding["scene"] = scenes[i++];
        }
        return json;
    }

    [[nodiscard]] std::string text() const {
        std::string text = setup.opening.file + ": " + result.effortText() + "\n" +
                           (result.controls.empty() ? "" : "The controls are " + result.controls + ".\n") + "\n";
        for (std::size_t i = 0; const Discovery& discovery : result.found) {
            text += findingsText({discovery.finding}) + "      To see it: " + discovery.steps + ". " +
                    alikeText(discovery) + "\n";
            text += scenes.empty() ? "\n" : "      Kept as " + scenes[i++] + "\n\n";
        }
        return text + result.verdict() +
               (result.failures() == 0
                    ? ""
                    : " `shakedown repair " + shellWord(setup.opening.file) + "` looks for constants that mend " +
                          (result.failures() > 1 ? "them." : "it.")) +
               "\n";
    }

    [[nodiscard]] std::string html() const {
        std::string page =
            pageStart("Exploration of " + setup.opening.file) +
            element("p", result.verdict(), result.failures() == 0 ? "good" : "bad") +
            element("p",
                    result.effortText() + (result.controls.empty() ? "" : " The controls are " + result.controls + "."),
                    "muted") +
            element("h2", "The map") + figureOf(coveragePictureOf(result, {1400, 760}), "Where the player has been");
        std::string cards;
        for (std::size_t i = 0; i < result.found.size(); ++i) {
            const Discovery& it = result.found[i];
            cards += figureOf(coveragePictureOf(result, {480, 280}, i),
                              std::to_string(i + 1) + ". " + explore::kindOf(it.finding) + ": " + it.finding.message,
                              element("p", "To see it: " + it.steps + ". " + alikeText(it)) +
                                  element("p", it.finding.why + " " + it.finding.remedy, "muted") +
                                  (scenes.empty() ? "" : element("code", "shakedown " + shellWord(scenes[i]))));
        }
        return page + (cards.empty() ? "" : element("h2", "Findings") + "<div class=\"cards\">" + cards + "</div>\n") +
               "</html>\n";
    }

    /// A failed case for each kind of failure, or else one that passes.
    [[nodiscard]] CheckedFile checked() const {
        CheckedFile file{setup.opening.file};
        for (const Discovery& discovery : result.found) {
            Finding finding = discovery.finding;
            finding.check = finding.kind == "check" ? finding.check : "no_" + finding.kind;
            finding.message += ". To see it: " + discovery.steps;
            if (finding.fails() && std::ranges::count(file.checks, finding.check, &CheckResult::name) == 0)
                file.checks.push_back({finding.check, "this must not happen under any input", false, finding.message});
            file.findings.push_back(std::move(finding));
        }
        if (file.checks.empty())
            file.checks.push_back(
                {"no_failures", "the exploration ends, and finds no failure", !result.wasCancelled, result.verdict()});
        return file;
    }
};

/// No file is replaced: a scene that is there already is left as it is, and any other gets a new name.
Texts keepScenes(const Setup& setup, const Exploration& result, const Arguments& arguments, const WriteRules& rules) {
    Texts names;
    OutputFiles files(rules);
    const std::string tag = arguments.shard.count > 1 ? "-shard" + std::to_string(arguments.shard.index) : "";
    for (const Discovery& discovery : result.found) {
        const std::string& name = names.emplace_back(keptSceneName(setup, discovery, arguments.out, tag, names));
        if (std::error_code ignored; !std::filesystem::exists(name, ignored))
            files.add(name, keptSceneText(setup, discovery, name));
    }
    files.handOver();
    return names;
}

ExitCode exploreGame(const Arguments& given) {
    Arguments arguments = given;
    arguments.overrides.wantsSomeDrive = true;
    const Setup setup = loadForCommand(arguments.files.front(), arguments);
    const WriteRules rules = writeRulesFor(setup, arguments);
    rules.require(arguments.html, {".html"});
    if (isAlwaysMarked(arguments.junit))
        rules.require(arguments.junit, {".xml"});
    rules.requireMarked({arguments.junit});
    if (std::error_code ignored; !arguments.out.empty()) {
        if (std::filesystem::exists(arguments.out, ignored) && !std::filesystem::is_directory(arguments.out, ignored))
            throw InputError({arguments.out}, "this is a file, and --out names a folder for the scenes");
        std::ignore =
            explore::keptSceneText(setup, {}, arguments.out + "/any.yaml"); // Throws if no scene can be kept there.
    }

    const Interruption interruption;
    const auto show = [&](const Exploration& soFar) {
        if (!arguments.json)
            showCaptionedProgress(std::min<std::size_t>(static_cast<std::size_t>(100 * soFar.progress), 99), 100,
                                  soFar.activity + "; " + counted(soFar.map.cells.size(), "place") + ", " +
                                      counted(soFar.found.size(), "finding"));
    };
    const Exploration result = runExploration(
        setup, explore::ExploreRequest{arguments.budget.value_or(explore::usualExploreSeconds), arguments.plays,
                                       arguments.shard, arguments.jobs, interruption.token(), show});
    showProgress(1, 1);
    printNotices(result.notices);
    Report report{setup, result};
    // What was found is printed even if it cannot be written.
    const auto problem = attempt([&] {
        report.scenes = arguments.out.empty() ? Texts() : keepScenes(setup, result, arguments, rules);
        OutputFiles files(rules);
        if (!arguments.junit.empty())
            files.add(arguments.junit, junitReport({report.checked()}));
        if (!arguments.html.empty()) {
            const OffscreenApplication application;
            files.add(arguments.html, report.html());
        }
        files.commit();
    });
    arguments.json ? printJson(report.json()) : say(report.text());
    if (problem)
        throw InputError(*problem);
    return result.wasCancelled ? Interrupted : (result.failures() > 0 ? AnswerIsNo : Done);
}

} // namespace

Command exploreCommand() {
    using enum Command::Flag;
    return {"explore",
            "Play a game in search of faults, and exit with 1 if it finds a failure",
            "shakedown explore scenes/hill.yaml --plays 100 --out tests",
            {OneFile, Exploring, Junit, Force, FileOptions, Overrides, Json},
            exploreGame};
}

} // namespace shakedown
