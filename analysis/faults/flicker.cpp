#include "analysis/faults/fault.h"

#include "core/base/text.h"
#include "core/log/headings.h"

namespace shakedown::physics {
namespace {

constexpr double longestFlick = 0.17; // s
constexpr std::size_t leastSwitches = 8;

/// Switches of a flag that follow each other closely.
struct Burst {
    Numbers times;

    [[nodiscard]] double seconds() const { return times.back() - times.front(); }
    /// A bouncing body's flights grow steadily shorter.
    [[nodiscard]] bool diesAway() const {
        const std::size_t third = std::max<std::size_t>(times.size() / 6, 1) * 2;
        bool everGrows = false;
        for (std::size_t i = 4; i < times.size(); ++i)
            everGrows |= times[i] - times[i - 2] > 1.3 * (times[i - 2] - times[i - 4]) + 0.02;
        return !everGrows && times[third] - times.front() > 1.4 * (times.back() - times[times.size() - 1 - third]);
    }
};

std::vector<Burst> burstsIn(const Numbers& switches) {
    std::vector<Burst> bursts;
    for (const double time : switches)
        (bursts.empty() || time - bursts.back().times.back() > longestFlick ? bursts.emplace_back() : bursts.back())
            .times.push_back(time);
    std::erase_if(bursts, [](const Burst& burst) {
        return burst.times.size() < leastSwitches || static_cast<double>(burst.times.size()) < 8 * burst.seconds() ||
               burst.diesAway();
    });
    return bursts;
}

bool isGroundFlag(const Channel& channel) {
    static const Texts words{"ground",   "grounded", "onground", "isgrounded", "floor",   "onfloor",
                             "airborne", "air",      "inair",    "midair",     "falling", "landed",
                             "touching", "contact",  "standing", "supported"};
    const Texts named = wordsOfName(channel.info.name.substr(channel.info.name.rfind('.') + 1));
    const Extent<double> extent = channel.values.extent();
    return extent.low == 0 && extent.high == 1 &&
           (std::ranges::find_first_of(named, words) != named.end() || channel.info.name.ends_with("canJump") ||
            channel.info.name.ends_with("blocked.down") || channel.info.name.ends_with("touching.down"));
}

std::size_t stepAt(const History& history, const Axis& clock, double time) {
    return std::clamp<std::size_t>(history.timeline.stepsUntil(clock.rowAt(time)), 1, history.steps()) - 1;
}

/// Whether the player keeps to one slope during the first second of the burst, as it would not on stairs or rubble.
bool isOnEvenGround(const History& history, const Axis& clock, const Burst& burst) {
    const std::size_t first = stepAt(history, clock, burst.times[2]);
    const std::size_t last =
        stepAt(history, clock, std::min(burst.times[burst.times.size() - 2], burst.times[2] + 0.6));
    const BodyState* start = history.at(history.info.player, first);
    const BodyState* end = history.at(history.info.player, last);
    if (!start || !end)
        return true;
    const glm::vec3 up = history.up(first);
    const glm::vec3 run = levelPart(end->at - start->at, up);
    const float size = history.measure(*start).size;
    const float leeway =
        size > 0 ? size / 25 : std::max(glm::length(run) / 25, history.info.unit == "px" ? 2.0F : 0.05F);
    return std::ranges::all_of(history.trackOf(start->body, first, last), [&](const History::Sample& sample) {
        const float share =
            glm::length(run) > leeway ? glm::dot(sample.state->at - start->at, run) / glm::dot(run, run) : 0;
        return std::abs(glm::dot(sample.state->at - glm::mix(start->at, end->at, share), up)) < leeway;
    });
}

/// The times at which the player gains or loses the contact under it. None for one that has joints, as its other parts
/// may carry it, or in a flat world with no gravity, which is seen from above.
Numbers supportSwitchesOf(const History& history) {
    Numbers switches;
    const auto holdsPlayer = [&](const Joint& joint) {
        return joint.a == history.info.player || joint.b == history.info.player;
    };
    if (history.steps() == 0 || std::ranges::any_of(history.timeline.jointsAt(history.steps() - 1), holdsPlayer))
        return switches;
    bool wasSupported = false;
    for (std::size_t step = 0; step < history.steps(); ++step) {
        const BodyState* state = history.at(history.info.player, step);
        if (!state || state->is(BodyState::Asleep) || !history.step(step).hasContacts ||
            (history.info.isFlat && history.step(step).gravity == glm::vec3()))
            continue;
        const bool isSupported =
            std::ranges::any_of(history.contactsOf(state->body, step), [&](const Contact& contact) {
                return glm::dot(contact.normal, history.up(step)) > 0.7F;
            });
        if (std::exchange(wasSupported, isSupported) != isSupported)
            switches.push_back(history.timeOf(step));
    }
    return switches;
}

/// `flag` is empty for the player's contact with the ground.
std::optional<Fault> flickerOf(const Numbers& switches, const std::string& flag, const Axis& clock,
                               const History* history) {
    const bool hasPlayer = history && history->steps() > 0 && history->info.player != noBody;
    std::vector<Burst> bursts = burstsIn(switches);
    std::erase_if(bursts, [&](const Burst& burst) { return hasPlayer && !isOnEvenGround(*history, clock, burst); });
    if (bursts.empty())
        return std::nullopt;
    std::size_t count = 0;
    double seconds = 0;
    for (const Burst& burst : bursts) {
        count += burst.times.size();
        seconds += burst.seconds();
    }
    const double time = bursts.front().times.front();
    const BodyState* state = hasPlayer ? history->at(history->info.player, stepAt(*history, clock, time)) : nullptr;
    Fault fault = state ? faultOf(*history, "flicker", state->body, stepAt(*history, clock, time), state->at,
                                  "keeps losing the ground")
                        : Fault{{.kind = "flicker",
                                 .message = "A ground flag flickers at " + fixedText(time, 2) + " s",
                                 .time = time}};
    Finding& finding = fault.finding;
    finding.message += ": " + (flag.empty() ? "its contact" : inQuotes(flag)) + " switches " + counted(count, "time") +
                       " in " + roundedText(seconds, 2) + " s" + (state ? ", on even ground" : "");
    finding.severity = flag.empty() || seconds < 0.4 ? Severity::Warning : Severity::Failure;
    finding.why = "While it is off the ground for a moment, jumps are missed, and animations and sounds start again.";
    finding.remedy = "Snap the body to the ground below it, or keep a small downward speed while it stands.";
    finding.channels = {flag.empty() ? finding.body + ".contacts" : flag};
    return fault;
}

} // namespace

Faults findFlicker(const Table& frames, const History* history) {
    for (const Channel& channel : frames.channels) {
        Numbers switches;
        for (std::size_t row = isGroundFlag(channel) ? 1 : channel.values.size(); row < channel.values.size(); ++row)
            if (std::abs(channel.values[row] - channel.values[row - 1]) == 1)
                switches.push_back(frames.axis.at(row));
        if (const auto fault = flickerOf(switches, channel.info.name, frames.axis, history))
            return {*fault};
    }
    const auto fault = history ? flickerOf(supportSwitchesOf(*history), "", frames.axis, history) : std::nullopt;
    return fault ? Faults{*fault} : Faults();
}

} // namespace shakedown::physics
