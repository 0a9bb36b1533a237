#include "app/commands/command.h"
#include "app/window/application.h"
#include "app/window/main_window.h"
#include "core/base/numbers.h"
#include "runner/evaluate/pipeline.h"
#include "runner/load/loader.h"
#include "runner/load/open_file.h"

namespace shakedown {
namespace {

ExitCode openEditor(const Arguments& arguments) {
    std::optional<Opening> opening;
    Loader loader;
    if (!arguments.files.empty()) { // Refuse a bad file as other commands do, with or without a display.
        opening = openFile(arguments.files.front(), arguments.as, arguments.overrides.encoding);
        Overrides overrides = arguments.overrides;
        bool runsCode = false; // The scene's code must not run until the window has asked the user.
        overrides.mayRun = [&](const SceneCode&) {
            runsCode = true;
            return false;
        };
        std::optional<Setup> setup;
        const bool asksForSize = hasDisplay() && FileActions::needsHeightMapSize(*opening, overrides);
        if (const auto problem = attempt([&] { setup = loader.load(*opening, overrides); });
            problem && !runsCode && !asksForSize)
            throw InputError(*problem);
        // With a display, an unreadable log still opens, so that the user can correct how it is read.
        if (setup && setup->traits().isStored && !hasDisplay())
            simulate(*setup, false);
    } else if (arguments.overrides.link.listens) {
        opening = openLink();
    }
    if (!hasDisplay())
        throw InputError({"shakedown"},
                         "the editor needs a display, and none is set; the commands in --help work without one");
    const Application application;
    MainWindow window;
    window.show(); // Show the window first, or a floating dock would appear behind it.
    // The editor turns `--set` into unsaved edits. `--launch` is not an edit, so remove its assignment.
    Overrides overrides = arguments.overrides;
    if (!arguments.launch.empty())
        overrides.assignments.pop_back();
    const auto start = [&] {
        window.files().startGameIfBare();
        if (!arguments.launch.empty())
            window.workbench().replay(static_cast<int>(parseNumber(arguments.launch).value_or(0)), false);
    };
    if (opening)
        window.files().open(*opening, overrides, start, std::move(loader));
    else
        window.files().offerLeftovers();
    QApplication::exec();
    return Done;
}

} // namespace

Command editorCommand() {
    using enum Command::Flag;
    return {"",
            "An editor and visual debugger for game physics",
            "shakedown scenes/hill.yaml --preset uncapped",
            {OptionalFile, FileOptions, Overrides},
            openEditor};
}

} // namespace shakedown
