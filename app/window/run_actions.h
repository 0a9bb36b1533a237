#pragma once

#include "app/window/file_actions.h"

namespace shakedown {

/// Recording a run, simulating a recording again, and choosing how a log is read.
class RunActions {
public:
    RunActions(QWidget& window, Workbench& workbench, FileActions& files);

    /// Writes a sealed mesh and its net, and shows the audit of the sealed mesh.
    void seal();
    /// Exports the floor of the shown place.
    void exportFloor();
    /// Saves the shown run as a recording.
    void record();
    /// Starts a drive, and writes it to a recording as it happens.
    void driveAndRecord();
    /// Simulates the recording's seed and inputs with the current constants, and compares with the recording.
    void replay();
    void chooseLogOptions();

    [[nodiscard]] bool canRecord() const;
    [[nodiscard]] bool canReplay() const;
    [[nodiscard]] bool canChooseLogOptions() const;

private:
    [[nodiscard]] std::string askForRecording();
    /// Returns false if `require` throws, or if the user declines to replace a file.
    bool mayWrite(WriteRules& rules, const std::function<void()>& require);
    void sealAgainst(const std::vector<glm::dvec3>& escapes, const std::string& file, const WriteRules& rules);
    void writeSealIfReady();

    QWidget& m_window;
    Workbench& m_workbench;
    FileActions& m_files;
    std::string m_sealTo; ///< The file to write once the sealed run is ready. Empty if none.
    WriteRules m_sealRules;
    QObject m_connections;
};

} // namespace shakedown
