#pragma once

#include "core/log/log_builder.h"

namespace shakedown {

/// A log is planned from its first rows. These are the guesses that its later rows have overturned, so that it can be
/// read again the right way.
class Corrections {
public:
    /// `chosen` with what has been learned.
    [[nodiscard]] LogOptions over(LogOptions chosen) const;
    [[nodiscard]] const std::map<std::string, char>& marks() const { return m_marks; }

    /// Learns from a whole reading, made by the user's choices and these corrections. True if it must be read again.
    bool learnFrom(const LogBuilder& read, const LogOptions& chosen, char markOfFile);

private:
    bool learnDateOrder(const LogBuilder& read);

    std::optional<DateOrder> m_order;
    bool m_orderIsSettled = false;
    double m_stepBeforeTrial = 0; ///< s; the longest, in the order that was first guessed.
    std::map<std::string, char> m_marks;
    Texts m_numbers;
};

} // namespace shakedown
