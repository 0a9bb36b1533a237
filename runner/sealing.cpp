#include "runner/sealing.h"

#include "analysis/containment/rules.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/run/map.h"

#include <filesystem>

namespace shakedown {
namespace {

std::string withEnding(const std::string& file, const std::string& ending) {
    return ending == ".glb" ? file : std::filesystem::path(file).replace_extension().string() + ending;
}

} // namespace

Setup withSealing(Setup setup) {
    setup.tuning.assign({containment::sealKey, true}, Setting::Layer::CommandLine);
    return setup;
}

Texts sealedFilesFor(const std::string& file) {
    return {file, withEnding(file, ".net.json")};
}

void requireSealTarget(const std::string& file, const WriteRules& rules) {
    if (extensionOf(file) != ".glb")
        throw InputError({file}, "a sealed track is a GLB; end the name in .glb");
    rules.requireMarked(sealedFilesFor(file));
}

void checkSealedFiles(Outcome& outcome) {
    const std::string& file = outcome.setup->scene.track.sealedFile;
    if (file.empty() || outcome.run.artefacts.empty())
        return;
    CheckResult& check = outcome.checks.emplace_back(
        CheckResult{"sealed_file", fileNameOf(file) + " is this seal", true, "it is up to date"});
    for (const Artefact& artefact : outcome.run.artefacts) {
        const std::string name = withEnding(file, artefact.ending);
        std::string bytes;
        const bool isMissing = attempt([&] { bytes = readBytes(name, limits::meshBytes); }).has_value();
        if (bytes == *artefact.bytes || !std::exchange(check.passed, false))
            continue;
        check.detail = fileNameOf(name) + (isMissing ? " cannot be read" : " is out of date");
        outcome.run.findings.push_back(
            {.kind = "sealed_file",
             .severity = Severity::Failure,
             .message = check.detail,
             .why = "The mesh or a rule has changed since it was written, so the game loads another seal.",
             .remedy = "Seal again.",
             .check = check.name});
    }
}

void addSealedFiles(const Outcome& outcome, const std::string& file, OutputFiles& files) {
    if (outcome.run.artefacts.empty())
        throw InputError(
            outcome.run.refusal.value_or(Diagnostic{{file}, "the audit did not finish, so nothing was written"}));
    for (const Artefact& artefact : outcome.run.artefacts)
        files.add(withEnding(file, artefact.ending), *artefact.bytes);
}

} // namespace shakedown
