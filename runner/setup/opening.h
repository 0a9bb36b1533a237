#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"

namespace shakedown {

enum class FileKind { Scene, Tuning, Road, Log, Recording, Mesh, Capture };

/// How a file is opened. A file that is not a scene gets a generated scene, which is on disk only once saved.
struct Opening {
    std::string file;
    FileKind kind = FileKind::Scene;
    std::string sceneFile;
    std::string madeScene; ///< Text of the generated scene. Empty if the file is a scene itself.
    std::vector<Diagnostic> notices;
    /// For a replay: the recorded preset. The scene has its values, but not its name.
    std::optional<std::string> recordedPreset;
};

} // namespace shakedown
