#include "analysis/compare/divergence.h"

#include "analysis/compare/alignment.h"
#include "analysis/signals/freezes.h"
#include "core/base/text.h"
#include "core/tuning/units.h"

#include <cmath>
#include <set>
#include <unordered_map>

namespace shakedown {
namespace {

/// The rows of two tables, matched both ways, so that a spike in either is seen.
struct TableMatch {
    TableMatch(const Axis& ours, const Axis& theirs) : forward(ours, theirs), backward(theirs, ours) {}

    RowMatch forward;
    RowMatch backward;
};

class ChannelComparer {
public:
    ChannelComparer(Series ours, Series theirs, double tolerance)
        : m_ours(ours), m_theirs(theirs), m_tolerance(tolerance), m_result{ours.channel->info.name} {
        const Texts& ourStates = ours.channel->info.states;
        if (ourStates.empty())
            return;
        std::unordered_map<std::string_view, double> numbers;
        for (const std::string& state : ourStates)
            numbers.emplace(state, static_cast<double>(numbers.size()));
        for (const std::string& state : theirs.channel->info.states)
            m_asOurState.push_back(numbers.contains(state) ? numbers.at(state) : -1);
    }

    ChannelDifference compare(const TableMatch& match) {
        const Column& ours = m_ours.channel->values;
        const Column& theirs = m_theirs.channel->values;
        const bool holds = !m_ours.channel->info.states.empty() || !m_theirs.channel->info.states.empty();
        for (std::size_t row = 0; row < ours.size(); ++row)
            add(*m_ours.axis, row, ours[row], match.forward.valueAt(row, theirs, holds), match.forward.isPaired(row));
        for (std::size_t row = 0; !match.backward.isIdentity() && row < theirs.size(); ++row)
            if (const bool repeats = row > 0 && m_theirs.axis->lengthOf(row - 1) == 0;
                repeats || !match.backward.isPaired(row))
                add(*m_theirs.axis, row, match.backward.valueAt(row, ours, holds), theirs[row], false);
        if (!match.forward.isIdentity()) {
            addSilences(m_ours, m_theirs);
            addSilences(m_theirs, m_ours);
        }
        if (m_first)
            m_result.first = divergenceOf(*m_first);
        if (m_worst)
            m_result.worst = divergenceOf(*m_worst);
        return m_result;
    }

private:
    struct Sample {
        double time;
        double ours;
        double theirs;
        double size;
        std::optional<std::size_t> frame;
    };

    [[nodiscard]] double sizeOf(double ours, double theirs) const {
        if (std::isnan(ours) || std::isnan(theirs))
            return std::isnan(ours) && std::isnan(theirs) ? 0 : unbounded;
        if (m_asOurState.empty() || !m_theirs.channel->info.namesState(theirs))
            return std::abs(ours - theirs);
        return m_asOurState[static_cast<std::size_t>(theirs)] == ours ? 0 : unbounded;
    }

    /// Where the rows do not pair off, a long gap in one run still differs from a value in the other.
    void addSilences(const Series& silent, const Series& other) {
        for (const Rows& silence : silencesOf(*silent.axis, silent.channel->values)) {
            const Rows rows =
                other.axis->rowsBetween(silent.axis->at(silence.first + 2), silent.axis->at(silence.end - 3));
            std::size_t row = rows.first;
            while (row < rows.end && std::isnan(other.channel->values[row]))
                ++row;
            const bool oursIsSilent = &silent == &m_ours;
            if (row < rows.end)
                add(*other.axis, row, oursIsSilent ? missing : other.channel->values[row],
                    oursIsSilent ? other.channel->values[row] : missing, true);
        }
    }

    /// Compares one pair of values. A gap counts as a difference only if both runs have a row at this time (`paired`).
    void add(const Axis& axis, std::size_t row, double ours, double theirs, bool paired) {
        if (!paired && (std::isnan(ours) || std::isnan(theirs)))
            return;
        ++m_result.compared;
        const double size = sizeOf(ours, theirs);
        if (size == 0)
            return;
        const auto sample = [&] {
            return Sample{axis.at(row), ours, theirs, size, &axis == m_ours.axis ? std::optional(row) : std::nullopt};
        };
        if (!m_worst || size > m_worst->size)
            m_worst = sample();
        // The slack lets 1.1 against 1.0 pass a tolerance of 0.1.
        if (size > m_tolerance * (1 + 1e-9) && (m_result.beyond++ == 0 || axis.at(row) < m_first->time))
            m_first = sample();
    }

