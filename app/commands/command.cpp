#include "app/commands/command.h"

#include "app/commands/terminal.h"
#include "core/base/text.h"
#include "runner/load/loader.h"
#include "runner/load/open_file.h"
#include "runner/write/job_inputs.h"

#include "runner/sources/page/page_source.h"
#include <utility>

namespace shakedown {

std::string shellWord(const std::string& word) {
    const auto isPlain = [](char c) {
        return isLetter(c) || isDigit(c) || std::string_view("_-+=.,/:").find(c) != std::string_view::npos;
    };
    return !word.empty() && std::ranges::all_of(word, isPlain) ? word : "'" + joined(split(word, '\''), "'\\''") + "'";
}

void printNotices(const std::vector<Diagnostic>& notices) {
    for (const Diagnostic& notice : notices)
        complain({notice.location, "note: " + notice.message, notice.advice});
}

Job jobFor(const Arguments& arguments) {
    if (arguments.json)
        return {};
    return {.onProgress = [shown = std::size_t{0}](double share) mutable {
        if (const auto percent = static_cast<std::size_t>(share * 100); std::exchange(shown, percent) != percent)
            showProgress(percent, 100);
    }};
}

WriteRules writeRulesFor(const Setup& setup, const Arguments& arguments) {
    WriteRules rules{jobInputsOf(setup), arguments.force};
    std::ranges::copy(arguments.files, std::back_inserter(rules.inputs));
    return rules;
}

Diagnostic notRunNotice(const SceneCode& code, const std::string& consequence) {
    return {code.location, "this scene's code was not run, so " + consequence,
            "--run would run " + onOneLine(code.text)};
}

Setup loadForCommand(const std::string& file, const Arguments& arguments) {
    Setup setup = Loader().load(openFile(file, arguments.as, arguments.overrides.encoding), arguments.overrides);
    printNotices(setup.notices);
    printNotices(setup.declared.notices);
    if (setup.overrides.link.listens)
        printNotices(
            {{{file},
              "waiting for a game to link, on port " + std::to_string(game::PageSource::of(setup)->settings().port)}});
    return setup;
}

} // namespace shakedown
