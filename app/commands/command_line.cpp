#include "app/commands/command_line.h"

#include "analysis/launches/rules.h"
#include "app/commands/command.h"
#include "app/commands/flags.h"
#include "app/commands/terminal.h"
#include "core/base/parallel.h"
#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/platform/system.h"

#include <CLI/CLI.hpp>

#include <filesystem>
#include <iostream>

namespace shakedown {
namespace {

std::string commandList(const std::vector<Command>& commands) {
    std::vector<Texts> rows;
    for (const Command& command : commands)
        if (!command.name.empty())
            rows.push_back({command.name, command.summary});
    return "Commands, each with its own --help:\n" + alignedRows(rows) + "\n";
}

/// Throws if `word` is a bare word and not a file, because it is probably a misspelt command.
void refuseMisspeltCommand(const std::string& word, const std::vector<Command>& commands) {
    std::error_code ignored;
    if (word.find_first_of("./-") != std::string::npos || std::filesystem::exists(word, ignored))
        return;
    Texts names;
    std::ranges::transform(commands, std::back_inserter(names), &Command::name);
    const std::string hint = didYouMean(word, names);
    throw InputError({"shakedown"},
                     inQuotes(word) + " is neither a command nor a file" + (hint.empty() ? "; see --help" : hint));
}

std::vector<Command> allCommands() {
    return {editorCommand(),  runCommand(),    checkCommand(),   inspectCommand(), setCommand(),
            exportCommand(),  shotCommand(),   compareCommand(), replayCommand(),  auditCommand(),
            bakeCommand(),    sweepCommand(),  rangeCommand(),   rankCommand(),    fitCommand(),
            exploreCommand(), repairCommand(), mergeCommand(),   newCommand(),     referenceCommand()};
}

int dispatch(int argc, char** argv) {
    const std::vector<Command> commands = allCommands();
    const std::string word = argc > 1 ? argv[1] : "";
    const auto named = std::ranges::find(commands, word, &Command::name);
    const Command& command = named == commands.end() ? commands.front() : *named;
    if (named == commands.end())
        refuseMisspeltCommand(word, commands);

    CLI::App app(command.summary, command.name.empty() ? "shakedown" : "shakedown " + command.name);
    app.footer((command.name.empty() ? commandList(commands) : "") + "Example:\n  " + command.example);
    app.get_formatter()->column_width(34);
    if (command.name.empty())
        app.set_version_flag("--version", "Shakedown " SHAKEDOWN_VERSION);
    Arguments arguments{.jobs = coreCount()};
    for (const Command::Flag flag : command.flags)
        addFlag(app, flag, arguments);
    try {
        const int skipped = command.name.empty() ? 0 : 1;
        app.parse(argc - skipped, argv + skipped);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        throw InputError({app.get_name()}, std::string(error.what()) + "; see --help");
    }
    if (!arguments.launch.empty())
        arguments.overrides.assignments.push_back(launches::replayKey + ("=" + arguments.launch));
    return command.run(arguments);
}

} // namespace

std::vector<CommandHelp> commandHelps() {
    std::vector<CommandHelp> helps;
    for (const Command& command : allCommands()) {
        CLI::App app;
        Arguments unused;
        app.set_help_flag();
        for (const Command::Flag flag : command.flags)
            addFlag(app, flag, unused);
        CommandHelp& help = helps.emplace_back(CommandHelp{command.name, command.summary, command.example});
        for (const CLI::Option* option : app.get_options()) {
            const std::string type = option->get_items_expected_max() == 0 ? "" : option->get_type_name();
            const std::size_t brace = type.find('{'); // As in `TEXT:{dark,light}`.
            const Texts choices =
                brace == std::string::npos ? Texts() : split(type.substr(brace + 1, type.size() - brace - 2), ',');
            help.flags.push_back({option->get_name(), choices.empty() ? type : joined(choices, "|"),
                                  option->get_description(), choices});
        }
    }
    return helps;
}

int runCommandLine(int argc, char** argv) {
    platform::surviveQuotas();
    int code = BadInput;
    if (const auto problem = attempt([&] { code = dispatch(argc, argv); }))
        complain(*problem);
    if (std::cout.flush())
        return code;
    complain({{"shakedown"}, "the report could not be written to standard output"});
    return BadInput;
}

} // namespace shakedown
