#pragma once

#include "app/window/file_actions.h"

namespace shakedown {

/// Recording a run, simulating a recording again, and choosing how a log is read.
class RunActions {
public:
    RunActions(QWidget& window, Workbench& workbench, FileActions& files);

    /// Writes a sealed mesh and its net, and shows the audit of that.
    void seal();
    /// Of the place that is shown.
    void exportFloor();
    /// The run that is showing.
    void record();
    /// A drive, written to the recording as it happens.
    void playAndRecord();
    /// Opens the recording's seed and inputs under today's constants, with the recording to compare with.
    void replay();
    void chooseReading();

    [[nodiscard]] bool canRecord() const;
    [[nodiscard]] bool canReplay() const;
    [[nodiscard]] bool canChooseReading() const;

private:
    [[nodiscard]] std::string askForRecording();
    /// False if `require` refuses, or the user will not have a file replaced.
    bool mayWrite(WriteRules& rules, const std::function<void()>& require);
    void sealAgainst(const std::vector<glm::dvec3>& escapes, const std::string& file, const WriteRules& rules);
    void writeSealIfReady();

    QWidget& m_window;
    Workbench& m_workbench;
    FileActions& m_files;
    std::string m_sealTo; ///< Once the sealed run is in.
    WriteRules m_sealRules;
    QObject m_connections;
};

} // namespace shakedown
