#include "core/export/frames_export.h"

#include "core/base/diagnostic.h"
#include "core/base/files.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <cmath>

namespace shakedown {
namespace {

/// Quotes a CSV cell, and stops a spreadsheet from running it as a formula. A spreadsheet set to another separator
/// splits even a quoted cell at each `;` or tab, so the text after those is guarded too.
std::string csvText(std::string_view text) {
    std::string guarded;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        end = std::min(text.find_first_of(";\t\r\n", at + (at == 0 ? 1 : 0)), text.size() - 1) + 1;
        guarded += withFormulaGuard(text.substr(at, end - at));
    }
    return guarded.find_first_of(",;\t\"\r\n") == std::string::npos ? guarded
                                                                    : '"' + joined(split(guarded, '"'), "\"\"") + '"';
}

/// A column's heading, as the log reader takes it apart again.
std::string csvHeading(const std::string& name, const std::string& unit) {
    return csvText(unit.empty() ? name : name + " (" + unit + ")");
}

bool namesJsonLines(const std::string& file) {
    if (extensionOf(file) != ".jsonl" && extensionOf(file) != ".csv")
        throw InputError({file}, "a table is saved as CSV or JSON Lines; end the name in .csv or .jsonl");
    return extensionOf(file) == ".jsonl";
}

std::string valueCell(const Value& cell, bool json) {
    const auto* number = std::get_if<double>(&cell);
    if ((number && !std::isfinite(*number)) || std::holds_alternative<std::monostate>(cell))
        return json ? "null" : "";
    if (number || std::holds_alternative<bool>(cell))
        return number ? exactText(*number) : valueText(cell);
    return json ? jsonQuoted(valueText(cell)) : csvText(valueText(cell));
}

std::string cellText(const Channel& channel, std::size_t row, bool json) {
    const double value = channel.values[row];
    if (std::isnan(value))
        return json ? "null" : "";
    if (!channel.info.namesState(value))
        return exactText(value);
    return json ? jsonQuoted(sampleText(value, channel.info)) : csvText(sampleText(value, channel.info));
}

} // namespace

ByteProducer recordsProducer(const Records& records, const std::string& file) {
    return rowsProducer(
        records.fields, records.rows.size(), [&](std::size_t row) { return records.rows[row]; }, file);
}

ByteProducer rowsProducer(const std::vector<Records::Field>& fields, std::size_t count,
                          std::function<std::vector<Value>(std::size_t)> rowAt, const std::string& file) {
    const bool json = namesJsonLines(file);
    Texts names;
    for (const Records::Field& field : fields)
        names.push_back(json ? jsonQuoted(field.name) + ":" : csvHeading(field.name, field.unit));
    return [json, names, count, rowAt = std::move(rowAt)](const ByteWriter& write) {
        write(json ? "" : joined(names, ",") + "\n");
        for (std::size_t row = 0; row < count; ++row) {
            Texts cells;
            for (const Value& cell : rowAt(row))
                cells.push_back((json ? names[cells.size()] : "") + valueCell(cell, json));
            write(json ? "{" + joined(cells, ",") + "}\n" : joined(cells, ",") + "\n");
        }
    };
}

ByteProducer framesProducer(const Table& table, Rows rows, const std::string& file, const Job& job) {
    constexpr std::size_t rowsBetweenLooks = 4096;
    const bool json = namesJsonLines(file);
    std::string header = csvHeading(table.axis.name, table.axis.unit);
    Texts leads;
    for (const Channel& channel : table.channels) {
        header += "," + csvHeading(channel.info.name, channel.info.unit);
        leads.push_back(json ? "," + jsonQuoted(channel.info.name) + ":" : ",");
    }
    return [=, &table](const ByteWriter& write) {
        if (!json)
            write(header + "\n");
        for (std::size_t row = rows.first; row < rows.end; ++row) {
            std::string line = (json ? "{" + jsonQuoted(table.axis.name) + ":" : "") + exactText(table.axis.at(row));
            for (std::size_t i = 0; i < leads.size(); ++i)
                line.append(leads[i]).append(cellText(table.channels[i], row, json));
            write(line.append(json ? "}\n" : "\n"));
            if (row % rowsBetweenLooks > 0)
                continue;
            if (job.cancelled())
                throw InputError({file}, "cancelled, so it was left as it is");
            job.report(static_cast<double>(row - rows.first) / static_cast<double>(rows.size()));
        }
    };
}

} // namespace shakedown
