#include "runner/evaluate/sealed_check.h"

#include "core/base/files.h"
#include "core/base/limits.h"

#include <filesystem>

namespace shakedown {

std::string sealedFileWithEnding(const std::string& file, const std::string& ending) {
    return ending == ".glb" ? file : std::filesystem::path(file).replace_extension().string() + ending;
}

void checkSealedFiles(Outcome& outcome) {
    const std::string& file = outcome.setup->scene.track.sealedFile;
    if (file.empty() || outcome.run.artefacts.empty())
        return;
    CheckResult& check = outcome.checks.emplace_back(
        CheckResult{"sealed_file", fileNameOf(file) + " is this seal", true, "it is up to date"});
    for (const Artefact& artefact : outcome.run.artefacts) {
        const std::string name = sealedFileWithEnding(file, artefact.ending);
        std::string bytes;
        const bool isMissing = attempt([&] { bytes = readBytes(name, limits::meshBytes); }).has_value();
        if (bytes == *artefact.bytes || !std::exchange(check.passed, false))
            continue;
        check.detail = fileNameOf(name) + (isMissing ? " cannot be read" : " is out of date");
        outcome.run.findings.push_back({.kind = "sealed_file",
                                        .severity = Severity::Failure,
                                        .message = check.detail,
                                        .why = "The mesh or a rule has changed since the sealed file was written, so "
                                               "the game loads an outdated seal.",
                                        .remedy = "Seal the track again.",
                                        .check = check.name});
    }
}

} // namespace shakedown
