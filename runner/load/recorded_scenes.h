#pragma once

#include "runner/load/open_file.h"

// Builds scenes that view or replay a recording, from the scene that is stored in the recording.
namespace shakedown {

/// The text of a scene that shows the recorded frames, with the recorded formulas, plots and bookmarks.
std::string sceneOverRecording(const std::string& recording);

/// Where a replay takes its constants from.
struct ReplayConstants {
    std::string file;        ///< A scene or a tuning file, in place of the one that the recording names.
    bool asRecorded = false; ///< Use the recorded constants, so only a change in the simulation makes a difference.
};

/// A scene that simulates the recorded seed, road and inputs again, with the current constants, and compares the run
/// with the recording. Refuses a recording that neither a built-in simulation nor a game made.
Opening openReplay(const std::string& recording, const ReplayConstants& constants = {});

} // namespace shakedown
