#pragma once

#include "runner/load/file_kind.h"

namespace shakedown {

/// Detects the file's kind from its content, unless `as` gives the kind.
Opening openFile(const std::string& file, std::optional<FileKind> as = std::nullopt, const std::string& encoding = "");
/// Like `openFile`, but JSON that could be either a log or a tuning file opens as a tuning file.
Opening openConstants(const std::string& file, std::optional<FileKind> as, const std::string& encoding);

/// A scene with no file yet, which any game may link to.
Opening openLink();
/// A scene with no file yet, which runs the built-in simulation `name` with its usual checks.
Opening openNewScene(const std::string& name);

/// A name for a new scene file beside `file`, which no existing file has.
std::string unusedSceneName(const std::string& file);

} // namespace shakedown
