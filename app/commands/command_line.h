#pragma once

#include "runner/load/loader.h"
#include "runner/setup/setup.h"

namespace shakedown {

/// Parses the arguments, runs the command that they name, and returns its exit code.
int runCommandLine(int argc, char** argv);

/// From flags such as `--preset=wet`, as a part keeps them. It takes none that starts a program or opens a port.
Overrides overridesIn(const Texts& flags);

struct FlagHelp {
    std::string name;
    std::string value; ///< What stands for it, such as `FILE`.
    std::string help;
    Texts choices;

    [[nodiscard]] bool isPositional() const { return !name.starts_with('-'); }
};

struct CommandHelp {
    std::string name;
    std::string summary;
    std::string example;
    std::vector<FlagHelp> flags;
};

/// What each `--help` says, the editor's first.
std::vector<CommandHelp> commandHelps();

} // namespace shakedown
