#include "analysis/signals/freezes.h"

#include "core/base/numbers.h"
#include "core/log/headings.h"

#include <charconv>
#include <cmath>
#include <set>

namespace shakedown {
namespace {

constexpr std::size_t leastHeldSamples = 8;
constexpr std::size_t leastLevels = 5;
constexpr double timesItsPace = 8; ///< A hold is long when it lasts this many of the channel's own intervals.

/// A long stretch in which a channel keeps one value, and how the channel was moving just before.
struct Hold {
    Freeze rows;
    double seconds = 0;
    double pace = 0; ///< The longest recent interval between changes, in seconds.
    std::size_t recentChanges = 0;
    std::size_t recentLevels = 0;
    double lastStep = 0;
    double recentStep = 0;    ///< The largest recent change before `lastStep`.
    double meanStep = 0;      ///< Mean size of all changes so far.
    std::size_t asRound = 0;  ///< How many recent values have about as few digits as the held value.
    bool followsHold = false; ///< True if the channel was already still, at another value.
};

std::size_t significantDigits(double value) {
    std::array<char, 32> text{};
    char* end = std::to_chars(text.begin(), text.end(), std::abs(value), std::chars_format::scientific, 11).ptr;
    const std::string_view digits(text.data(), std::find(text.data(), end, 'e'));
    return std::max<std::size_t>(digits.find_last_not_of('0'), 1);
}

class HoldFinder {
public:
    HoldFinder(const Axis& axis, const Column& values) : m_axis(axis), m_values(values), m_step(axis.usualStep()) {}

    std::vector<Hold> find() {
        std::size_t row = 0;
        double held = missing;
        std::size_t samples = 0;
        std::size_t last = 0;
        m_values.forPieces(0, m_values.size(), [&](std::span<const double> piece) {
            for (const double value : piece) {
                if (value == held) {
                    ++samples;
                    last = row;
                } else if (!std::isnan(value)) {
                    if (samples >= leastHeldSamples)
                        addHold(last, false);
                    m_travel += samples > 0 ? std::abs(value - held) : 0;
                    m_changedAt[m_changes++ % remembered] = last = row;
                    held = value;
                    samples = 1;
                }
                ++row;
            }
        });
        if (samples >= leastHeldSamples || (m_changes == 1 && samples > 1))
            addHold(last, true);
        return std::move(m_holds);
    }

private:
    static constexpr std::size_t remembered = 16;

    [[nodiscard]] std::size_t changeAgo(std::size_t ago) const {
        return m_changedAt[(m_changes - 1 - ago) % remembered];
    }

    void addHold(std::size_t last, bool toEnd) {
        const std::size_t first = changeAgo(0);
        Hold hold{{first, last, m_values[first], m_changes == 1, toEnd}, m_axis.between(first, last)};
        hold.recentChanges = std::min(m_changes, remembered) - 1;
        if (hold.seconds <= 0 ||
            (hold.recentChanges > 0 && hold.seconds < m_axis.between(changeAgo(1), first) * timesItsPace))
            return;
        std::set<double> levels;
        double quickest = unbounded;
        for (std::size_t ago = 0; ago < hold.recentChanges; ++ago) {
            const double step = std::abs(m_values[changeAgo(ago)] - m_values[changeAgo(ago + 1)]);
            (ago == 0 ? hold.lastStep : hold.recentStep) = std::max(ago == 0 ? 0 : hold.recentStep, step);
            hold.pace = std::max(hold.pace, m_axis.between(changeAgo(ago + 1), changeAgo(ago)));
            quickest = std::min(quickest, std::max(m_axis.between(changeAgo(ago + 1), changeAgo(ago)), m_step));
            levels.insert(m_values[changeAgo(ago)]);
            hold.asRound +=
                significantDigits(m_values[changeAgo(ago + 1)]) < significantDigits(hold.rows.value) + 3 ? 1 : 0;
        }
        hold.recentLevels = levels.size();
        hold.followsHold = hold.recentChanges > 0 && m_axis.between(changeAgo(1), first) > 4 * timesItsPace * quickest;
        hold.meanStep = m_travel / static_cast<double>(m_changes);
        m_holds.push_back(hold);
    }

