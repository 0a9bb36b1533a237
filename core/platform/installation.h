#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"

namespace shakedown {

/// The first of `names` on the PATH; empty if there is none.
std::string findProgram(const Texts& names);
/// The command that runs one of our scripts under Node. Refuses, at `place`, if either is missing; `purpose` starts
/// that sentence.
Texts nodeCommand(const std::string& script, const SourceLocation& place, const std::string& purpose);
/// A file under `share/shakedown`, which is beside the program in a build and above it in an installation. Empty if it
/// is not there.
std::string sharedFile(const std::string& name);

/// It lies under that folder, which an upgrade replaces. A build's scenes do not, as they are links into the checkout.
bool isInstalledFile(const std::string& file);

} // namespace shakedown
