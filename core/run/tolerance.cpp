#include "core/run/tolerance.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

namespace shakedown {

void Tolerances::set(const std::string& channel, std::string_view amount, const SourceLocation& location) {
    const bool ofRange = amount.ends_with('%');
    const double size = parseNumber(trimmed(amount.substr(0, amount.size() - (ofRange ? 1 : 0)))).value_or(-1);
    if (size < 0)
        throw InputError(location,
                         inQuotes(amount) +
                             " is not a tolerance; give 0 or more, as in 0.01, or a share of the range, as in 0.5%");
    m_amounts[channel] = {ofRange ? size / 100 : size, ofRange};
}

double Tolerances::of(const Channel& channel) const {
    const auto found = m_amounts.find(m_amounts.contains(channel.info.name) ? channel.info.name : "");
    if (found == m_amounts.end())
        return 0;
    const Extent<double> extent = channel.values.extent();
    return found->second.size * (found->second.ofRange ? std::max(extent.high - extent.low, 0.0) : 1);
}

Texts Tolerances::channels() const {
    Texts names;
    for (const auto& [name, amount] : m_amounts)
        if (!name.empty())
            names.push_back(name);
    return names;
}

} // namespace shakedown
