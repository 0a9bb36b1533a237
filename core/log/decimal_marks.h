#pragma once

#include "core/log/row_block.h"

namespace shakedown {

/// Gathers evidence for each column's decimal mark from the whole log, because the first rows may not show it.
class DecimalMarks {
public:
    void add(const RowBlock& block, int firstLine);

    /// The correct mark, by column key, for each column where a number such as `1.050` was read with the wrong mark.
    [[nodiscard]] std::map<std::string, char> corrections(char markOfFile) const;
    /// Throws `InputError` if a column uses both decimal marks.
    void requireOneEach(const std::string& file) const;

private:
    struct Column {
        std::string name;
        char used = 0;
        MarkEvidence evidence;
        double lastNumber = missing; ///< Last value of the previous block.
        int conflictLine = 0;        ///< Line of the first cell that uses the second mark.
        std::string conflict;
    };

    std::map<std::string, Column> m_columns; ///< By key.
};

} // namespace shakedown
