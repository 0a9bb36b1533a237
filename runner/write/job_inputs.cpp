#include "runner/write/job_inputs.h"

#include "core/base/files.h"
#include "runner/load/loader.h"
#include "runner/load/open_file.h"
#include "runner/write/sealing.h"

namespace shakedown {
namespace {

Texts ownInputsOf(const Setup& setup) {
    const Scene& scene = setup.scene;
    Texts outputs = scene.track.sealedFile.empty() ? Texts() : sealedFilesFor(scene.track.sealedFile);
    std::ranges::transform(scene.exports, std::back_inserter(outputs), &LocatedText::text);

    Texts files = setup.inputFiles();
    for (const std::string& file : setup.source->programFiles()) // A game may import what its scene exports.
        if (std::ranges::any_of(outputs, [&](const std::string& output) { return isSameFile(file, output); }))
            files.erase(std::ranges::find(files, file));
    files.insert(files.end(), {setup.opening.file, scene.file});
    std::ranges::transform(setup.sceneSource->namedFiles(), std::back_inserter(files), &Source::NamedFile::path);
    for (const std::vector<LocatedText>* namedFiles : {&scene.tuning, &scene.compare.runs})
        std::ranges::transform(*namedFiles, std::back_inserter(files), &LocatedText::text);
    std::ranges::transform(scene.fits, std::back_inserter(files), &FitSettings::log);
    std::erase(files, "");
    return files;
}

} // namespace

Texts jobInputsOf(const Setup& setup) {
    Texts files = ownInputsOf(setup);
    for (const LocatedText& run : setup.scene.compare.runs)
        std::ignore = attempt([&] { // A scene that does not load is reported by the run that needs it.
            if (const Opening opening = openFile(run.text); opening.kind == FileKind::Scene)
                std::ranges::copy(ownInputsOf(Loader().load(opening, {.skipsCode = true})), std::back_inserter(files));
        });
    return files;
}

} // namespace shakedown
