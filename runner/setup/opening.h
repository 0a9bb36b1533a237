#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"

namespace shakedown {

enum class FileKind { Scene, Tuning, Road, Log, Recording, Mesh, Capture };

/// How a file is opened. A bare file gets a scene made for it, which is on disk only once saved.
struct Opening {
    std::string file;
    FileKind kind = FileKind::Scene;
    std::string sceneFile;
    std::string madeScene; ///< Empty if the file is a scene itself.
    std::vector<Diagnostic> notices;
    std::optional<std::string> recordedPreset; ///< Of a replay, whose scene has that preset's values and not its name.
};

} // namespace shakedown
