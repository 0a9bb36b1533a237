// The part of `FileActions` that opens files.

#include "app/window/file_actions.h"

#include "core/base/files.h"
#include "core/mesh/height_map.h"
#include "panels/common/prompts.h"
#include "panels/common/widgets.h"
#include "panels/reading/height_map_dialog.h"
#include "runner/load/open_file.h"
#include "runner/load/source_choice.h"
#include "workbench/changes.h"
#include "workbench/known_files.h"
#include "workbench/trust.h"

#include <QFileDialog>

namespace shakedown {

void FileActions::open(const QStringList& files) {
    std::vector<Opening> openings;
    const auto read = [&] {
        for (const QString& file : files)
            openings.push_back(openFile(file.toStdString()));
    };
    if (files.isEmpty() || !succeeded(attempt(read)))
        return;
    std::ranges::stable_partition(openings, [](const Opening& opening) { return opening.kind != FileKind::Tuning; });
    open(openings.front(), {}, [this, openings] {
        if (openings.size() == 1)
            return startGameIfBare();
        if (std::ranges::count(std::array{FileKind::Road, FileKind::Mesh, FileKind::Capture}, openings.front().kind) >
                0 &&
            openings.back().kind == FileKind::Tuning)
            m_workbench.change(fileChange(*m_workbench.setup(), FileKind::Tuning, openings.back().file));
        Texts others;
        for (const Opening& opening : std::span(openings).subspan(1))
            if (opening.kind != FileKind::Tuning && m_workbench.setup()->hasFrames())
                others.push_back(opening.file);
        if (!others.empty())
            m_workbench.change(comparedChange(*m_workbench.setup(), others, {}));
    });
}

void FileActions::open(const Opening& opening, Overrides overrides, std::function<void()> then, Loader loader) {
    bool isWanted = false;
    if (!succeeded(attempt([&] { isWanted = prepare(opening, overrides); })) || !isWanted)
        return;
    m_workbench.opening().abandon();
    m_workbench.opening().start(
        [=, this, then = std::move(then), loader = std::move(loader)](const Job& job) mutable -> LatestJob::Then {
            job.report(0);
            const auto problem = attempt([&] { loader.load(opening, overrides); });
            return [=, this, loader = std::move(loader)]() mutable {
                std::unique_ptr<Document> document;
                const auto make = [&] { document = std::make_unique<Document>(opening, overrides, std::move(loader)); };
                if (!succeeded(problem) || !succeeded(attempt(make)) || !mayClose())
                    return;
                show(std::move(document));
                then();
            };
        });
}

bool FileActions::needsHeightMapSize(const Opening& opening, const Overrides& overrides) {
    return opening.kind == FileKind::Mesh && !overrides.world.heightMap.isComplete() &&
           isPng(startOfFile(opening.file, 8));
}

bool FileActions::mayRunCodeOf(const std::string& sceneText, const Opening& opening) {
    const auto code = readSetup(sceneText, opening.sceneFile).source->code();
    if (!code || isTrusted(*code))
        return true;
    const QString detail =
        qt(fileNameOf(opening.file) + " runs\n" + code->text +
           "\n\nThis code can do anything that you can do on this computer. You are asked once for this scene.");
    if (ask(&m_window, "Run this scene's code?", detail, {{"Cancel", QMessageBox::RejectRole}, {"Run It"}}) == 0)
        return false;
    trust(*code);
    return true;
}

bool FileActions::prepare(const Opening& opening, Overrides& overrides) {
    if (!mayRunCodeOf(opening.madeScene.empty() ? readYamlText(opening.sceneFile) : opening.madeScene, opening))
        return false;
    if (needsHeightMapSize(opening, overrides)) {
        const auto settings = askAboutHeightMap(&m_window, opening.file);
        if (!settings)
            return false;
        overrides.world.heightMap.overlay(*settings);
    }
    overrides.mayRun = isTrusted;
    overrides.wantsSomeDrive = true;
    return true;
}

std::unique_ptr<Document> FileActions::load(const Opening& opening, Overrides overrides) {
    return prepare(opening, overrides) ? std::make_unique<Document>(opening, std::move(overrides)) : nullptr;
}

void FileActions::changeSource(const Change& change) {
    bool isAllowed = false;
    succeeded(attempt([&] {
        EditedFile scene = m_workbench.document()->sceneFile();
        scene.apply(change.edits.at(scene.file()));
        isAllowed = mayRunCodeOf(scene.text(), Opening(m_workbench.setup()->opening));
    }));
    if (isAllowed)
        m_workbench.change(change);
}

void FileActions::listen() {
    const Setup* setup = m_workbench.setup();
    if (setup && !setup->traits().isStored)
        m_workbench.listen(!setup->overrides.link.listens);
    else if (mayClose())
        show(load(openLink()));
}

void FileActions::browse() {
    open(QFileDialog::getOpenFileNames(
        &m_window, "Open", folder(),
        "Games, scenes, logs, recordings, tuning, roads, meshes and scans (*.html *.glb *.gltf *.obj *.ply *.stl *.png "
        "*.las *.laz "
        "*.xyz *.pts *.splat *.yaml *.yml *.shake *.csv *.tsv *.txt *.log *.jsonl *.ndjson *.json *.jsonc *.gz *.gpx "
        "*.ts *.js);;All files (*)"));
}

void FileActions::startGameIfBare() {
    const Setup* setup = m_workbench.setup();
    if (setup && setup->opening.kind == FileKind::Page && setup->traits().hasOwnWindow)
        m_workbench.drive();
}

void FileActions::browseForGame() {
    if (const QString game = QFileDialog::getExistingDirectory(&m_window, "Open a Game's Folder", folder());
        !game.isEmpty())
        open({game});
}

void FileActions::show(std::unique_ptr<Document> document) {
    if (const QString file = qt(document->setup()->opening.file); QFileInfo::exists(file))
        noteRecentFile(file);
    m_banner.say(qt(document->setup()->scene.note), Banner::Tone::Notice, Banner::Stay::UntilClosed);
    m_workbench.setDocument(std::move(document));
    m_workbench.cursor().setRunning(m_workbench.setup()->simulation() &&
                                    (!m_workbench.setup()->hasMap() || m_workbench.replayed() > 0));
    QTimer::singleShot(0, this, [this] { m_workbench.document() ? offerLeftovers() : void(); });
}

} // namespace shakedown
