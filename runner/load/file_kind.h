#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"
#include "core/yaml/node.h"
#include "runner/setup/opening.h"

namespace shakedown {

/// The name of each `FileKind` as `--as` spells it, in the enum's order.
const Texts& kindNames();
std::string kindName(FileKind kind);

/// Detects a file's kind from its content. If the kind is a guess, adds a notice that says so.
FileKind kindOf(const std::string& file, std::vector<Diagnostic>& notices, const std::string& encoding = "");

YamlNode yamlIn(const std::string& file, const std::string& encoding);

} // namespace shakedown
