#pragma once

#include "core/base/job.h"
#include "core/log/json_rows.h"

namespace shakedown {

/// The table in one whole JSON text: an array of rows, an object of columns, or either inside other objects.
class JsonTable {
public:
    /// Throws `InputError` for broken JSON. If the text is only truncated, its complete rows are accepted.
    JsonTable(std::string_view text, std::string file);

    /// Whether the table is all or nearly all that the text holds, and not a list or two among constants.
    [[nodiscard]] bool fillsTheText() const;
    /// The table's share of all values in the text, from 0 to 1. Each row, or each item of a column, counts as one.
    [[nodiscard]] double shareOfValues() const;
    void plan(LogPlan& plan) const;
    /// Passes the rows to `take`, a block at a time. Line numbers count from 0 at the start of the text.
    void read(const LogPlan& plan, const Job& job, const std::function<void(RowBlock&)>& take) const;

private:
    /// An array, or an object keyed 0, 1, 2 as pandas writes a column.
    struct List {
        std::string path;
        std::size_t begin = 0; ///< Offset just after the opening bracket.
        char close = ']';      ///< Closing bracket; 0 for a sequence of top-level values.
        char firstItem = 0;    ///< First character of the first item.
        std::size_t length = 0;
        std::size_t bytes = 0;
    };
    class Rows;

    void survey(JsonScanner& scanner, const std::string& path, std::size_t depth);
    void measure(JsonScanner& scanner, std::string path, char close);
    void chooseLists();
    [[nodiscard]] int lineAt(std::size_t at) const;

    std::string_view m_text;
    std::string m_file;
    std::vector<List> m_lists; ///< After `chooseLists`, only the lists that form the table.
    Texts m_names;             ///< Column names, for rows that are arrays.
    bool m_namesInFirstRow = false;
    Texts m_leftOut;
    bool m_cutShort = false;
};

} // namespace shakedown
