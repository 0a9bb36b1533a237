#include "analysis/faults/frame_rate.h"

#include "analysis/faults/rules.h"
#include "core/base/text.h"
#include "core/log/headings.h"
#include "core/tuning/tunable.h"

namespace shakedown::physics {
namespace {

constexpr double slowFrame = 1.0 / displayRates.front();
constexpr double leastDifference = 0.1;    // As a share of the figure at 60 Hz.
constexpr double failingDifference = 0.15; // The same.
constexpr double plainDifference = 0.25;   // The same, for what is not the player, and at both other rates.
constexpr double longestEpisode = 4;       // s
constexpr double mostStartLag = 0.15;      // s
constexpr double promptWithin = 0.6;       // s. Chaos takes longer than this to grow.

using Figures = std::array<double, 3>;

/// How far a channel gets from where it starts, within a span of time.
struct Excursion {
    double start = missing;
    double reach = missing;
    double speed = 0;     ///< At the furthest point.
    bool returns = false; ///< It ends near its start, as a jump does.
    bool rises = false;
    double startSpeed = 0; ///< Just before the span.
};

Excursion excursionOf(const Series& series, Range span) {
    if (!series || series.axis->last() < span.high - slowFrame)
        return {};
    const Column& values = series.channel->values;
    const std::size_t first = series.axis->rowAt(span.low + 1e-6);
    const std::size_t last = series.axis->rowAt(span.high + 1e-6);
    Excursion excursion{values[first], 0};
    for (std::size_t row = first + 1; row <= last; ++row) {
        const double away = std::abs(values[row] - excursion.start);
        if (std::isnan(away))
            return {};
        if (away > excursion.reach)
            excursion = {excursion.start, away,
                         std::abs(values[row] - values[row - 1]) / series.axis->lengthOf(row - 1), false,
                         values[row] > excursion.start};
    }
    if (first > 0 && !std::isnan(values[first - 1]))
        excursion.startSpeed = std::abs(values[first] - values[first - 1]) / series.axis->lengthOf(first - 1);
    excursion.returns = std::abs(values[last] - excursion.start) < excursion.reach / 5;
    return excursion;
}

/// The time that a channel takes to get `distance` from where it starts. A peak that falls between two frames of the
/// slowest display does not count, as only the faster ones would see it.
double timeToReach(const Series& series, Range span, double distance) {
    const std::size_t first = series.axis->rowAt(span.low + 1e-6);
    const auto isThere = [&](std::size_t row) {
        return std::abs(series.channel->values[row] - series.channel->values[first]) >= distance;
    };
    for (auto frame = static_cast<int>(std::ceil(span.low / slowFrame)); (frame - 1) * slowFrame <= span.high + 1e-6;
         ++frame) {
        if (std::size_t row = series.axis->rowAt(frame * slowFrame + slowFrame / 4); isThere(row)) {
            while (row > first && isThere(row - 1))
                --row;
            return series.axis->at(row) - span.low;
        }
    }
    return missing;
}

/// A figure that depends on the display rate.
struct Difference {
    std::string channel;
    Range span;
    Figures figures{};
    bool isDuration = false;
    Excursion usual;
    double largest = 0;  ///< The greater of the differences at the other two rates, as a share of the figure at 60 Hz.
    double smallest = 0; ///< The lesser, or 0 unless they lie on opposite sides.
    bool isPlayers = false;
    bool fails = false;

