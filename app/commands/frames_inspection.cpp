#include "app/commands/frames_inspection.h"

#include "analysis/signals/statistics.h"
#include "app/commands/run_report.h"
#include "app/commands/terminal.h"
#include "core/base/text.h"

namespace shakedown {
namespace {

Json channelJson(const Channel& channel) {
    const Statistics all = statisticsOf(channel.values, {0, channel.values.size()});
    const ChannelInfo& info = channel.info;
    // Statistics of a state channel's numbers are meaningless, except for a switch's 0 and 1.
    const auto figure = [&](double value) { return jsonOf(info.states.empty() || info.isSwitch() ? value : missing); };
    return {{"name", info.name},        {"unit", info.unit},
            {"count", all.count},       {"gaps", channel.values.size() - all.count},
            {"min", figure(all.least)}, {"max", figure(all.greatest)},
            {"mean", figure(all.mean)}, {"meaning", info.meaning},
            {"states", info.states}};
}

std::string recordedText(const Provenance& made) {
    if (made.simulation.empty())
        return "a log";
    return (made.simulation == "game" ? "a game" : "the simulation " + inQuotes(made.simulation)) + ", seed " +
           std::to_string(made.seed) + (made.preset.empty() ? "" : ", preset " + made.preset) +
           (made.drive.tracks.empty() ? "" : ", with a player's inputs");
}

} // namespace

Json framesJson(const Outcome& outcome) {
    const Run& run = outcome.run;
    const Axis& clock = run.tables.front().axis;
    Json json{{"rows", clock.size()},
              {"duration", jsonOf(run.duration())},
              {"time",
               {{"name", clock.alias.empty() ? clock.name : clock.alias},
                {"unit", clock.unit},
                {"from", jsonOf(run.start())},
                {"to", jsonOf(run.end())},
                {"step", jsonOf(clock.usualStep())},
                {"origin", clock.origin.empty() ? Json() : Json(clock.origin)}}},
              {"channels", Json::array()},
              {"path", outcome.path.empty() ? Json() : Json(outcome.path)},
              {"hash", hashOf(*outcome.simulated)},
              {"findings", Json::array()},
              {"notices", jsonOf(outcome.notices())}};
    for (const Table& table : run.tables)
        std::ranges::transform(table.channels, std::back_inserter(json["channels"]), channelJson);
    std::ranges::transform(run.findings, std::back_inserter(json["findings"]), findingJson);
    for (const auto& [key, value] : run.logOptions.values())
        json["reading"][key] = jsonOf(value);
    if (const Provenance* made = outcome.setup->source->provenance())
        json.update({{"complete", !run.cutShort},
                     {"simulation", made->simulation.empty() ? Json() : Json(made->simulation)},
                     {"seed", made->seed},
                     {"preset", made->preset}});
    return json;
}

std::string framesText(const Outcome& outcome) {
    const Run& run = outcome.run;
    const Axis& clock = run.tables.front().axis;
    std::vector<Texts> facts{{"rows", std::to_string(clock.size())},
                             {"time", roundedText(run.duration(), 7) + " s, from " + roundedText(run.start(), 7) +
                                          " to " + roundedText(run.end(), 7) + ", usually " +
                                          roundedText(clock.usualStep()) + " s apart"}};
    if (outcome.setup->source->provenance())
        facts.push_back({"made by", recordedText(*outcome.setup->source->provenance())});
    std::vector<Texts> channels{{"", "Unit", "Count", "Min", "Max", "Mean"}};
    for (const Table& table : run.tables) {
        for (const Channel& channel : table.channels) {
            const Statistics all = statisticsOf(channel.values, {0, channel.values.size()});
            Texts& row = channels.emplace_back(
                Texts{channel.info.name.substr(0, 200), channel.info.unit, std::to_string(all.count)});
            if (channel.info.states.empty())
                row.insert(row.end(),
                           {roundedText(all.least, 7), roundedText(all.greatest, 7), roundedText(all.mean, 7)});
            else
                row.insert(row.end(), {"", "", "", someOf(channel.info.states)});
        }
    }
    return "\nFrames\n" + alignedRows(facts) + "\nChannels\n" + alignedRows(channels) +
           (run.findings.empty() ? "" : "\nFindings\n" + findingsText(run.findings));
}

} // namespace shakedown
