#pragma once

#include "core/log/delimited_rows.h"
#include "core/log/text_stream.h"

namespace shakedown {

/// The first part of a log, and the format that was guessed from it.
struct LogStart {
    /// Throws `InputError` if the file is empty or is not text.
    LogStart(const std::string& file, const LogOptions& chosen);

    /// Whether the file is one JSON document, which can only be read whole.
    [[nodiscard]] bool isDocument() const { return plan.used.text("format") == "json"; }
    /// Reads the rest of a JSON document into `text`.
    void readAll();
    /// Decides how to read the rows of a log that is not a JSON document.
    PlannedRows planRows();

    std::unique_ptr<TextStream> stream;
    std::string text;
    bool isWhole = false; ///< `text` holds the whole file.
    LogPlan plan;
};

} // namespace shakedown