    /// Whether the figures are in proportion to the rate raised to `power`.
    [[nodiscard]] bool goesWithRate(double power) const {
        const auto fits = [&](std::size_t i) {
            const double expected = figures[1] * std::pow(1.0 * displayRates.at(i) / displayRates[1], power);
            return std::abs(figures.at(i) / expected - 1) < leastDifference;
        };
        return fits(0) && fits(2);
    }
    /// Whether the channel changes by the same amount in a frame of any length.
    [[nodiscard]] bool isPerFrame() const { return goesWithRate(isDuration ? -1 : 1); }
    /// Whether the channel holds one frame's share of something, as `speed * dt` does.
    [[nodiscard]] bool isShareOfFrame() const { return !isDuration && goesWithRate(-1); }
};

/// When a channel strays from its course at 60 Hz.
struct Parting {
    double time = unbounded;
    Difference difference;
};

bool hasWordAmong(const std::string& name, const Texts& words) {
    const Texts named = wordsOfName(name);
    return std::ranges::find_first_of(named, words) != named.end();
}

/// Whether the channel only keeps time, or only affects the picture.
bool isBookkeeping(const std::string& name) {
    return hasWordAmong(name, {"frame",       "frames",   "fps",       "anim",    "animation", "tick",
                               "ticks",       "count",    "counter",   "dt",      "delta",     "acc",
                               "accumulator", "owed",     "lag",       "elapsed", "last",      "prev",
                               "previous",    "before",   "now",       "time",    "camera",    "light",
                               "shadow",      "particle", "particles", "alpha",   "opacity",   "stepnumber",
                               "rotation",    "seed",     "index",     "id",      "sprite",    "phase"});
}

/// The seconds that the engine has simulated by that time.
double simulatedBy(const Run& run, double time) {
    const auto& steps = run.world->bodies.steps();
    double seconds = 0;
    for (const auto& step : std::span(steps).first(run.world->bodies.stepsUntil(run.tables.front().axis.rowAt(time))))
        seconds += step->seconds;
    return seconds;
}

/// An engine's loop can lose a few frames as it starts, and is then that much behind for good. This is how far apart
/// that puts the rates, in seconds.
double startLagOf(const Replays& replays) {
    const auto hasEngine = [](const Run* run) { return run->world && !run->world->info.engine.empty(); };
    if (!std::ranges::all_of(replays.atRates, hasEngine))
        return 0;
    const double end = replays.atRates[1]->end();
    const double usual = simulatedBy(*replays.atRates[1], end);
    return std::min(mostStartLag, std::max(std::abs(simulatedBy(*replays.atRates[0], end) - usual),
                                           std::abs(simulatedBy(*replays.atRates[2], end) - usual)));
}

class RateComparer {
public:
    RateComparer(const Replays& replays, double startLag)
        : m_replays(replays), m_usual(*replays.atRates[1]), m_startLag(startLag) {
        m_starts = {0};
        for (const double press : replays.presses)
            if (press - m_starts.back() > 0.25 && press < m_usual.end() - 0.25)
                m_starts.push_back(press);
        m_starts.push_back(m_usual.end());
    }

    /// The gravest difference, and among those the earliest.
    [[nodiscard]] std::optional<Difference> gravest(bool anyMotionCounts) const {
        std::optional<Difference> best;
        const auto rank = [](const Difference& it) {
            return std::tuple(it.fails, it.isPlayers, it.span.low > 0, -it.span.low, it.usual.reach);
        };
        for (const Channel& channel : m_usual.tables.front().channels) {
            const bool isPlayers = isPlayersPosition(channel.info.name);
            if (!channel.info.states.empty() || (!isPlayers && isBookkeeping(channel.info.name)))
                continue;
            for (std::size_t i = 0; i + 1 < m_starts.size(); ++i) {
                const Range span{m_starts[i], std::min(m_starts[i + 1], m_starts[i] + longestEpisode)};
                std::optional<Difference> difference = differenceIn(channel, span);
                if (!difference || (!isPlayers && (difference->isShareOfFrame() ||
                                                   (!anyMotionCounts && difference->smallest < plainDifference))))
                    continue;
                const auto early = isPlayers
                                       ? differenceIn(channel, {span.low, std::min(span.high, span.low + promptWithin)})
                                       : std::nullopt;
                difference->isPlayers = isPlayers;
                difference->fails =
                    isPlayers && difference->largest > failingDifference &&
                    (difference->smallest > leastDifference / 2 || (early && early->largest > failingDifference));
                if (!best || rank(*difference) > rank(*best))
                    best = difference;
            }
        }
        return best;
    }

    /// The channel that first strays within the span. One that changes by a fixed amount in each frame comes before any
    /// other, as it is likely the cause.
    [[nodiscard]] Parting firstToPart(const Difference& known) const {
        const auto rank = [](const Parting& it) {
            return std::tuple(!it.difference.isPerFrame(), it.time, it.difference.channel);
        };
        Parting first{partingTimeOf(known), known};
        for (const Channel& channel : m_usual.tables.front().channels) {
            const bool counts = channel.info.states.empty() && !isBookkeeping(channel.info.name);
            if (const auto other = counts ? differenceIn(channel, known.span) : std::nullopt;
                other && !other->isShareOfFrame())
                first = std::ranges::min(first, {partingTimeOf(*other), *other}, {}, rank);
        }
        return first;
    }

