#pragma once

#include "core/base/diagnostic.h"
#include "core/telemetry/table.h"

#include <map>

namespace shakedown {

/// How far two runs may differ and still count as the same.
class Tolerances {
public:
    /// Sets a tolerance. `amount` is in the channel's unit (`0.01`) or a share of its range (`0.5%`); any other text
    /// throws `InputError`. An empty `channel` sets the default for all channels.
    void set(const std::string& channel, std::string_view amount, const SourceLocation& location);
    [[nodiscard]] double of(const Channel& channel) const;
    [[nodiscard]] bool empty() const { return m_amounts.empty(); }
    /// Names of the channels that have their own tolerance.
    [[nodiscard]] Texts channels() const;

private:
    struct Amount {
        double size = 0;
        bool ofRange = false;
    };

    std::map<std::string, Amount> m_amounts;
};

} // namespace shakedown
