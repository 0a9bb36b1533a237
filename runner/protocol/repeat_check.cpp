#include "runner/protocol/repeat_check.h"

#include "core/base/text.h"

namespace shakedown::game {
namespace {

struct Difference {
    std::size_t row = 0;
    const Channel* first = nullptr;
    double second = missing;
};

/// The earliest row, and in it the first channel, at which two tables differ.
std::optional<Difference> firstDifferenceOf(const Table& first, const Table& second) {
    std::optional<Difference> difference;
    for (const Channel& channel : first.channels) {
        const Channel* other = second.find(channel.info.name);
        for (std::size_t row = 0; row < (difference ? difference->row : first.axis.size()); ++row) {
            const double value = other && row < other->values.size() ? other->values[row] : missing;
            if (!channel.info.isMeasurement && !sameValue(Value(value), Value(channel.values[row])))
                difference = {row, &channel, value};
        }
    }
    return difference;
}

std::vector<Finding> nondeterminismOf(const Run& first, const Run& second) {
    if (first.hash == second.hash)
        return {};
    Finding finding{
        "nondeterministic", Severity::Warning, "Two runs with the same constants, seed and inputs differ in length",
        "The game is not deterministic, so a change in a curve may be chance, and no run can be repeated.",
        "Look for state that outlives a run, `crypto`, the real clock, or the order in which loads finish."};
    const bool inTime = first.hasFrames() && second.hasFrames();
    const auto say = [&](const Difference& difference, const std::string& where) {
        finding.message = "Two runs with the same constants, seed and inputs first differ at " + where + ", in " +
                          inQuotes(difference.first->info.name) + ": " +
                          exactText(difference.first->values[difference.row]) + " against " +
                          exactText(difference.second);
    };
    if (const auto difference = inTime ? firstDifferenceOf(first.tables[0], second.tables[0]) : std::nullopt) {
        const Axis& clock = first.tables[0].axis;
        say(*difference, "frame " + std::to_string(clock.ticks[difference->row]) + " (" +
                             roundedText(clock.at(difference->row), 6) + " s)");
        finding.time = clock.at(difference->row);
        finding.channels = Texts{difference->first->info.name};
    }
    for (std::size_t i = 0; i < std::min(first.profiles.size(), second.profiles.size()) && !finding.time; ++i)
        if (const auto difference = firstDifferenceOf(first.profiles[i].table, second.profiles[i].table))
            say(*difference, roundedText(first.profiles[i].table.axis.at(difference->row), 6) + " m along " +
                                 inQuotes(first.profiles[i].name));
    return {finding};
}

} // namespace

void RepeatCheck::apply(Run& run, const std::function<Run()>& again, const std::stop_token& stop) {
    const std::scoped_lock lock(m_mutex);
    if (!m_findings && again && !run.refusal && !stop.stop_requested())
        if (const Run second = again(); !stop.stop_requested())
            m_findings = nondeterminismOf(run, second);
    if (m_findings)
        std::ranges::copy(*m_findings, std::back_inserter(run.findings));
}

} // namespace shakedown::game
