#pragma once

#include "runner/file_kind.h"

namespace shakedown {

/// How a file is opened. A bare file gets a scene made for it, which is on disk only once saved.
struct Opening {
    std::string file;
    FileKind kind = FileKind::Scene;
    std::string sceneFile;
    std::string madeScene; ///< Empty if the file is a scene itself.
    std::vector<Diagnostic> notices;
    std::optional<std::string> recordedPreset; ///< Of a replay, whose scene has that preset's values and not its name.
};

/// Tells the kind from the content, unless `as` gives it.
Opening openFile(const std::string& file, std::optional<FileKind> as = std::nullopt, const std::string& encoding = "");
/// The same, for work on constants: JSON that could be either a log or a tuning file is the latter.
Opening openConstants(const std::string& file, std::optional<FileKind> as, const std::string& encoding);

/// A scene with no file yet, which any game may link to.
Opening openLink();
/// Beside `file`.
std::string unusedSceneName(const std::string& file);

} // namespace shakedown
