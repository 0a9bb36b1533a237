#pragma once

#include "core/yaml/patch.h"

#include <memory>

// The constants of TypeScript and JavaScript files, as the same tree that a YAML file gives.

namespace shakedown {

bool isHtml(const std::string& file);
/// Whether the file's extension is that of TypeScript, JavaScript or HTML.
bool isSourceCode(const std::string& file);
/// Refuses a Godot resource, scene, project or script, recognised by its name or by the `start` of its text.
void refuseGodotFile(std::string_view start, const std::string& file);

/// Parses a tuning file in any format. Source code is read by Babel's parser, under Node.
std::shared_ptr<const ParsedYaml> parseConstants(std::string text, const std::string& file);

/// Changes the literals that the edits name, and no other byte. In source code, no key can be added or removed.
std::shared_ptr<const ParsedYaml> patchConstants(const std::shared_ptr<const ParsedYaml>& original,
                                                 const std::string& file, std::span<const Edit> edits);

/// Parses patched source code again, and refuses it unless its values are exactly those in `patched.root`.
void requireValidPatch(const ParsedYaml& patched, const std::string& file);

} // namespace shakedown
