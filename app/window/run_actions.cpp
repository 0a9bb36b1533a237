#include "app/window/run_actions.h"

#include "analysis/containment/rules.h"
#include "core/base/files.h"
#include "panels/common/pictures.h"
#include "panels/common/prompts.h"
#include "panels/reading/log_options_dialog.h"
#include "runner/load/recorded_scenes.h"
#include "runner/write/baking.h"
#include "runner/write/job_inputs.h"
#include "runner/write/recording.h"
#include "runner/write/sealing.h"
#include "workbench/changes.h"

#include <QDateTime>

namespace shakedown {

RunActions::RunActions(QWidget& window, Workbench& workbench, FileActions& files)
    : m_window(window), m_workbench(workbench), m_files(files) {
    QObject::connect(&workbench, &Workbench::outcomeChanged, &m_connections, [this] { writeSealIfReady(); });
    QObject::connect(&workbench, &Workbench::written, &m_connections, [this](const std::string& file) {
        if (m_workbench.setup() && isSameFile(file, m_workbench.setup()->scene.track.sealedFile))
            m_workbench.runs().refresh(); // So that the check on the sealed file sees the new file.
    });
}

bool RunActions::canRecord() const {
    return m_workbench.hasFrames() && m_workbench.outcome()->run.complete && !m_workbench.runs().live();
}

bool RunActions::canReplay() const {
    return m_workbench.setup() && m_workbench.setup()->source->provenance() &&
           !m_workbench.setup()->source->provenance()->simulation.empty();
}

bool RunActions::canChooseLogOptions() const {
    return m_workbench.setup() && m_workbench.setup()->traits().isStored && !m_workbench.setup()->source->provenance();
}

bool RunActions::mayWrite(WriteRules& rules, const std::function<void()>& require) {
    bool agreed = false;
    if (const auto problem = attempt([&] { agreed = askingToReplace(&m_window, rules, require); }))
        emit m_workbench.refused(*problem);
    return agreed;
}

std::string RunActions::askForRecording() {
    const QString name =
        suggestedFile(m_workbench, QDateTime::currentDateTime().toString("-yyyyMMdd-HHmmss") + ".shake");
    const std::string file = askWhereToSave(&m_window, "Record", name, "Recording (*.shake)").toStdString();
    if (file.empty())
        return "";
    const std::string recording = extensionOf(file) == ".shake" ? file : file + ".shake";
    WriteRules rules = m_workbench.writeRulesFor(file);
    return mayWrite(rules, [&] { rules.requireMarked({recording}); }) ? recording : "";
}

void RunActions::seal() {
    emit m_workbench.draftsWanted();
    const std::string file =
        askWhereToSave(&m_window, "Write the Sealed Track", suggestedFile(m_workbench, ".sealed.glb"), "GLB (*.glb)")
            .toStdString();
    if (file.empty())
        return;
    Setup setup = *m_workbench.setup();
    setup.scene.track.sealedFile = file;
    WriteRules rules{.inputs = jobInputsOf(setup), .allowed = {file}};
    if (!mayWrite(rules, [&] { requireSealTarget(file, rules); }))
        return;
    const Launches& launches = m_workbench.launches();
    const auto& launched = launches.entry(false).tally ? launches.entry(false).tally : launches.entry(true).tally;
    if (!launched)
        return sealAgainst(setup.scene.track.escapes, file, rules);
    m_workbench.launches().startSealing(
        withSealing(setup), launched->quick,
        [this, file, rules](const std::vector<glm::dvec3>& places) { sealAgainst(places, file, rules); });
}

void RunActions::sealAgainst(const std::vector<glm::dvec3>& escapes, const std::string& file, const WriteRules& rules) {
    const Setup& setup = *m_workbench.setup();
    Change change = tunableChange(setup, containment::sealKey, true);
    change.edits[setup.scene.file].push_back({{"sealed_file"}, relativeFrom(setup.scene.file, file)});
    if (escapes != setup.scene.track.escapes)
        change.edits[setup.scene.file].push_back({{"seal_against"}, listOf(escapes)});
    if (!m_workbench.change(change))
        return;
    m_workbench.chooseMap({});
    m_sealTo = file;
    m_sealRules = rules;
    writeSealIfReady();
}

void RunActions::writeSealIfReady() {
    const std::shared_ptr<const Outcome> outcome = m_workbench.runs().current();
    if (!outcome)
        m_sealTo.clear(); // Another file has been opened.
    if (m_sealTo.empty() || outcome->setup != m_workbench.requested())
        return;
    const std::string file = std::exchange(m_sealTo, {});
    m_workbench.writeAndReport(file, [file, outcome, rules = m_sealRules](const Job&) {
        OutputFiles files(rules);
        addSealedFiles(*outcome, file, files);
        files.commit();
        return std::string();
    });
}

void RunActions::exportFloor() {
    emit m_workbench.draftsWanted();
    const std::string file = askWhereToSave(&m_window, "Export the Floor", suggestedFile(m_workbench, ".floor.json"),
                                            "Height field, with its raw floats and a PNG (*.json);;Mesh (*.glb)")
                                 .toStdString();
    WriteRules rules = m_workbench.writeRulesFor(file);
    if (file.empty() || !mayWrite(rules, [&] { rules.requireMarked(floorFilesFor(file)); }))
        return;
    m_workbench.writeAndReport(file, [file, rules, setup = m_workbench.requested()](const Job&) {
        OutputFiles files(rules);
        const auto written = addFloor(placeSimulationOf(*setup).floors(setup->request()), file, files);
        files.commit();
        return (extensionOf(file) == ".glb" ? "" : "Keep the .json, .f32 and .png files together. ") +
               written.front().text();
    });
}

void RunActions::record() {
    emit m_workbench.draftsWanted();
    const std::string file = askForRecording();
    if (file.empty())
        return;
    m_workbench.runs().finish();
    m_workbench.write(file, [file, outcome = m_workbench.runs().current()](const WriteRules& rules, const Job& job) {
        RecordingWriter writer = recordingWriterFor(*outcome->setup, file, rules);
        finishRecording(writer, *outcome, job);
    });
}

void RunActions::driveAndRecord() {
    if (const std::string file = askForRecording(); !file.empty())
        m_workbench.drive(file);
}

void RunActions::replay() {
    std::unique_ptr<Document> document;
    if (const auto problem =
            attempt([&] { document = m_files.load(openReplay(m_workbench.setup()->source->storedFile())); }))
        emit m_workbench.refused(*problem);
    else if (document && m_files.mayClose())
        m_files.show(std::move(document));
}

void RunActions::chooseLogOptions() {
    const Scene& scene = m_workbench.setup()->scene;
    LogOptionsDialog dialog(m_workbench.setup()->source->storedFile(), scene.logOptions, &m_window);
    if (dialog.exec() == QDialog::Accepted)
        m_workbench.change(logOptionsChange(*m_workbench.setup(), dialog.chosen()));
}

} // namespace shakedown
