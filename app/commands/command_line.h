#pragma once

#include "runner/setup.h"

namespace shakedown {

/// Parses the arguments, runs the command that they name, and returns its exit code.
int runCommandLine(int argc, char** argv);

/// From flags such as `--preset=wet`, as a part keeps them. It takes none that starts a program or opens a port.
Overrides overridesIn(const Texts& flags);

} // namespace shakedown
