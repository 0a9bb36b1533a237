#pragma once

#include "core/base/job.h"
#include "core/log/delimited_rows.h"
#include "core/log/log_builder.h"
#include "core/log/text_stream.h"

namespace shakedown {

/// Reads the data of a line-based log: cuts the text into blocks of whole rows, parses the blocks in parallel, and
/// passes them to a `LogBuilder` in order. `read` can be called again when the file has grown.
class BlockReader {
public:
    /// `start` is the text already taken from `stream`.
    BlockReader(std::unique_ptr<TextStream> stream, std::string start, LogPlan plan, const PlannedRows& rows);

    /// Reads up to the last line break that the file currently has.
    void read(LogBuilder& builder, const Job& job);
    /// Whether text remains after the last line break that was read.
    [[nodiscard]] bool hasRest() const { return !m_rest.empty(); }
    /// Adds the remaining text to `builder` as a last line. The text is also kept, because the line may still grow.
    void addRest(LogBuilder& builder) const;
    /// The time of the first row that has a time. Call it only before `read`.
    [[nodiscard]] std::optional<Stamp> firstStamp() const;

    [[nodiscard]] const LogPlan& plan() const { return m_plan; }
    [[nodiscard]] const TextStream& stream() const { return *m_stream; }
    /// The plan of rows for another file that has the same columns but no header.
    [[nodiscard]] PlannedRows rowsWithoutHeader() const { return {m_parser}; }

private:
    /// Puts the next block of whole rows in `text`. False if there are no more.
    bool nextBlock(std::string& text);

    std::unique_ptr<TextStream> m_stream;
    LogPlan m_plan;
    std::shared_ptr<const RowParser> m_parser;
    std::string m_rest;
    int m_line; ///< The line on which the next block starts.
};

} // namespace shakedown
