#include "runner/write/exporting.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/export/export.h"
#include "runner/evaluate/verdict.h"
#include "runner/setup/overlays.h"
#include "runner/write/authorship.h"
#include "runner/write/job_inputs.h"
#include "runner/write/playable_build.h"
#include "runner/write/web_page.h"

#include <filesystem>

namespace shakedown {
namespace {

/// An export's text without the lines that give a tunable's meaning.
std::string withoutMeanings(const std::string& text) {
    Texts lines = split(text, '\n');
    std::erase_if(lines, [](const std::string& line) {
        return trimmed(line).starts_with("/** ") || trimmed(line).starts_with("/// ");
    });
    return joined(lines, "\n");
}

ExportResult::State stateOf(const std::string& file, const std::string& wanted, bool ignoresMeanings) {
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored))
        return ExportResult::State::Missing;
    std::string present = readBytes(file, limits::exportBytes);
    std::erase(present, '\r'); // Git may have checked it out with CRLF.
    const bool isSame = ignoresMeanings ? withoutMeanings(present) == withoutMeanings(wanted) : present == wanted;
    return isSame ? ExportResult::State::UpToDate : ExportResult::State::Stale;
}

/// With no `wanted` text, only the values and the ground are compared, so that a new Shakedown fails nobody's CI.
ExportResult::State stateOfPage(const std::string& file, const std::string& wanted, const Setup& setup) {
    constexpr std::size_t headBytes = 1024;
    const std::string fingerprint = playableFingerprintOf(setup);
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored))
        return ExportResult::State::Missing;
    const bool isSame = wanted.empty() ? fingerprintIn(startOfFile(file, headBytes)) == fingerprint
                                       : startOfFile(file, wanted.size() + 1) == wanted;
    return isSame ? ExportResult::State::UpToDate : ExportResult::State::Stale;
}

} // namespace

std::optional<std::string> failedChecksWarning(const std::vector<CheckResult>& checks) {
    Texts names;
    for (const CheckResult& check : checks)
        if (!check.passed && check.name != somethingRanCheck) // Having nothing to run is no reason to warn.
            names.push_back(check.name);
    if (names.empty())
        return std::nullopt;
    return "the exported values fail " + counted(names.size(), "check") + ": " + joined(names, ", ");
}

Texts exportTargetsOf(const Setup& setup) {
    Texts targets;
    std::ranges::transform(setup.scene.exports, std::back_inserter(targets), &LocatedText::text);
    return targets;
}

std::vector<ExportResult> exportTuning(const Setup& setup, const Texts& targets, ExportMode mode, WriteRules rules) {
    std::vector<ExportResult> results;
    Texts texts;
    const Tuning tuning = exportedTuning(setup);
    for (const Setting& setting : tuning.settings())
        if (findUndecodedByte(setting.about.key + valueText(setting.value)) != std::string_view::npos)
            throw InputError(setting.location, "this key or value has characters that cannot be decoded, so nothing is "
                                               "exported; name the file's `encoding`, or give --encoding");
    // A built-in simulation's meanings are ours, and rewording them must not fail a user's CI.
    const bool ignoresMeanings = mode == ExportMode::Check && setup.simulation() && !setup.traits().isUserCode;
    Setup exporting = setup;
    for (const std::string& target : targets) {
        if (std::ranges::any_of(results, [&](const ExportResult& done) { return isSameFile(done.file, target); }))
            continue;
        if (isWebPage(target)) {
            texts.push_back(mode == ExportMode::Write ? playableBuildOf(setup) : "");
            results.push_back({target, stateOfPage(realPathOf(target), texts.back(), setup)});
            continue;
        }
        const ExportFormat format = exportFormatOf(target, {target});
        const std::string& text = texts.emplace_back(exportText(tuning, format));
        const std::string real = realPathOf(target);
        results.push_back({target, stateOf(real, text, ignoresMeanings), exportLosses(tuning, format)});
        // The game may import an earlier export that its scene does not list.
        if (bearsOurMark(real) || (format == ExportFormat::Json && sharesMostKeys(real, text)))
            exporting.scene.exports.push_back({target});
    }
    if (mode == ExportMode::Check)
        return results;

    rules.inputs = jobInputsOf(exporting);
    OutputFiles files(std::move(rules));
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (results[i].state == ExportResult::State::UpToDate) {
            files.noteUpToDate(results[i].file);
            continue;
        }
        files.add(results[i].file, texts[i]);
        results[i].state = ExportResult::State::Written;
    }
    files.commit();
    return results;
}

} // namespace shakedown
