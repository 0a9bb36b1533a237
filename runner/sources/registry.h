#pragma once

#include "runner/sources/built_in/built_in_source.h"

namespace shakedown {

/// Every kind of source. The first is the kind of a scene that names none.
const std::vector<SourceKind>& sourceKinds();

/// Adds a kind of source, as a test does. Call it before any scene is loaded.
void addSourceKind(SourceKind kind);

/// The scene keys of all kinds.
Texts sourceKeys();

const std::vector<BuiltInSource>& builtIns();

/// Null if no built-in simulation has that name.
const BuiltInSource* findBuiltIn(std::string_view name);

} // namespace shakedown
