#include "runner/exporting.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/export/export.h"
#include "core/export/export_tree.h"
#include "runner/overlays.h"

#include <filesystem>

namespace shakedown {
namespace {

constexpr std::size_t largestExport = 4 * limits::yamlExpandedBytes;

ExportResult::State stateOf(const std::string& file, const std::string& wanted) {
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored))
        return ExportResult::State::Missing;
    std::string present = readBytes(file, largestExport);
    std::erase(present, '\r'); // Git may have checked it out with CRLF.
    return present == wanted ? ExportResult::State::UpToDate : ExportResult::State::Stale;
}

} // namespace

std::optional<std::string> failedChecksWarning(const Outcome& outcome) {
    Texts names;
    for (const CheckResult& check : outcome.checks)
        if (!check.passed)
            names.push_back(check.name);
    if (names.empty())
        return std::nullopt;
    return "the exported values fail " + counted(names.size(), "check") + ": " + joined(names, ", ");
}

Texts exportTargetsOf(const Setup& setup) {
    Texts targets;
    std::ranges::transform(setup.scene.exports, std::back_inserter(targets), &Mention::text);
    return targets;
}

std::vector<ExportResult> exportTuning(const Setup& setup, const Texts& targets, ExportMode mode) {
    std::vector<ExportResult> results;
    Texts texts;
    const Tuning tuning = exportedTuning(setup);
    for (const std::string& target : targets) {
        if (isSameFile(target, setup.scene.file) ||
            std::ranges::any_of(setup.scene.tuning, [&](const Mention& file) { return isSameFile(target, file.text); }))
            throw InputError({target}, "the export would overwrite its own source; choose another file");
        const ExportFormat format = exportFormatOf(target, {target});
        texts.push_back(exportText(tuning, format));
        results.push_back({target, stateOf(target, texts.back()), exportLosses(tuning, format)});
        if (mode == ExportMode::Check || results.back().state == ExportResult::State::UpToDate)
            continue;
        requireWritable(target);
        if (results.back().state == ExportResult::State::Stale && format != ExportFormat::Json &&
            !readBytes(target, largestExport).starts_with(trimmed(exportHeading)))
            results.back().losses.push_back({{target}, "this replaced a file that Shakedown did not write"});
    }
    for (std::size_t i = 0; i < results.size() && mode == ExportMode::Write; ++i) {
        if (results[i].state != ExportResult::State::UpToDate) {
            writeAtomically(results[i].file, texts[i]);
            results[i].state = ExportResult::State::Written;
        }
    }
    return results;
}

} // namespace shakedown
