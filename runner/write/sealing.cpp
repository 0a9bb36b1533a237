#include "runner/write/sealing.h"

#include "analysis/containment/rules.h"
#include "core/base/files.h"
#include "core/run/map.h"
#include "runner/evaluate/sealed_check.h"

namespace shakedown {

Setup withSealing(Setup setup) {
    setup.tuning.assign({containment::sealKey, true}, Setting::Layer::CommandLine);
    return setup;
}

Texts sealedFilesFor(const std::string& file) {
    return {file, sealedFileWithEnding(file, ".net.json")};
}

void requireSealTarget(const std::string& file, const WriteRules& rules) {
    if (extensionOf(file) != ".glb")
        throw InputError({file}, "a sealed track is a GLB; end the name in .glb");
    rules.requireMarked(sealedFilesFor(file));
}

void addSealedFiles(const Outcome& outcome, const std::string& file, OutputFiles& files) {
    if (outcome.run.artefacts.empty())
        throw InputError(
            outcome.run.refusal.value_or(Diagnostic{{file}, "the audit did not finish, so nothing was written"}));
    for (const Artefact& artefact : outcome.run.artefacts)
        files.add(sealedFileWithEnding(file, artefact.ending), *artefact.bytes);
}

} // namespace shakedown