    [[nodiscard]] bool isPlayersPosition(const std::string& name) const {
        const std::string& player = m_replays.player;
        const std::string rest = !player.empty() && name.starts_with(player) ? name.substr(player.size()) : "?";
        const Texts words = wordsOfName(player == "position" ? name : rest);
        const auto isOf = [](const Texts& some) {
            return [&some](const std::string& word) { return std::ranges::count(some, word) > 0; };
        };
        return std::ranges::any_of(words, isOf({"x", "y", "z", "xpos", "ypos"})) &&
               std::ranges::all_of(words, isOf({"x", "y", "z", "xpos", "ypos", "pos", "position"}));
    }

private:
    [[nodiscard]] double partingTimeOf(const Difference& difference) const {
        const Series usual = findSeries(m_usual, difference.channel);
        for (int frame = 0; frame * slowFrame <= difference.span.width(); ++frame) {
            const double time = difference.span.low + frame * slowFrame;
            const Extent<double> near = usual.channel->values.extent(usual.axis->rowAt(time - slowFrame),
                                                                     usual.axis->rowAt(time + slowFrame + 1e-6) + 1);
            const double margin = difference.usual.reach / 50;
            for (const Run* run : m_replays.atRates)
                if (const double value = findSeries(*run, difference.channel).at(time + 1e-6);
                    value < near.low - margin || value > near.high + margin)
                    return time;
        }
        return unbounded;
    }

    [[nodiscard]] std::optional<Difference> differenceIn(const Channel& channel, Range span) const {
        const auto seriesIn = [&](const Run* run) { return findSeries(*run, channel.info.name); };
        Difference difference{channel.info.name, span, {}, false, excursionOf(seriesIn(&m_usual), span)};
        const Excursion& usual = difference.usual;
        double slack = 0;
        double lagged = 0; // What the start lag can account for.
        for (std::size_t i = 0; i < displayRates.size(); ++i) {
            const Excursion excursion = excursionOf(seriesIn(m_replays.atRates.at(i)), span);
            difference.figures.at(i) = excursion.reach;
            slack = std::max(slack, std::min(excursion.speed, usual.speed) * slowFrame);
            lagged = std::max(lagged, (excursion.speed + excursion.startSpeed) * m_startLag);
            if (!(std::abs(excursion.start - usual.start) <= usual.reach / 10 + slack)) // They had already parted.
                return std::nullopt;
        }
        if (std::ranges::max(difference.figures) <= leastReachOf(channel))
            return std::nullopt;
        if (exceedsNoise(difference, slack + lagged,
                         [&](const Run* run) { return excursionOf(seriesIn(run), span).reach; }))
            return difference;
        const double common = std::ranges::min(difference.figures);
        const double distance =
            common * (std::ranges::max(difference.figures) - common < 1e-6 * common ? 1 - 1e-6 : 0.9);
        const auto durationIn = [&](const Run* run) {
            return seriesIn(run) ? timeToReach(seriesIn(run), span, distance) : missing;
        };
        std::ranges::transform(m_replays.atRates, difference.figures.begin(), durationIn);
        difference.isDuration = true;
        return common > leastReachOf(channel) && exceedsNoise(difference, 2.5 * slowFrame + m_startLag, durationIn)
                   ? std::optional(difference)
                   : std::nullopt;
    }

    /// Less motion than this is not seen.
    [[nodiscard]] double leastReachOf(const Channel& channel) const {
        const Extent<double> extent = channel.values.extent();
        double least = (extent.high - extent.low) / 50;
        const std::size_t dot = channel.info.name.rfind('.');
        for (const char* axis : {".x", ".y", ".z"}) // A twitch along one axis is nothing beside a run along another.
            if (const Series other = findSeries(m_usual, channel.info.name.substr(0, dot) + axis))
                least =
                    std::max(least, (other.channel->values.extent().high - other.channel->values.extent().low) / 50);
        const bool isPlace = m_usual.world && (isPlayersPosition(channel.info.name) ||
                                               channel.info.name.find(".position.") != std::string::npos);
        return std::max(least, isPlace ? (m_usual.world->info.unit == "px" ? 4 : 0.05) : 1e-3);
    }

