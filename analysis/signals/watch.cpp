#include "analysis/signals/watch.h"

#include "analysis/signals/freezes.h"
#include "core/base/limits.h"
#include "core/base/text.h"

#include <tuple>

namespace shakedown {
namespace {

struct FrozenGroup {
    Freeze freeze;
    std::vector<const Channel*> channels;
};

std::string secondsText(double seconds) {
    return roundedText(seconds, 6) + " s";
}

Finding frozenFinding(const Axis& axis, const FrozenGroup& group, bool declared, const std::string& movesIn) {
    const Freeze& freeze = group.freeze;
    Finding finding{"frozen", declared ? Severity::Failure : Severity::Warning};
    for (const Channel* channel : group.channels)
        finding.channels.push_back(channel->info.name);
    const std::string value =
        group.channels.size() == 1 ? " at " + sampleText(freeze.value, group.channels.front()->info) : "";
    finding.message = someOf(finding.channels) + (freeze.fromStart ? " stood still" : " froze") + value +
                      (freeze.fromStart ? " from the first frame" : " from " + secondsText(axis.at(freeze.first))) +
                      (freeze.toEnd ? " to the end" : " to " + secondsText(axis.at(freeze.last))) + " (" +
                      secondsText(axis.between(freeze.first, freeze.last)) + " in all)";
    if (declared)
        finding.why = "A channel that is declared as `moving` should never keep one value for long.";
    else if (!movesIn.empty())
        finding.why = "The value changes in " + movesIn + ", but never in this run.";
    else
        finding.why = "A channel that changed in nearly every frame, and then keeps exactly one value, has usually "
                      "stopped being updated.";
    finding.remedy = "Check that the code that updates this value still runs: look for a disposed world, a sleeping "
                     "body, a paused loop or a stale reference.";
    finding.time = axis.at(freeze.first);
    return finding;
}

} // namespace

std::vector<Finding> frozenFindings(const Table& table, std::size_t ownChannels, const Expectations& expected) {
    // Channels that stop together have one cause, so they share a finding.
    std::map<std::tuple<std::size_t, std::size_t, bool, std::string>, FrozenGroup> groups;
    for (std::size_t i = 0; i < table.channels.size(); ++i) {
        const Channel& channel = table.channels[i];
        const bool declared = std::ranges::count(expected.declared, channel.info.name) > 0;
        const auto elsewhere = expected.movingElsewhere.find(channel.info.name);
        const Extent<double> extent = channel.values.extent();
        const bool stillHereOnly = !declared && !channel.info.mayRest && !channel.info.isMeasurement &&
                                   elsewhere != expected.movingElsewhere.end() && extent.low == extent.high;
        if (!declared && i >= ownChannels)
            continue;
        for (const Freeze& freeze :
             declared || stillHereOnly ? standstillsOf(table.axis, channel.values) : freezesOf(table, channel)) {
            FrozenGroup& group = groups[{freeze.first, freeze.last, declared, stillHereOnly ? elsewhere->second : ""}];
            group.freeze = freeze;
            group.channels.push_back(&channel);
        }
    }
    std::vector<Finding> findings;
    for (const auto& [key, group] : groups)
        if (findings.size() < limits::findingsOfAKind || std::get<bool>(key))
            findings.push_back(frozenFinding(table.axis, group, std::get<bool>(key), std::get<std::string>(key)));
    findings.resize(std::min(findings.size(), 2 * limits::findingsOfAKind));
    return findings;
}

std::vector<Finding> stalledClockFindings(const Axis& axis) {
    constexpr std::size_t leastRows = 30;
    Rows longest;
    Rows present;
    std::size_t times = 0;
    std::int64_t previous = 0;
    axis.ticks.forPieces(0, axis.size(), [&](std::span<const std::int64_t> piece) {
        for (const std::int64_t tick : piece) {
            if (std::exchange(previous, tick) != tick || present.end == 0) {
                present.first = present.end;
                ++times;
            }
            if (++present.end; present.size() > longest.size())
                longest = present;
        }
    });
    // A coarse clock gives every time many rows.
    if (longest.size() < leastRows || times < 2 || longest.size() * (times - 1) < 10 * (axis.size() - longest.size()))
        return {};
    return {
        {"frozen", Severity::Warning,
         "The clock stood still at " + secondsText(axis.at(longest.first)) + " for " + counted(longest.size(), "row"),
         "These rows all have the same time, or no time. They are all kept, and all drawn at that time.",
         "Look for a paused or non-finite clock, or a time step of 0.", axis.at(longest.first)}};
}

std::vector<Finding> timeJumpFindings(const Axis& axis) {
    constexpr double timesUsual = 10;
    constexpr std::size_t listed = limits::findingsOfAKind / 10;
    const double usual = axis.usualStep();
    const double longestTicks = usual * timesUsual * axis.ticksPerUnit * (1 + 1e-9);
    std::vector<std::size_t> rows;
    std::size_t row = 0;
    std::int64_t previous = axis.size() > 0 ? axis.ticks[0] : 0;
    axis.ticks.forPieces(0, usual > 0 ? axis.size() : 0, [&](std::span<const std::int64_t> piece) {
        for (const std::int64_t tick : piece) {
            if (static_cast<double>(tick - std::exchange(previous, tick)) > longestTicks)
                rows.push_back(row - 1);
            ++row;
        }
    });
    const std::size_t count = rows.size();
    std::ranges::stable_sort(rows, std::greater(), [&](std::size_t before) { return axis.lengthOf(before); });
    rows.resize(std::min(count, listed));
    std::ranges::sort(rows);
    std::vector<Finding> findings;
    for (const std::size_t before : rows)
        findings.push_back(
            {"time_jump", Severity::Warning,
             "Time jumps by " + secondsText(axis.lengthOf(before)) + " after " + secondsText(axis.at(before)) +
                 ", where the usual step is " + secondsText(usual),
             "Nothing was logged in between, and the plots join the two sides with a straight line." +
                 (count > listed ? " There are " + counted(count, "such jump") + "; the longest are listed." : ""),
             "Look for a stall, a hidden tab or a dropped connection. In a game, cap the time step after such a pause.",
             axis.at(before)});
    return findings;
}

} // namespace shakedown
