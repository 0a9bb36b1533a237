#include "app/window/run_actions.h"

#include "analysis/containment/rules.h"
#include "core/base/files.h"
#include "panels/common/pictures.h"
#include "panels/common/prompts.h"
#include "panels/reading/reading_dialog.h"
#include "runner/baking.h"
#include "runner/recorded_scenes.h"
#include "runner/recording.h"
#include "runner/sealing.h"
#include "workbench/changes.h"

#include <QDateTime>

namespace shakedown {

RunActions::RunActions(QWidget& window, Workbench& workbench, FileActions& files)
    : m_window(window), m_workbench(workbench), m_files(files) {
    QObject::connect(&workbench, &Workbench::outcomeChanged, &m_connections, [this] { writeSealIfReady(); });
    QObject::connect(&workbench, &Workbench::written, &m_connections, [this](const std::string& file) {
        if (m_workbench.setup() && isSameFile(file, m_workbench.setup()->scene.track.sealedFile))
            m_workbench.runs().refresh(); // So that its check sees it.
    });
}

bool RunActions::canRecord() const {
    return m_workbench.hasFrames() && m_workbench.outcome()->run.complete && !m_workbench.runs().live();
}

bool RunActions::canReplay() const {
    return m_workbench.setup() && m_workbench.setup()->recorded && !m_workbench.setup()->recorded->simulation.empty();
}

bool RunActions::canChooseReading() const {
    return m_workbench.setup() && m_workbench.setup()->scene.log && !m_workbench.setup()->recorded;
}

std::string RunActions::askForRecording() const {
    const QString name =
        suggestedFile(m_workbench, QDateTime::currentDateTime().toString("-yyyyMMdd-HHmmss") + ".shake");
    const std::string file = askWhereToSave(&m_window, "Record", name, "Recording (*.shake)").toStdString();
    return file.empty() || extensionOf(file) == ".shake" ? file : file + ".shake";
}

void RunActions::seal() {
    emit m_workbench.draftsWanted();
    const std::string file =
        askWhereToSave(&m_window, "Write the Sealed Track", suggestedFile(m_workbench, ".sealed.glb"), "GLB (*.glb)")
            .toStdString();
    if (file.empty())
        return;
    if (const auto problem = attempt([&] { requireSealTarget(*m_workbench.setup(), file); }))
        return emit m_workbench.refused(*problem);
    Setup setup = *m_workbench.setup();
    for (const bool sealed : {false, true})
        if (const Launches::Entry& entry = m_workbench.launches().entry(sealed);
            entry.tally && !m_workbench.isStale(entry))
            setup.scene.track.escapes = placesToSeal(setup, *entry.tally);
    Change change = tunableChange(setup, containment::sealKey, true);
    change.edits[setup.scene.file].push_back({{"sealed_file"}, relativeFrom(setup.scene.file, file)});
    if (setup.scene.track.escapes != m_workbench.setup()->scene.track.escapes)
        change.edits[setup.scene.file].push_back({{"seal_against"}, listOf(setup.scene.track.escapes)});
    if (!m_workbench.change(change))
        return;
    m_workbench.chooseMap({});
    m_sealTo = file;
    writeSealIfReady();
}

void RunActions::writeSealIfReady() {
    const std::shared_ptr<const Outcome> outcome = m_workbench.runs().current();
    if (!outcome)
        m_sealTo.clear(); // Another file has been opened.
    if (m_sealTo.empty() || outcome->setup != m_workbench.requested())
        return;
    const std::string file = std::exchange(m_sealTo, {});
    m_workbench.write(file, [file, outcome](const Job&) { writeSealed(*outcome, file); });
}

void RunActions::exportFloor() {
    emit m_workbench.draftsWanted();
    const std::string file = askWhereToSave(&m_window, "Export the Floor", suggestedFile(m_workbench, ".floor.json"),
                                            "Height field, with its raw floats and a PNG (*.json);;Mesh (*.glb)")
                                 .toStdString();
    if (!file.empty())
        m_workbench.writeAndReport(file, [file, setup = m_workbench.requested()](const Job&) {
            requireFloorTarget(*setup, file);
            const auto written = writeFloor(placeSourceOf(*setup).floors(setup->request()), file);
            return (extensionOf(file) == ".glb" ? "" : "Its .json, .f32 and .png go together. ") +
                   written.front().text();
        });
}

void RunActions::record() {
    emit m_workbench.draftsWanted();
    const std::string file = askForRecording();
    if (file.empty())
        return;
    m_workbench.runs().finish();
    m_workbench.write(file, [file, outcome = m_workbench.runs().current()](const Job& job) {
        RecordingWriter writer = recordingWriterFor(*outcome->setup, file);
        finishRecording(writer, *outcome, job);
    });
}

void RunActions::playAndRecord() {
    if (const std::string file = askForRecording(); !file.empty())
        m_workbench.play(file);
}

void RunActions::replay() {
    std::unique_ptr<Document> document;
    if (const auto problem =
            attempt([&] { document = m_files.load(openReplay(m_workbench.setup()->scene.log->text)); }))
        emit m_workbench.refused(*problem);
    else if (document && m_files.mayClose())
        m_files.show(std::move(document));
}

void RunActions::chooseReading() {
    const Scene& scene = m_workbench.setup()->scene;
    ReadingDialog dialog(scene.log->text, scene.reading, &m_window);
    if (dialog.exec() == QDialog::Accepted)
        m_workbench.change(readingChange(*m_workbench.setup(), dialog.chosen()));
}

} // namespace shakedown
