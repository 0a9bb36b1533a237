#pragma once

#include "runner/load/file_kind.h"

namespace shakedown {

/// Tells the kind from the content, unless `as` gives it.
Opening openFile(const std::string& file, std::optional<FileKind> as = std::nullopt, const std::string& encoding = "");
/// The same, for work on constants: JSON that could be either a log or a tuning file is the latter.
Opening openConstants(const std::string& file, std::optional<FileKind> as, const std::string& encoding);

/// A scene with no file yet, which any game may link to.
Opening openLink();
/// Beside `file`.
std::string unusedSceneName(const std::string& file);

} // namespace shakedown
