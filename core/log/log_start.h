#pragma once

#include "core/log/delimited_rows.h"
#include "core/log/text_stream.h"

namespace shakedown {

/// The first part of a log, and what it shows of the whole.
struct LogStart {
    /// Refuses a file that is empty or not text.
    LogStart(const std::string& file, const LogOptions& chosen);

    /// One JSON text, which can only be read whole.
    [[nodiscard]] bool isDocument() const { return plan.used.text("format") == "json"; }
    /// For a document: reads the rest into `text`.
    void readAll();
    /// For any other: decides how its rows are read.
    PlannedRows planRows();

    std::unique_ptr<TextStream> stream;
    std::string text;
    bool isWhole = false; ///< `text` is all that the file has.
    LogPlan plan;
};

} // namespace shakedown
