#pragma once

#include "app/commands/command.h"

#include <CLI/CLI.hpp>

namespace shakedown {

/// Adds a numeric option with our own parser. CLI11 would read `010` as octal, wrap −1 round, and follow the locale.
template <class Target>
CLI::Option* addNumber(CLI::App& app, const std::string& name, Target& target, Tunable::Type type, Range limits,
                       const std::string& help) {
    const auto read = [=, &target](const std::string& text) {
        const Tunable wanted{.key = name, .type = type, .limits = limits};
        const Value value = typedValue(wanted, text);
        if (const auto objection = objectionTo(wanted, value))
            throw InputError({"shakedown"}, *objection);
        target = static_cast<Target>(std::get<double>(value));
    };
    return app.add_option_function<std::string>(name, read, help)
        ->type_name(type == Tunable::Type::Integer ? "N" : "SECONDS");
}

inline CLI::Option* repeatable(CLI::Option* option, const std::string& what) {
    return option->type_name(what)->allow_extra_args(false)->take_all()->expected(1);
}

void addFlag(CLI::App& app, Command::Flag flag, Arguments& a);
/// Adds a group of flags for a command that makes many runs, or for `merge`.
void addStudyFlag(CLI::App& app, Command::Flag flag, Arguments& a);

} // namespace shakedown
