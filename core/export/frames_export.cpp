#include "core/export/frames_export.h"

#include "core/base/diagnostic.h"
#include "core/base/files.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <cmath>

namespace shakedown {
namespace {

/// A leading apostrophe keeps a spreadsheet from running the text as a formula.
std::string csvText(std::string text) {
    if (text.find_first_of("=+-@\t\r") == 0)
        text.insert(0, "'");
    return text.find_first_of(",;\"\r\n") == std::string::npos ? text : '"' + joined(split(text, '"'), "\"\"") + '"';
}

std::string cellText(const Channel& channel, std::size_t row, bool json) {
    const double value = channel.values[row];
    if (std::isnan(value))
        return json ? "null" : "";
    if (channel.info.states.empty())
        return exactText(value);
    return json ? jsonQuoted(sampleText(value, channel.info)) : csvText(sampleText(value, channel.info));
}

} // namespace

void requireFramesFormat(const std::string& file) {
    if (extensionOf(file) != ".csv" && extensionOf(file) != ".jsonl")
        throw InputError({file}, "frames cannot be written in this format; end the name in .csv or .jsonl");
}

void writeFrames(const Table& table, const std::string& file) {
    requireFramesFormat(file);
    const bool json = extensionOf(file) == ".jsonl";
    std::string header = table.axis.name;
    Texts leads;
    for (const Channel& channel : table.channels) {
        header += "," + csvText(channel.info.name);
        leads.push_back(json ? "," + jsonQuoted(channel.info.name) + ":" : ",");
    }
    writeAtomically(file, [&](const ByteWriter& write) {
        if (!json)
            write(header + "\n");
        for (std::size_t row = 0; row < table.axis.size(); ++row) {
            std::string line = (json ? "{" + jsonQuoted(table.axis.name) + ":" : "") + exactText(table.axis.at(row));
            for (std::size_t i = 0; i < leads.size(); ++i)
                line.append(leads[i]).append(cellText(table.channels[i], row, json));
            write(line.append(json ? "}\n" : "\n"));
        }
    });
}

} // namespace shakedown
