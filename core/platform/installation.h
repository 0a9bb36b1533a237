#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"

namespace shakedown {

/// The first of `names` on the PATH; empty if there is none.
std::string findProgram(const Texts& names);
/// The command that runs one of our scripts under Node. Throws `InputError` at `location` if Node or the script is
/// missing; the message starts with `purpose`.
Texts nodeCommand(const std::string& script, const SourceLocation& location, const std::string& purpose);
/// The path of a file under `share/shakedown`; empty if the file is missing. That folder is beside the program in a
/// build, and one level up in an installation.
std::string sharedFile(const std::string& name);

/// Whether `file` is under `share/shakedown`, which an upgrade replaces. False for a build's scenes, which are links
/// into the checkout.
bool isInstalledFile(const std::string& file);

} // namespace shakedown
