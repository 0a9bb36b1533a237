// Rows in which each value comes with its name, as in JSON.
#pragma once

#include "core/log/delimited_rows.h"

namespace shakedown {

/// Collects the first rows, from which the columns are guessed.
class KeyedSample {
public:
    static constexpr std::size_t mostRows = 500;

    void add(const std::string& key, std::string_view text);
    void endRow() { ++m_rows; }
    [[nodiscard]] std::size_t rows() const { return m_rows; }
    /// Fills in `plan`. `named` is false if the rows are bare arrays. Throws `InputError` if there are no values.
    void plan(bool named, LogPlan& plan) const;

private:
    std::vector<SampleColumn> m_columns;
    std::unordered_map<std::string, std::size_t> m_columnByKey;
    std::size_t m_rows = 0;
};

/// Puts values in a block's columns by name. Most rows list their keys in one order, so it tries the next column first.
class KeyedFiller {
public:
    explicit KeyedFiller(RowBlock& block) : m_block(block) {}
    void set(const std::string& key, std::string_view text);

private:
    RowBlock& m_block;
    std::size_t m_next = 0;
};

} // namespace shakedown
