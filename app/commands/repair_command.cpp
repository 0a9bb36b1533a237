#include "app/commands/run_report.h"
#include "app/commands/set_command.h"
#include "app/commands/study_command.h"
#include "app/commands/terminal.h"
#include "core/base/text.h"
#include "runner/explore/repair.h"
#include "runner/setup/run_key.h"

namespace shakedown {
namespace {

using explore::Offer;
using explore::Repair;

Json offerJson(const Offer& offer) {
    Json json{
        {"changes", Json::array()}, {"repaired", offer.repaired}, {"diff", Json::array()}, {"feel", Json::object()}};
    for (const Offer::Change& change : offer.changes)
        json["changes"].push_back({{"key", change.key}, {"from", jsonOf(change.from)}, {"to", jsonOf(change.to)}});
    for (const Offer::Line& line : offer.diff)
        json["diff"].push_back(
            {{"file", line.location.file}, {"line", line.location.line}, {"from", line.before}, {"to", line.after}});
    for (const explore::Figure& figure : offer.feel.figures)
        json["feel"][figure.name] = {
            {"from", jsonOf(figure.before)}, {"to", jsonOf(figure.after)}, {"unit", figure.unit}};
    json["path_shift"] = jsonOf(offer.feel.pathShift);
    return json;
}

Json repairJson(const Setup& setup, const Repair& repair, const std::set<std::string>& written) {
    const Json best = offerJson(repair.offers.empty() ? Offer() : repair.offers.front());
    Json json{{"file", setup.opening.file}, {"changes", best["changes"]}, {"repaired", best["repaired"]},
              {"left", Json::array()},      {"offers", Json::array()},    {"findings", Json::array()},
              {"written", written}};
    for (const Repair::Fault& fault : repair.left())
        json["left"].push_back(fault.kind);
    std::ranges::transform(repair.offers, std::back_inserter(json["offers"]), offerJson);
    for (const Repair::Fault& fault : repair.faults)
        json["findings"].emplace_back(findingJson(fault.finding))["bearing"] = fault.bearing;
    return json;
}

std::string offerText(const Offer& offer, std::size_t number) {
    std::string text = std::to_string(number) + ". " + offer.title() + " mends " + joined(offer.repaired, ", ") +
                       (offer.plays > 0 ? ". " + counted(offer.plays, "new play") + " found nothing new." : "") + "\n";
    for (const Offer::Line& line : offer.diff)
        text += "  " + line.location.file + ":" + std::to_string(line.location.line) + "\n" +
                (line.before.empty() ? "" : "  - " + onOneLine(line.before) + "\n") + "  + " + onOneLine(line.after) +
                "\n";
    std::vector<Texts> rows = offer.feelRows();
    for (Texts& row : rows)
        row.insert(row.begin() + 2, row[1].empty() ? "" : "→");
    return text + alignedRows(rows) + "\n";
}

std::string repairText(const Setup& setup, const Repair& repair) {
    std::string text = setup.opening.file + ": " +
                       (repair.faults.empty() ? "no failure was found" : counted(repair.faults.size(), "failure")) +
                       ", in " + fixedText(repair.seconds, 0) + " s" +
                       (repair.wasCancelled ? ", when it was cancelled" : "") + "\n\n";
    for (const Repair::Fault& fault : repair.faults)
        if (!repair.offers.empty() && std::ranges::count(repair.offers.front().repaired, fault.kind) > 0)
            text += "  ✗ " + (fault.finding.kind == "check" ? "" : fault.kind + ": ") + fault.finding.message + "\n" +
                    (fault.bearing.empty() ? "" : "      It depends on " + someOf(fault.bearing) + "\n") + "\n";
    for (std::size_t i = 0; i < repair.offers.size(); ++i)
        text += offerText(repair.offers[i], i + 1);
    for (const Repair::Fault& fault : repair.left())
        text += "Left:\n" + findingsText({fault.finding}) + "      " + Repair::reasonFor(fault) + "\n\n";
    return text;
}

/// Returns the files that were written.
std::set<std::string> save(const Offer& offer, const Setup& setup, Arguments arguments) {
    Texts pairs;
    for (const Offer::Change& change : offer.changes)
        pairs.push_back(change.key + "=" + valueText(change.to));
    if (!arguments.overrides.assignments.empty())
        printNotices({{{"--set"}, "its values held only during the search, and are not written"}});
    if (!RunKey(setup, RunKey::Verdict)
             .isAlike(RunKey(Loader().load(setup.opening, arguments.overrides), RunKey::Verdict)))
        throw InputError({setup.opening.file}, "the scene, a constant or the game changed during the search, so " +
                                                   joined(pairs, " ") + " was not written; repair again");
    arguments.overrides.assignments.clear();
    std::set<std::string> written;
    for (const SetValue& change : setValues(arguments, pairs, true))
        written.insert(change.file);
    return written;
}

ExitCode repairGame(const Arguments& given) {
    Arguments arguments = given;
    arguments.overrides.wantsSomeDrive = true;
    const Setup setup = loadForCommand(arguments.files.front(), arguments);
    const Interruption interruption;
    const auto show = [&](const Repair& soFar) {
        if (!arguments.json)
            showCaptionedProgress(std::min<std::size_t>(static_cast<std::size_t>(100 * soFar.progress), 99), 100,
                                  soFar.activity);
    };
    const Repair repair = explore::runRepair(setup, {.budget = arguments.budget.value_or(explore::usualRepairSeconds),
                                                     .jobs = arguments.jobs,
                                                     .stop = interruption.token(),
                                                     .onProgress = show});
    showProgress(1, 1);
    std::set<std::string> written;
    const auto problem = attempt([&] {
        if (arguments.study.writes && !repair.offers.empty() && !repair.wasCancelled)
            written = save(repair.offers.front(), setup, arguments);
    });
    const bool mayWrite = !arguments.study.writes && !repair.offers.empty();
    if (arguments.json)
        printJson(repairJson(setup, repair, written));
    else
        say(repairText(setup, repair) +
            (written.empty() ? std::string("Nothing was changed.") + (mayWrite ? " --write saves the first." : "")
                             : "Wrote " + joined({written.begin(), written.end()}, " and ")));
    if (problem)
        throw InputError(*problem);
    return repair.wasCancelled ? Interrupted : (repair.left().empty() ? Done : AnswerIsNo);
}

} // namespace

Command repairCommand() {
    using enum Command::Flag;
    return {"repair",
            "Find the least change of constants that removes a game's failures, and exit with 1 if one is left",
            "shakedown repair scenes/hill.yaml --preset uncapped",
            {OneFile, Repairing, FileOptions, Overrides, Json},
            repairGame};
}

} // namespace shakedown
