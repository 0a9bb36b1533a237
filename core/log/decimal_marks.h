#pragma once

#include "core/log/row_block.h"

namespace shakedown {

/// What the whole of a log shows of each column's decimal mark, which its first rows may not have.
class DecimalMarks {
public:
    void add(const RowBlock& block, int firstLine);

    /// By key, the right mark of each column in which a number such as `1.050` was read by the wrong one.
    [[nodiscard]] std::map<std::string, char> corrections(char markOfFile) const;
    /// Refuses a column that has both marks.
    void requireOneEach(const std::string& file) const;

private:
    struct Column {
        std::string name;
        char used = 0;
        MarkEvidence evidence;
        double lastNumber = missing; ///< Of the block before.
        int clashLine = 0;           ///< Of the first cell that speaks for the second mark.
        std::string clash;
    };

    std::map<std::string, Column> m_columns; ///< By key.
};

} // namespace shakedown
