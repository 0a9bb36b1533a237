#pragma once

namespace shakedown {

/// Parses the arguments, runs the command that they name, and returns its exit code.
int runCommandLine(int argc, char** argv);

} // namespace shakedown
