#include "core/log/corrections.h"

namespace shakedown {

LogOptions Corrections::over(LogOptions chosen) const {
    if (m_order)
        chosen.set("time_unit", *m_order == DateOrder::DayFirst ? "day-first" : "month-first");
    if (!m_numbers.empty()) {
        Texts names = std::get<Texts>(chosen.value("numbers").value_or(Texts()));
        names.insert(names.end(), m_numbers.begin(), m_numbers.end());
        chosen.set("numbers", names);
    }
    return chosen;
}

/// A date that is valid only in the other day/month order proves that order. A step of a month between rows, such as
/// `03/04` to `04/04` with the month first, only makes the other order worth trying.
bool Corrections::learnDateOrder(const LogBuilder& read) {
    constexpr double shortestMonth = 27 * 86'400; // Seconds; one day is taken off to allow for time zones.
    const Clock& clock = read.clock().clock();
    if (m_orderIsSettled || !(clock.orderIsGuessed || m_order))
        return false;
    const double step = read.clock().longestStep();
    if (read.faults().find(LineFault::OtherDateOrder) || (m_order && step >= m_stepBeforeTrial))
        m_orderIsSettled = true;
    else if (!m_order && step >= shortestMonth)
        m_stepBeforeTrial = step;
    else
        return false;
    m_order = otherOrder(clock.order);
    return true;
}

bool Corrections::learnFrom(const LogBuilder& read, const LogOptions& chosen, char markOfFile) {
    bool hasLearned = learnDateOrder(read);
    if (!chosen.text("decimal"))
        for (const auto& [key, mark] : read.marks().corrections(markOfFile))
            hasLearned |= m_marks.emplace(key, mark).second;
    for (const std::string& name : read.statesThatAreNumbers()) {
        if (!chosen.lists("text", name) && std::ranges::count(m_numbers, name) == 0) {
            m_numbers.push_back(name);
            hasLearned = true;
        }
    }
    return hasLearned;
}

} // namespace shakedown
