#pragma once

#include "runner/load/open_file.h"

// The scenes that are made for a recording, out of the one that it holds.
namespace shakedown {

/// The recorded formulas, plots and bookmarks, over the recorded frames.
std::string sceneOverRecording(const std::string& recording);

/// Where a replay takes its constants from.
struct ReplayConstants {
    std::string file;        ///< A scene or a tuning file, in place of the one that the recording names.
    bool asRecorded = false; ///< Only a change in the simulation itself can then make it differ.
};

/// A scene that simulates the recorded seed, road and inputs again, with today's constants, and compares the run with
/// the recording. Refuses one that no built-in simulation made.
Opening openReplay(const std::string& recording, const ReplayConstants& constants = {});

} // namespace shakedown
