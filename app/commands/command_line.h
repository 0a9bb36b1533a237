#pragma once

#include "runner/load/loader.h"
#include "runner/setup/setup.h"

namespace shakedown {

/// Parses the arguments, runs the command that they name, and returns its exit code.
int runCommandLine(int argc, char** argv);

/// Parses the flags stored in a part file, such as `--preset=wet`. Refuses flags that start a program or open a port.
Overrides overridesIn(const Texts& flags);

struct FlagHelp {
    std::string name;
    std::string value; ///< Placeholder for the flag's value, such as `FILE`.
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

/// The content of each command's `--help`, starting with the editor's.
std::vector<CommandHelp> commandHelps();

} // namespace shakedown
