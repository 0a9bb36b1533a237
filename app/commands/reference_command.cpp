#include "app/commands/command.h"
#include "app/commands/command_line.h"
#include "core/base/text.h"
#include "runner/sources/registry.h"

#include <iostream>
#include <ranges>
#include <set>

namespace shakedown {
namespace {

std::string withEach(const std::string& text, char old, const std::string& fresh) {
    return joined(split(text, old), fresh);
}

std::string usageOf(const CommandHelp& command) {
    std::string usage = "shakedown" + (command.name.empty() ? "" : " " + command.name);
    for (const FlagHelp& flag : command.flags)
        usage += flag.isPositional() ? " " + flag.name : "";
    return usage;
}

/// Tracks the flags already described, so that a flag with the same help in several commands is described once.
class Repeats {
public:
    /// Returns the command's flags that are not yet described, and adds the names of the others to `repeated`.
    std::vector<FlagHelp> newIn(const CommandHelp& command, Texts& repeated) {
        std::vector<FlagHelp> fresh;
        for (const FlagHelp& flag : command.flags) {
            if (m_told.insert(flag.name + flag.help).second)
                fresh.push_back(flag);
            else if (!flag.isPositional())
                repeated.push_back(flag.name);
        }
        return fresh;
    }

private:
    std::set<std::string> m_told;
};

std::string manualPage(const std::vector<CommandHelp>& commands) {
    const auto roff = [](const std::string& text) {
        return "\\&" + withEach(withEach(withEach(text, '\\', "\\e"), '-', "\\-"), '\'', "\\(aq");
    };
    std::string page =
        ".\\\" -*- coding: UTF-8 -*-\n.TH SHAKEDOWN 1 \"\" \"Shakedown " SHAKEDOWN_VERSION "\"\n.SH NAME\n"
        "shakedown \\- an editor and visual debugger for game physics\n.SH SYNOPSIS\n.nf\n";
    for (const CommandHelp& command : commands)
        page += roff(usageOf(command) + " [FLAGS]") + "\n";
    page += ".fi\n.SH COMMANDS\n";
    for (Repeats repeats; const CommandHelp& command : commands) {
        page += ".SS " + usageOf(command) + "\n" + roff(command.summary) + ".\n.IP\n.EX\n" + roff(command.example) +
                "\n.EE\n";
        Texts repeated;
        for (const FlagHelp& flag : repeats.newIn(command, repeated))
            page += ".TP\n.B " + roff(flag.name + " " + flag.value) + "\n" + roff(flag.help) + "\n";
        page += repeated.empty() ? "" : ".PP\nAs above: " + roff(joined(repeated, ", ")) + ".\n";
    }
    return page + ".SH EXIT STATUS\n0 when done, 1 when the answer is no, 2 for bad input or usage, and 130 when "
                  "interrupted.\n"
                  ".SH SEE ALSO\nThe manual, in share/doc/shakedown under the installation's prefix.\n";
}

std::string bashCompletion(const std::vector<CommandHelp>& commands) {
    Texts names;
    std::string cases;
    for (const CommandHelp& command :
         commands | std::views::reverse) { // The editor, which matches anything, goes last.
        Texts flags;
        std::string choices;
        for (const FlagHelp& flag : command.flags) {
            if (!flag.isPositional())
                flags.push_back(flag.name);
            if (!flag.choices.empty())
                choices += "        [[ $previous != " + (flag.isPositional() ? command.name : flag.name) +
                           " ]] || words='" + joined(flag.choices, " ") + "'\n";
        }
        names.push_back(command.name);
        cases += "    " + (command.name.empty() ? "*" : command.name) +
                 ")\n        [[ $word != -* ]] || words='--help " + joined(flags, " ") + "'\n" + choices +
                 "        ;;\n";
    }
    return "# shellcheck shell=bash\n_shakedown() {\n    local word=$2 previous=$3 words=''\n    case ${COMP_WORDS[1]} "
           "in\n" +
           cases +
           "    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
           "    if ((COMP_CWORD == 1)) && [[ $word != -* ]]; then\n"
           "        mapfile -t COMPREPLY < <(compgen -f -W '" +
           joined(names, " ") +
           "' -- \"$word\")\n    fi\n}\n"
           "complete -o default -o filenames -F _shakedown shakedown\n";
}

std::string tableRow(Texts cells) {
    for (std::string& cell : cells)
        cell = withEach(cell, '|', "\\|");
    return "| " + joined(cells, " | ") + " |\n";
}

std::string allowedOf(const Tunable& tunable) {
    const auto [low, high] = tunable.limits;
    if (!tunable.choices.empty() || (std::isinf(low) && std::isinf(high)))
        return joined(tunable.choices, ", ");
    if (std::isinf(low) || std::isinf(high))
        return std::isinf(low) ? "at most " + exactText(high) : "at least " + exactText(low);
    return exactText(low) + " to " + exactText(high);
}

std::string markdownReference(const std::vector<CommandHelp>& commands) {
    std::string page =
        "# Reference\n\nEvery flag and every built-in tunable. `shakedown reference markdown` writes this page "
        "from their descriptions.\n\n## Commands\n";
    for (Repeats repeats; const CommandHelp& command : commands) {
        page += "\n### `" + usageOf(command) + "`\n\n" + command.summary + ".\n\n```sh\n" + command.example + "\n```\n";
        Texts repeated;
        const std::vector<FlagHelp> flags = repeats.newIn(command, repeated);
        page += flags.empty() ? "" : "\n| Flag | Does |\n|---|---|\n";
        for (const FlagHelp& flag : flags)
            page += tableRow({"`" + std::string(trimmed(flag.name + " " + flag.value)) + "`", flag.help});
        page += repeated.empty() ? "" : "\nAs above: `" + joined(repeated, "`, `") + "`.\n";
    }
    for (const BuiltInSource& simulation : builtIns()) {
        page += "\n## Tunables of `" + simulation.name() +
                "`\n\n| Key | Default | Unit | Allowed | Meaning |\n|---|---|---|---|---|\n";
        for (const Tunable& tunable : simulation.ownTunables())
            page += tableRow({"`" + tunable.key + "`", valueText(tunable.defaultValue), tunable.unit,
                              allowedOf(tunable), tunable.meaning});
    }
    return page;
}

ExitCode printReference(const Arguments& arguments) {
    const std::string& form = arguments.files.front();
    std::cout << (form == "man" ? manualPage : (form == "bash" ? bashCompletion : markdownReference))(commandHelps());
    return Done;
}

} // namespace

Command referenceCommand() {
    return {"reference",
            "Print the reference, the manual page, or completion for bash",
            "shakedown reference bash",
            {Command::Flag::Form},
            printReference};
}

} // namespace shakedown