    /// Sets the difference's shares.
    template <class FigureIn>
    [[nodiscard]] bool exceedsNoise(Difference& difference, double slack, FigureIn figureIn) const {
        const double usual = difference.figures[1];
        double noise = 0;
        for (const Run* run : m_replays.noise) {
            const double figure = figureIn(run);
            noise = std::isnan(figure) ? unbounded : std::max(noise, std::abs(figure - usual));
        }
        const auto shareAt = [&](std::size_t i) {
            const double gap = difference.figures.at(i) - usual;
            return std::abs(gap) > std::max(2 * noise, slack) ? gap / std::max(usual, std::abs(gap) / 10) : 0;
        };
        difference.largest = std::max(std::abs(shareAt(0)), std::abs(shareAt(2)));
        difference.smallest = shareAt(0) * shareAt(2) < 0 ? std::min(std::abs(shareAt(0)), std::abs(shareAt(2))) : 0;
        return difference.largest > leastDifference;
    }

    const Replays& m_replays;
    const Run& m_usual;
    double m_startLag;
    Numbers m_starts; ///< The episodes run from one press to the next.
};

/// The engine's seconds for each second of the page, while it moves anything. Missing if it never does.
double paceOf(const Run& run, bool countsRest = false) {
    if (!run.world || run.world->info.engine.empty())
        return missing;
    const Axis& clock = run.tables.front().axis;
    std::map<int, std::pair<double, bool>> halves;
    for (const auto& step : run.world->bodies.steps()) {
        auto& [seconds, moves] =
            halves[static_cast<int>(2 * clock.at(std::min<std::size_t>(step->row, clock.size() - 1)) - 1e-6)];
        seconds += step->seconds;
        moves |= !step->states.empty();
    }
    Numbers paces;
    for (const auto& [half, stepped] : halves)
        if ((stepped.second || countsRest) && half + 1 <= 2 * run.end())
            paces.push_back(2 * stepped.first);
    std::ranges::sort(paces);
    return paces.size() < 2 ? missing : paces[paces.size() / 2];
}

std::string figuresText(const Figures& figures, const std::string& unit) {
    return roundedText(figures[0], 3) + (unit.empty() ? "" : " " + unit) + " at 30 Hz, " + roundedText(figures[1], 3) +
           " at 60, and " + roundedText(figures[2], 3) + " at 144";
}

std::string differenceText(const Difference& difference, const Run& usual) {
    const std::string name = inQuotes(difference.channel);
    const std::string when =
        difference.span.low > 0 ? " from " + fixedText(difference.span.low, 2) + " s" : " from the start";
    if (difference.isDuration)
        return name + " takes " + figuresText(difference.figures, "s") + " to " +
               (difference.usual.rises ? "increase" : "decrease") + " by " + roundedText(difference.usual.reach, 3) +
               when;
    const std::string unit = difference.isPlayers && usual.world ? usual.world->info.unit : "";
    const bool isUpward = usual.world && lowered(difference.channel).ends_with('y') &&
                          difference.usual.rises != usual.world->info.isYDown;
    if (difference.isPlayers && isUpward && difference.usual.returns)
        return "a jump" + when + " is " + figuresText(difference.figures, unit);
    return "in " + roundedText(difference.span.width(), 2) + " s" + when + ", " + name + " moves " +
           figuresText(difference.figures, unit);
}

void addEvidence(const Difference& difference, const Parting& first, const Replays& replays, Finding& finding) {
    const std::string& channel = first.difference.channel;
    finding.time = std::isfinite(first.time) ? first.time : difference.span.low;
    finding.why += " The first channel to part is " + inQuotes(channel) + ", at " + fixedText(*finding.time, 2) +
                   " s. Runs at 60 Hz with slightly other timing differ much less.";
    finding.channels = {difference.channel};
    finding.body = difference.isPlayers ? replays.player : "";
    if (channel == difference.channel)
        return;
    finding.channels.push_back(channel);
    if (!first.difference.isPerFrame())
        return;
    finding.message += "; " + differenceText(first.difference, *replays.atRates[1]);
    if (difference.isPlayers && difference.smallest > 0) // A cause, and its effect at both other rates.
        finding.severity = Severity::Failure;
}

/// A fault that one of the other replays has, and that no run at 60 Hz has.
std::optional<Finding> faultOnlyIn(const Replays& replays, const Run& run, const std::string& condition, Range times) {
    Texts usual{"creep", "jitter", "joint_stretch", "collider_mismatch", "snag"}; // Chance decides when these show.
    if (&run != replays.stalled)
        usual.emplace_back("fell_out");
    Faults faults = faultsIn(run);
    std::erase_if(faults, [&](const Fault& fault) {
        return !fault.finding.fails() || !times.contains(*fault.finding.time) ||
               std::ranges::count(usual, fault.finding.kind) > 0;
    });
    std::vector<const Run*> others = replays.noise;
    others.push_back(replays.atRates[1]);
    for (const Run* other : others)
        for (const Fault& fault : faults.empty() ? Faults() : faultsIn(*other))
            std::erase_if(faults, [&](const Fault& it) { return it.finding.kind == fault.finding.kind; });
    if (faults.empty())
        return std::nullopt;
    const Finding& seen = faults.front().finding;
    return Finding{
        .kind = "frame_rate",
        .severity = Severity::Failure,
        .message = condition + ", and not at a steady 60 Hz, " + seen.message,
        .why = "The game lets a step of its physics last as long as the frame does. " + seen.why,
        .remedy =
            "Step the physics by a fixed time, as often as the elapsed time needs, and limit that time to about 0.1 s.",
        .time = seen.time,
        .channels = seen.channels,
        .body = seen.body};
}

/// What differs between the steady rates.
std::optional<Finding> differenceOfRates(const Replays& replays) {
    const Run& usual = *replays.atRates[1];
    Figures paces{};
    std::ranges::transform(replays.atRates, paces.begin(), [](const Run* run) { return paceOf(*run); });
    const bool isPaceTied =
        std::abs(paces[0] / paces[1] - 1) > failingDifference || std::abs(paces[2] / paces[1] - 1) > failingDifference;
    const RateComparer comparer(replays, isPaceTied ? 0 : startLagOf(replays));
    const std::optional<Difference> difference = comparer.gravest(isPaceTied);
    if (!isPaceTied && !difference)
        return std::nullopt;
    Finding finding{"frame_rate", isPaceTied || difference->fails ? Severity::Failure : Severity::Warning};
    for (std::size_t i = 0; i < paces.size(); ++i) // At a high rate, the motion may be over too soon to measure.
        paces.at(i) = std::isnan(paces.at(i)) ? paceOf(*replays.atRates.at(i), true) : paces.at(i);
    const std::string paced = "the engine simulates " + figuresText(paces, "s") + " for each real second";
    finding.message =
        "The game depends on the display's rate: " + (difference ? differenceText(*difference, usual) : paced);
    finding.why = isPaceTied ? "The game steps its physics once a frame, so " + paced + "."
                             : "Something changes by a fixed amount in each frame, or by an amount that is not "
                               "right for every frame's length.";
    finding.remedy =
        !isPaceTied && !std::isnan(paces[1])
            ? "The engine keeps time, so look for a force, a speed or a counter that the game changes once a frame. "
              "Change it before each of the engine's steps, or in proportion to the frame's length."
            : "Add up the elapsed time, and update by a fixed step for as long as a whole step is left.";
    if (difference)
        addEvidence(*difference, comparer.firstToPart(*difference), replays, finding);
    if (isPaceTied)
        finding.source = usual.world->info.steppedAt;
    return finding;
}

} // namespace

std::optional<Finding> frameRateFinding(const Replays& replays) {
    const Run& usual = *replays.atRates[1];
    std::optional<Finding> found = differenceOfRates(replays);
    const auto consider = [&](const Run* run, const std::string& condition, Range times) {
        if (const auto other =
                run && (!found || !found->fails()) ? faultOnlyIn(replays, *run, condition, times) : std::nullopt) {
            found = other;
            found->source = usual.world ? usual.world->info.steppedAt : SourceLocation();
        }
    };
    consider(replays.atRates[0], "At 30 Hz", {0, unbounded});
    consider(replays.atRates[2], "At 144 Hz", {0, unbounded});
    consider(replays.stalled, "After one frame of " + exactText(longFrameSeconds) + " s",
             {replays.stallTime - 0.5, replays.stallTime + 0.5});
    if (!found || found->source.file.empty())
        return found;
    for (const auto& [kind, remedy] : usual.world->info.remedies)
        found->remedy += kind == found->kind ? " " + remedy : "";
    return found;
}

} // namespace shakedown::physics
