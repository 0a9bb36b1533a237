#pragma once

#include "core/base/diagnostic.h"

#include <vector>

namespace shakedown {

enum class FileKind { Scene, Tuning, Road };

/// As `--as` spells it.
std::string kindName(FileKind kind);

/// How a file is opened. A bare road or tuning file gets a scene made for it, which is on disk only once saved.
struct Opening {
    std::string file;
    FileKind kind = FileKind::Scene;
    std::string sceneFile;
    std::string madeScene; ///< Empty if the file is a scene itself.
    std::vector<Diagnostic> notices;
};

/// Tells the kind from the content, unless `as` gives it.
Opening openFile(const std::string& file, std::optional<FileKind> as = std::nullopt);

} // namespace shakedown
