#include "runner/protocol/cues.h"

namespace shakedown::game {

std::optional<Texts> Cues::before(std::size_t frame, const Script& script, InputFeed* feed) {
    const Driving driving = feed ? feed->read(frame, m_read) : Driving::Source;
    if (driving == Driving::EndOfRun)
        return std::nullopt;
    Texts orders;
    if (const auto tuning = script.tunings.find(frame); tuning != script.tunings.end())
        orders.push_back(setOrder(m_valuesOf(tuning->second)));
    for (std::size_t i = 0; i < m_given.size(); ++i) {
        const double value = driving == Driving::Source ? missing : m_read[i];
        if (value != m_given[i] && !(std::isnan(value) && std::isnan(m_given[i])))
            orders.push_back(inputOrder(m_manifest->inputs[i].name, m_given[i] = value));
    }
    for (const Script::Given& action : script.actions)
        if (action.first == frame)
            orders.push_back(actionOrder(m_manifest->actions[action.index]));
    return orders;
}

} // namespace shakedown::game
