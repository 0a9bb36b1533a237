#include "runner/write/job_inputs.h"

#include "core/base/files.h"
#include "runner/load/loader.h"
#include "runner/load/open_file.h"
#include "runner/write/sealing.h"

#include <QUrl>

namespace shakedown {
namespace {

Texts ownInputsOf(Setup setup) {
    const Scene& scene = setup.scene;
    Texts outputs = scene.track.sealedFile.empty() ? Texts() : sealedFilesFor(scene.track.sealedFile);
    std::ranges::transform(scene.exports, std::back_inserter(outputs), &LocatedText::text);
    std::erase_if(setup.gameFiles, [&](const std::string& file) {
        return std::ranges::any_of(outputs, [&](const std::string& output) { return isSameFile(file, output); });
    });

    Texts files = setup.inputFiles();
    files.insert(files.end(), {setup.opening.file, scene.file, scene.game.module, scene.log ? scene.log->text : "",
                               QUrl(QString::fromStdString(scene.game.page.value_or(""))).toLocalFile().toStdString()});
    for (const std::vector<LocatedText>* mentions : {&scene.tuning, &scene.compare.runs})
        std::ranges::transform(*mentions, std::back_inserter(files), &LocatedText::text);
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
                std::ranges::copy(ownInputsOf(Loader().load(opening, {.skipsGame = true})), std::back_inserter(files));
        });
    return files;
}

} // namespace shakedown
