#pragma once

#include "core/log/log_builder.h"

namespace shakedown {

/// A log's layout is guessed from its first rows. This class holds the guesses that later rows proved wrong, so that
/// the log can be read again correctly.
class Corrections {
public:
    /// Returns `chosen` with the corrections applied.
    [[nodiscard]] LogOptions over(LogOptions chosen) const;
    [[nodiscard]] const std::map<std::string, char>& marks() const { return m_marks; }

    /// Learns from `read`, a whole log read with `chosen` and these corrections. True if the log must be read again.
    bool learnFrom(const LogBuilder& read, const LogOptions& chosen, char markOfFile);

private:
    bool learnDateOrder(const LogBuilder& read);

    std::optional<DateOrder> m_order;
    bool m_orderIsSettled = false;
    double m_stepBeforeTrial = 0; ///< Longest step between rows with the first guess of date order, in seconds.
    std::map<std::string, char> m_marks;
    Texts m_numbers;
};

} // namespace shakedown
