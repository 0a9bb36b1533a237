#include "app/commands/command_line.h"

#include "app/commands/command.h"
#include "app/commands/terminal.h"
#include "core/base/limits.h"
#include "core/base/spelling.h"
#include "core/base/text.h"

#include <CLI/CLI.hpp>

#include <filesystem>
#include <thread>

namespace shakedown {
namespace {

/// CLI11 would read `010` as octal, let −1 wrap round, and follow the locale.
template <class Target>
void addNumber(CLI::App& app, const std::string& name, Target& target, Tunable::Type type, Range limits,
               const std::string& help) {
    const auto read = [=, &target](const std::string& text) {
        const Tunable wanted{.key = name, .type = type, .limits = limits};
        const Value value = typedValue(wanted, text);
        if (const auto objection = objectionTo(wanted, value))
            throw InputError({"shakedown"}, *objection);
        target = static_cast<Target>(std::get<double>(value));
    };
    app.add_option_function<std::string>(name, read, help)->type_name(type == Tunable::Type::Integer ? "N" : "SECONDS");
}

void addReadingFlags(CLI::App& app, Arguments& a) {
    const auto readKind = [&a](const std::string& name) {
        for (const FileKind kind : {FileKind::Scene, FileKind::Tuning, FileKind::Road})
            if (name == kindName(kind))
                a.as = kind;
    };
    app.add_option_function<std::string>("--as", readKind, "What FILE is, if its content leaves a doubt")
        ->check(CLI::IsMember({"scene", "tuning", "road"}));
}

void addPresetFlag(CLI::App& app, Arguments& a) {
    app.add_option("--preset", a.overrides.preset, "Lay one of the scene's presets over the tuning")->type_name("NAME");
}

void addOverrideFlags(CLI::App& app, Arguments& a) {
    addPresetFlag(app, a);
    app.add_option("--set", a.overrides.assignments, "Override one tunable; repeatable")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false)
        ->take_all()
        ->expected(1);
    addNumber(app, "--seed", a.overrides.seed, Tunable::Type::Integer, {0, 0x1p53},
              "The seed, in place of the scene's");
    addNumber(app, "--seconds", a.overrides.seconds, Tunable::Type::Number, {}, "The longest that the run lasts");
    const auto readUp = [&a](const std::string& axis) { a.overrides.up = axis == "y" ? UpAxis::Y : UpAxis::Z; };
    app.add_option_function<std::string>("--up", readUp, "Which axis of a road file is up")
        ->check(CLI::IsMember({"y", "z"}));
}

void addPictureFlags(CLI::App& app, Arguments& a) {
    app.add_option("--out", a.out, "The picture to write")->type_name("OUT.png")->required();
    addNumber(app, "--at", a.at, Tunable::Type::Number, {0, unbounded}, "Where the cursor stands; 0 if not given");
    app.add_option("--size", a.size, "Of the window; 1600x900 if not given")->type_name("WxH");
    app.add_option("--theme", a.theme, "Dark if not given")->check(CLI::IsMember({"dark", "light"}));
    app.add_option("--camera", a.camera, "Chase if not given")->check(CLI::IsMember({"chase", "orbit", "top"}));
}

void addFlag(CLI::App& app, Command::Flag flag, Arguments& a) {
    using enum Command::Flag;
    constexpr auto fileHelp = "A scene, a tuning file or a road";
    const auto addFile = [&a](const std::string& file) { a.files = {file}; };
    switch (flag) {
    case OptionalFile:
    case OneFile:
        app.add_option_function<std::string>("FILE", addFile, fileHelp)->type_name("")->required(flag == OneFile);
        break;
    case Files:
        app.add_option("FILE", a.files, fileHelp)->type_name("")->required();
        break;
    case Pairs:
        app.add_option("CHANGE", a.pairs, "A dotted key and its new value")->type_name("KEY=VALUE")->required();
        break;
    case Reading:
        addReadingFlags(app, a);
        break;
    case Preset:
        addPresetFlag(app, a);
        break;
    case Overrides:
        addOverrideFlags(app, a);
        break;
    case Batch:
        addNumber(app, "--seeds", a.seeds, Tunable::Type::Integer, {1, limits::seeds},
                  "Run this many seeds, upward from the first");
        addNumber(app, "--jobs", a.jobs, Tunable::Type::Integer, {1, 1024},
                  "Threads for the seeds; every core if not given");
        break;
    case Json:
        app.add_flag("--json", a.json, "Print one JSON object for each FILE, and nothing else");
        break;
    case FramesOut:
        app.add_option("--out", a.out, "Write every frame")->type_name("RUN.csv|.jsonl");
        break;
    case Junit:
        app.add_option("--junit", a.junit, "Write a JUnit report too")->type_name("OUT.xml");
        break;
    case Export:
        app.add_option("--to", a.targets, "In place of the scene's `export:`; repeatable")
            ->type_name("OUT.json|.ts|.js|.h")
            ->allow_extra_args(false)
            ->take_all()
            ->expected(1);
        app.add_flag("--check", a.checkOnly, "Write nothing, and exit with 1 if an export is stale or missing");
        break;
    case Picture:
        addPictureFlags(app, a);
        break;
    }
}

std::string commandList(const std::vector<Command>& commands) {
    std::vector<Texts> rows;
    for (const Command& command : commands)
        if (!command.name.empty())
            rows.push_back({command.name, command.summary});
    return "Commands, each with its own --help:\n" + alignedRows(rows) + "\n";
}

/// A bare word that is no file was probably meant as a command.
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

int dispatch(int argc, char** argv) {
    const std::vector<Command> commands{editorCommand(), runCommand(),    checkCommand(), inspectCommand(),
                                        setCommand(),    exportCommand(), shotCommand()};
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
    Arguments arguments{.jobs = static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U))};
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
    return command.run(arguments);
}

} // namespace

int runCommandLine(int argc, char** argv) {
    int code = BadInput;
    if (const auto problem = attempt([&] { code = dispatch(argc, argv); }))
        complain(*problem);
    return code;
}

} // namespace shakedown