    const Axis& m_axis;
    const Column& m_values;
    double m_step;
    std::array<std::size_t, remembered> m_changedAt{};
    std::size_t m_changes = 0; ///< The first value counts as a change.
    double m_travel = 0;
    std::vector<Hold> m_holds;
};

bool stateSaysAtRest(const Table& table, const Freeze& freeze) {
    static const Texts restful{"finished", "crashed", "dead",    "paused", "sleep",    "sleeping", "asleep",
                               "stopped",  "parked",  "resting", "landed", "gameover", "held",     "seated"};
    return std::ranges::any_of(table.channels, [&](const Channel& channel) {
        const std::size_t from = std::min(freeze.first + 2, freeze.last);
        const Extent<double> states = channel.info.states.empty()
                                          ? Extent<double>()
                                          : channel.values.extent(from, std::max(freeze.last - 1, from + 1));
        if (states.low != states.high || !channel.info.namesState(states.low))
            return false;
        const std::string state = sampleText(states.low, channel.info);
        const Texts words = wordsOfName(state == "true" ? channel.info.name : state);
        return std::ranges::find_first_of(words, restful) != words.end();
    });
}

bool hasWordOf(const Channel& channel, const Texts& words) {
    const Texts named = wordsOfName(channel.info.name);
    return std::ranges::find_first_of(named, words) != named.end();
}

bool isVelocity(const Channel& channel) {
    return hasWordOf(channel, {"speed", "velocity", "vel", "linvel", "vx", "vy", "vz"});
}

bool isPosition(const Channel& channel) {
    return !isVelocity(channel) && hasWordOf(channel, {"x", "y", "z", "position", "pos", "height", "angle"});
}

/// Whether the channel changes just before the freeze, and keeps one value throughout it.
bool stopsWith(const Channel& channel, const Freeze& freeze) {
    const Extent<double> before =
        channel.values.extent(freeze.first - std::min<std::size_t>(freeze.first, 3), freeze.first + 2);
    const Extent<double> during = channel.values.extent(freeze.first + 1, freeze.last);
    return before.low < before.high && during.low == during.high;
}

/// True if a speed channel fell to 0 when the freeze began, and stayed at 0. A sudden stop counts only if a position
/// stopped too, as a speed that drops out alone is a fault.
bool cameToRest(const Table& table, const Freeze& freeze) {
    const bool positionStops = std::ranges::any_of(
        table.channels, [&](const Channel& channel) { return isPosition(channel) && stopsWith(channel, freeze); });
    return std::ranges::any_of(table.channels, [&](const Channel& channel) {
        const Column& values = channel.values;
        const Extent<double> during = values.extent(freeze.first + 1, freeze.last);
        if (!isVelocity(channel) || during.low != 0 || during.high != 0)
            return false;
        std::size_t row = freeze.first + 1;
        while (row > 0 && values[row] == 0)
            --row;
        return values[row] != 0 &&
               (std::abs(values[row]) < values.extent().high / 20 || (positionStops && stopsWith(channel, freeze)));
    });
}

/// Whether a position stops as a body does: from a crawl, at the end of ever smaller bounces, or after resting before.
bool restsLikeABody(const Table& table, const Channel& channel, const Hold& hold, const std::vector<Hold>& all) {
    constexpr double sleepingSpeed = 0.15; // Engines put a body to sleep under about 0.1 m/s.
    const Extent<double> whole = channel.values.extent();
    const double range = whole.high - whole.low;
    const Freeze& rows = hold.rows;
    const Extent<double> lately =
        channel.values.extent(table.axis.rowAt(table.axis.at(rows.first) - 0.3), rows.first + 1);
    const double fromEnd = std::min(rows.value - whole.low, whole.high - rows.value);
    const Extent<double> earlier = channel.values.extent(0, table.axis.rowAt(table.axis.at(rows.first) - 0.3) + 1);
    const bool hasBounced = fromEnd < range / 20 && lately.high - lately.low < range / 20 &&
                            earlier.low - range / 50 <= rows.value && rows.value <= earlier.high + range / 50;
    const bool crawled =
        lately.high - lately.low < 0.3 * sleepingSpeed && (range < 0.3 || lately.high - lately.low < range / 100);
    const bool restedAtFirst = all.front().rows.fromStart && all.front().seconds >= 0.25 &&
                               hold.lastStep <= 1.01 * hold.recentStep &&
                               std::ranges::none_of(table.channels, isVelocity);
    return isPosition(channel) && (hasBounced || crawled || restedAtFirst);
}

/// Whether some channel, such as a counter or a switch, changes at `row` and is steady on both sides of it.
bool somethingHappensAt(const Table& table, std::size_t row) {
    return row > 1 && std::ranges::any_of(table.channels, [&](const Channel& channel) {
               const Column& values = channel.values;
               return values[row - 2] == values[row - 1] && values[row - 1] != values[row] &&
                      values[row] == values[row + 1];
           });
}

bool isFreeze(const Table& table, const Hold& hold, const std::vector<Hold>& all, const Extent<double>& extent) {
    constexpr double leastSeconds = 0.5;
    constexpr std::size_t mostFreezes = 8; // A channel that holds more often than this normally rests.
    const Freeze& rows = hold.rows;
    const bool wasMoving =
        !hold.followsHold && hold.recentChanges >= leastHeldSamples && hold.recentLevels >= leastLevels;
    const bool settled = std::max(hold.lastStep, hold.recentStep) < hold.meanStep / 50;
    // A value that froze while moving has as many digits as the values before it. A limit is a round number.
    const bool clamped = rows.value != 0 && 5 * hold.asRound < hold.recentChanges &&
                         (!rows.toEnd || hold.lastStep <= 2 * hold.recentStep || somethingHappensAt(table, rows.first));
    if (!wasMoving || settled || clamped || hold.seconds < leastSeconds ||
        hold.seconds < hold.pace * timesItsPace * (rows.toEnd ? 1 : 2))
        return false;
    const bool atLimit = rows.value == extent.low || rows.value == extent.high;
    const bool returns = std::ranges::count(all, rows.value, [](const Hold& other) { return other.rows.value; }) > 1;
    if (returns)
        return false;
    const bool dropsOut = rows.value == 0 && hold.lastStep > 10 * hold.recentStep;
    if (!rows.toEnd)
        return (dropsOut || (!atLimit && rows.value != 0)) && all.size() <= mostFreezes;
    const bool onFloor = rows.value == 0 ? atLimit : rows.value == extent.low && significantDigits(rows.value) == 1;
    const bool ranDown = onFloor && hold.lastStep <= 2 * hold.recentStep;
    return !ranDown && std::ranges::all_of(all, [&](const Hold& other) {
        return &other == &hold || all.size() <= mostFreezes || 5 * other.seconds < hold.seconds;
    });
}

} // namespace

std::vector<Freeze> freezesOf(const Table& table, const Channel& channel) {
    std::vector<Freeze> freezes;
    const Extent<double> extent = channel.values.extent();
    if (!channel.info.states.empty() || channel.info.isMeasurement || channel.info.mayRest ||
        !(extent.low < extent.high))
        return freezes;
    const std::vector<Hold> holds = HoldFinder(table.axis, channel.values).find();
    for (const Hold& hold : holds)
        if (isFreeze(table, hold, holds, extent) && !stateSaysAtRest(table, hold.rows) &&
            !cameToRest(table, hold.rows) && !restsLikeABody(table, channel, hold, holds))
            freezes.push_back(hold.rows);
    return freezes;
}

std::vector<Freeze> standstillsOf(const Axis& axis, const Column& values) {
    std::vector<Freeze> freezes;
    for (const Hold& hold : HoldFinder(axis, values).find())
        if (hold.seconds >= 1 || (hold.rows.toEnd && 2 * hold.seconds >= axis.between(0, axis.size() - 1)))
            freezes.push_back(hold.rows);
    return freezes;
}

std::vector<Rows> silencesOf(const Axis& axis, const Column& values) {
    const std::vector<Span> gaps = spansWhere(axis, [&](std::size_t row) { return std::isnan(values[row]); });
    std::vector<std::size_t> lengths;
    std::size_t known = axis.size();
    for (const Span& gap : gaps)
        known -= lengths.emplace_back(gap.end - gap.first);
    // A channel that is logged only now and then has a gap after most samples. Its usual gap is not a silence.
    std::size_t usual = 1;
    if (2 * gaps.size() > known && known > 1) {
        const auto middle = lengths.begin() + (std::ssize(lengths) - 1) / 2;
        std::ranges::nth_element(lengths, middle);
        usual += *middle;
    }
    std::vector<Rows> silences;
    for (const Span& gap : gaps)
        if (gap.end - gap.first > 10 * usual)
            silences.push_back({gap.first, gap.end});
    return silences;
}

bool moves(const Channel& channel) {
    const Extent<double> extent = channel.values.extent();
    if (!channel.info.states.empty() || !(extent.low < extent.high))
        return false;
    std::set<double> levels;
    double previous = missing;
    for (std::size_t row = 0; row < channel.values.size() && levels.size() < leastLevels; ++row)
        if (const double value = channel.values[row]; !std::isnan(value) && std::exchange(previous, value) != value)
            levels.insert(value);
    return levels.size() >= std::min(leastLevels, std::max<std::size_t>(channel.values.size(), 3));
}

} // namespace shakedown