    [[nodiscard]] Divergence divergenceOf(const Sample& sample) const {
        const auto valueOf = [](double value, const ChannelInfo& info) {
            return info.namesState(value) ? Value(sampleText(value, info)) : Value(value);
        };
        return {m_result.name,
                sample.time,
                sample.frame.value_or(m_ours.axis->rowAt(sample.time)),
                valueOf(sample.ours, m_ours.channel->info),
                valueOf(sample.theirs, m_theirs.channel->info),
                sample.size,
                m_ours.channel->info.unit};
    }

    Series m_ours;
    Series m_theirs;
    double m_tolerance;
    Numbers m_asOurState; ///< Our index for each of the other run's states; −1 if we lack that state.
    ChannelDifference m_result;
    std::optional<Sample> m_first;
    std::optional<Sample> m_worst;
};

} // namespace

std::string Divergence::valuesText() const {
    const auto textOf = [&](const Value& value, int digits) {
        const auto* number = std::get_if<double>(&value);
        if (!number)
            return inQuotes(valueText(value));
        const ShownUnit shown = digits > 15 ? ShownUnit{unit} : shownUnit(unit);
        return std::isnan(*number) ? "a gap"
                                   : (digits > 15 ? exactText(*number) : roundedText(*number * shown.factor, digits)) +
                                         (unit.empty() ? "" : " " + shown.unit);
    };
    int digits = 5;
    while (digits <= 15 && textOf(ours, digits) == textOf(theirs, digits))
        ++digits;
    return textOf(ours, digits) + " against " + textOf(theirs, digits);
}

const Divergence* Comparison::first() const {
    const Divergence* earliest = nullptr;
    for (const ChannelDifference& channel : channels)
        if (channel.first && (!earliest || channel.first->time < earliest->time))
            earliest = &*channel.first;
    return earliest;
}

const Divergence* Comparison::worst() const {
    // A numeric difference is more informative than a mismatch of states, so it ranks higher.
    const auto rank = [](const Divergence& divergence) { return std::isinf(divergence.size) ? 0 : divergence.size; };
    const Divergence* largest = nullptr;
    for (const ChannelDifference& channel : channels)
        if (channel.first && (!largest || rank(*channel.worst) > rank(*largest)))
            largest = &*channel.worst;
    return largest;
}

Comparison compareRuns(const Run& ours, const Run& theirs, const Tolerances& tolerances, const Texts& only) {
    const auto wanted = [&](const std::string& name) { return only.empty() || std::ranges::count(only, name) > 0; };
    std::map<std::string, Series> unmatched;
    for (const Table& table : theirs.tables)
        for (const Channel& channel : table.channels)
            if (wanted(channel.info.name))
                unmatched.emplace(channel.info.name, Series{&table.axis, &channel});
    Comparison comparison;
    std::map<std::pair<const Axis*, const Axis*>, TableMatch> matches;
    for (const Table& table : ours.tables) {
        for (const Channel& channel : table.channels) {
            const auto other = unmatched.extract(channel.info.name);
            if (!other && wanted(channel.info.name))
                comparison.onlyInOurs.push_back(channel.info.name);
            if (!other)
                continue;
            const std::string& theirUnit = other.mapped().channel->info.unit;
            if (!channel.info.unit.empty() && !theirUnit.empty() && !isSameUnit(channel.info.unit, theirUnit))
                comparison.mismatch = inQuotes(channel.info.name) + " is in " + channel.info.unit +
                                      " in one run, and in " + theirUnit + " in the other";
            const Axis& theirAxis = *other.mapped().axis;
            const TableMatch& match =
                matches.try_emplace({&table.axis, &theirAxis}, table.axis, theirAxis).first->second;
            comparison.channels.push_back(
                ChannelComparer({&table.axis, &channel}, other.mapped(), tolerances.of(channel)).compare(match));
        }
    }
    for (const auto& [name, series] : unmatched)
        comparison.onlyInTheirs.push_back(name);
    return comparison;
}

} // namespace shakedown
