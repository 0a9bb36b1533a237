#include "core/log/log_start.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/log/cell_splitter.h"
#include "core/log/json_rows.h"
#include "core/log/labelled_rows.h"

#include <algorithm>

namespace shakedown {
namespace {

void requireText(std::string_view text, const std::string& file) {
    constexpr std::size_t probeBytes = 2048;
    if (trimmed(text).empty())
        throw InputError({file, 1}, "the file is empty; a log has a row for each sample");
    if (text.starts_with("PK\x03\x04"))
        throw InputError({file, 1}, "this is a zip archive or a workbook; unpack it, or save the sheet as CSV");
    text = text.substr(0, std::min(probeBytes, text.find_last_not_of('\0') + 1));
    if (const std::size_t zero = text.find('\0');
        text.empty() || (zero != std::string_view::npos && std::ranges::count(text.substr(0, zero), '\n') < 3))
        throw InputError({file, 1},
                         "this is binary data, not text; export the log as CSV or JSON or, if it is UTF-16 with no "
                         "byte-order mark, give `encoding: utf-16le` in the scene, or --encoding utf-16le");
}

std::string formatOf(std::string_view text, const std::string& file, const LogOptions& chosen) {
    const bool namedSo = extensionOf(file) == ".jsonl" || extensionOf(file) == ".ndjson";
    const bool oneObject = text.starts_with('{') && trimmed(text).find('\n') == std::string_view::npos;
    if (isJsonLines(text) || (namedSo && oneObject))
        return "jsonl";
    if (!chosen.value("separator") && !chosen.value("names_line") && !trimmed(text).starts_with('{') &&
        isLabelledLines(text))
        return "labels";
    // A header such as `[s],[m]`, or a title in brackets, starts like a JSON array.
    JsonScanner scanner(text);
    const char first = scanner.peek();
    scanner.enter();
    const char second = scanner.peek();
    const bool opensArray = first == '[' && (second == 0 || isDigit(second) ||
                                             std::string_view("{[\"-]").find(second) != std::string_view::npos);
    return first == '{' || opensArray ? "json" : "csv";
}

} // namespace

LogStart::LogStart(const std::string& file, const LogOptions& chosen)
    : stream(std::make_unique<TextStream>(file, chosen.text("encoding").value_or(""))), plan{.file = file,
                                                                                             .chosen = chosen} {
    constexpr std::size_t leastBytes = limits::mebibyte / 4;
    constexpr std::ptrdiff_t leastLines = 50;
    do
        isWhole = !stream->readInto(text, std::max(leastBytes / 2, text.size()));
    while (!isWhole && text.size() < limits::logLineBytes / 4 &&
           (text.size() < leastBytes || std::ranges::count_if(text, isLineEnd) < leastLines));
    while (text.starts_with("\uFEFF")) // Some tools add a byte-order mark to a file that already has one.
        text.erase(0, std::string_view("\uFEFF").size());
    requireText(text, file);

    const std::string_view lines = std::string_view(text).substr(0, isWhole ? text.size() : wholeLines(text));
    const std::string encoding = stream->encoding();
    plan.used.set("encoding", encoding);
    plan.used.set("format", chosen.text("format").value_or(formatOf(lines.empty() ? text : lines, file, chosen)));
    if (stream->isGzip() || encoding != "utf-8")
        plan.notices.push_back({{file}, "the text is " + encoding + (stream->isGzip() ? ", packed with gzip" : "")});
}

void LogStart::readAll() {
    const bool isPlain = !stream->isGzip() && stream->encoding() == "utf-8";
    while (stream->readInto(text, 16 * limits::mebibyte))
        if (static_cast<double>(text.size()) / (isPlain ? stream->shareRead() : 1) > limits::logJsonBytes)
            throw InputError({plan.file}, "as one JSON text, " + overLimitText(limits::logJsonBytes) +
                                              ", or write one JSON row per line");
    isWhole = true;
}

PlannedRows LogStart::planRows() {
    std::string_view sample = std::string_view(text).substr(
        0, isWhole ? text.find_last_not_of(std::string_view("\0\x1A", 2)) + 1 : wholeLines(text));
    if (sample.empty())
        throw InputError({plan.file, 1}, "the first line is over the limit of " +
                                             std::to_string(limits::logLineBytes / 4 / limits::mebibyte) +
                                             " MiB; put each row on a line of its own");
    if (plan.used.text("format") == "labels")
        return planLabelledLines(sample, plan);
    return plan.used.text("format") == "jsonl" ? planJsonLines(sample, plan) : planDelimited(sample, plan);
}

} // namespace shakedown
