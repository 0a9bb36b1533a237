#pragma once

#include "core/log/delimited_layout.h"
#include "core/log/row_block.h"

namespace shakedown {

/// Classifies lines of text among a table's rows. Concatenated files repeat their titles and headers, which is harmless
/// unless the columns or their units have changed.
class LaterHeaders {
public:
    explicit LaterHeaders(const DelimitedLayout& layout);

    struct Verdict {
        LineFault fault;
        std::string text;
    };
    /// `NotData` for a title or the same header again, `NewColumns` or `NewUnits` for another header, and none for any
    /// other line. A comment counts only if the first header was one.
    [[nodiscard]] std::optional<Verdict> judge(Texts cells) const;
    [[nodiscard]] bool mindsComments() const { return m_header.isComment; }

private:
    [[nodiscard]] std::optional<Verdict> judgeUnits(const Texts& units) const;

    DelimitedHeader m_header;
    std::vector<Texts> m_above;
    bool m_isPartedBySpaces;
};

/// Throws `InputError` if rows of data lie above the chosen header, as from an earlier run with a different header.
void refuseRowsAboveHeader(std::string_view sample, const DelimitedLayout& layout, const LogPlan& plan);

} // namespace shakedown
