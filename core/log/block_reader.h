#pragma once

#include "core/base/job.h"
#include "core/log/delimited_rows.h"
#include "core/log/log_builder.h"
#include "core/log/text_stream.h"

namespace shakedown {

/// Reads a log of lines from where its data starts: cuts the text into blocks of whole rows, parses them on every
/// core, and hands them to a builder in order. It can be called again when the file has grown.
class BlockReader {
public:
    /// `start` is the text already taken from `stream`.
    BlockReader(std::unique_ptr<TextStream> stream, std::string start, LogPlan plan, const PlannedRows& rows);

    /// Up to the last line break that the file has now.
    void read(LogBuilder& builder, const Job& job);
    /// Whether text follows that line break.
    [[nodiscard]] bool hasRest() const { return !m_rest.empty(); }
    /// Adds that text as a last line, and keeps it, as it may yet grow.
    void addRest(LogBuilder& builder) const;
    /// Of the first row that has one. Only before `read`.
    [[nodiscard]] std::optional<Stamp> firstStamp() const;

    [[nodiscard]] const LogPlan& plan() const { return m_plan; }
    [[nodiscard]] const TextStream& stream() const { return *m_stream; }
    /// For another file of the same columns, with no header.
    [[nodiscard]] PlannedRows rowsWithoutHeader() const { return {m_parser}; }

private:
    /// False if there are no more whole rows.
    bool nextBlock(std::string& text);

    std::unique_ptr<TextStream> m_stream;
    LogPlan m_plan;
    std::shared_ptr<const RowParser> m_parser;
    std::string m_rest;
    int m_line; ///< That the next block starts on.
};

} // namespace shakedown
