#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"
#include "core/scene/scene.h"

namespace shakedown {

enum class FileKind { Scene, Tuning, Road, Log, Recording, Mesh, Capture, Page };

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

/// Reads a file that the scene names. An error with no line number is reported at the scene's line that names the file.
template <class Read>
auto readNamedFile(const Opening& opening, const LocatedText& named, Read read) {
    try {
        return read(named.text);
    } catch (const InputError& error) {
        if (error.diagnostic().location.line > 0 || opening.kind != FileKind::Scene)
            throw;
        throw InputError(named.location, error.what());
    }
}

} // namespace shakedown
