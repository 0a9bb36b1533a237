#pragma once

#include "core/base/job.h"
#include "core/log/json_rows.h"

namespace shakedown {

/// The table in one whole JSON text: an array of rows, an object of columns, or either inside other objects.
class JsonTable {
public:
    /// Refuses broken JSON, but takes the rows before the end of a text that was only cut short.
    JsonTable(std::string_view text, std::string file);

    /// Whether the table is all or nearly all that the text holds, and not a list or two among constants.
    [[nodiscard]] bool fillsTheText() const;
    /// Of all that the text holds, counting each row, or each item of a column, as one.
    [[nodiscard]] double shareOfValues() const;
    void plan(LogPlan& plan) const;
    /// Gives `take` the rows a block at a time. Their lines count from 0 at the start of the text.
    void read(const LogPlan& plan, const Job& job, const std::function<void(RowBlock&)>& take) const;

private:
    /// An array, or an object keyed 0, 1, 2 as pandas writes a column.
    struct List {
        std::string path;
        std::size_t begin = 0; ///< Just inside its bracket.
        char close = ']';      ///< 0 for values that only follow one another.
        char firstItem = 0;    ///< Its first character.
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
    std::vector<List> m_lists; ///< Once chosen, those that are read side by side.
    Texts m_names;             ///< For the items of rows that are arrays.
    bool m_namesInFirstRow = false;
    Texts m_leftOut;
    bool m_cutShort = false;
};

} // namespace shakedown
