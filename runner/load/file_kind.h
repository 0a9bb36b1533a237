#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"
#include "core/yaml/node.h"
#include "runner/setup/opening.h"

namespace shakedown {

/// As `--as` spells them, in the same order.
const Texts& kindNames();
std::string kindName(FileKind kind);

/// Tells a file's kind from its content. Where it could have been another, that is added to `notices`.
FileKind kindOf(const std::string& file, std::vector<Diagnostic>& notices, const std::string& encoding = "");

YamlNode yamlIn(const std::string& file, const std::string& encoding);

} // namespace shakedown
