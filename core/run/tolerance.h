#pragma once

#include "core/base/diagnostic.h"
#include "core/telemetry/table.h"

#include <map>

namespace shakedown {

/// How far two runs may differ and still count as the same.
class Tolerances {
public:
    /// `amount` is in the channel's own unit, as `0.01`, or a share of its range, as `0.5%`. With no `channel`, it
    /// holds for every one that has none of its own. Refuses any other text.
    void set(const std::string& channel, std::string_view amount, const SourceLocation& place);
    [[nodiscard]] double of(const Channel& channel) const;
    [[nodiscard]] bool empty() const { return m_amounts.empty(); }
    /// Those that have one of their own.
    [[nodiscard]] Texts channels() const;

private:
    struct Amount {
        double size = 0;
        bool ofRange = false;
    };

    std::map<std::string, Amount> m_amounts;
};

} // namespace shakedown
