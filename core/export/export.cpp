#include "core/export/export.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/export/export_tree.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace shakedown {
namespace {

bool holdsNan(const Value& value) {
    const auto* number = std::get_if<double>(&value);
    const auto* numbers = std::get_if<Numbers>(&value);
    return (number && std::isnan(*number)) ||
           (numbers && std::ranges::any_of(*numbers, [](double item) { return std::isnan(item); }));
}

} // namespace

ExportFormat exportFormatOf(const std::string& file, const SourceLocation& location) {
    using enum ExportFormat;
    static const std::map<std::string, ExportFormat> formats{
        {".json", Json},      {".ts", TypeScript}, {".mts", TypeScript}, {".js", JavaScript},
        {".mjs", JavaScript}, {".h", CppHeader},   {".hpp", CppHeader}};
    const auto found = formats.find(extensionOf(file));
    if (found == formats.end())
        throw InputError(location, "cannot export to " + inQuotes(fileNameOf(file)) +
                                       "; end its name in .json, .ts, .js or .h, or in .html for a playable build");
    return found->second;
}

std::string exportText(const Tuning& tuning, ExportFormat format) {
    return format == ExportFormat::CppHeader ? headerExportText(tuning) : scriptExportText(tuning, format);
}

std::vector<Diagnostic> exportLosses(const Tuning& tuning, ExportFormat format) {
    const bool script = format == ExportFormat::TypeScript || format == ExportFormat::JavaScript;
    std::vector<Diagnostic> losses;
    for (const Setting& setting : tuning.settings()) {
        if (format == ExportFormat::Json && holdsNan(setting.value))
            losses.push_back(
                {setting.location, inQuotes(setting.about.key) + " is not a number, so JSON holds it as null"});
        if (script && hugeIntegerOf(setting))
            losses.push_back(
                {setting.location, inQuotes(setting.about.key) + " has more digits than a JavaScript number keeps"});
    }
    return losses;
}

} // namespace shakedown
