#include "app/commands/command.h"
#include "app/window/application.h"
#include "app/window/main_window.h"
#include "core/base/numbers.h"
#include "runner/pipeline.h"

namespace shakedown {
namespace {

ExitCode openEditor(const Arguments& arguments) {
    std::optional<Opening> opening;
    if (!arguments.files.empty()) { // A bad file is refused as any command refuses it, with or without a display.
        opening = openFile(arguments.files.front(), arguments.as);
        const Setup setup = Loader().load(*opening, arguments.overrides);
        // With a display, a log that cannot be read still opens, so that the preview can put it right.
        if (setup.scene.log && !hasDisplay())
            simulate(setup, false);
    }
    if (!hasDisplay())
        throw InputError({"shakedown"},
                         "the editor needs a display, and none is set; the commands in --help work without one");
    const Application application;
    MainWindow window;
    window.show(); // First, or a floating dock would be put behind it.
    // The editor takes `--set` as an unsaved edit, and watching a launch is none.
    Overrides overrides = arguments.overrides;
    if (!arguments.launch.empty())
        overrides.assignments.pop_back();
    if (opening)
        window.files().show(std::make_unique<Document>(*opening, overrides));
    if (opening && !arguments.launch.empty())
        window.workbench().replay(static_cast<int>(parseNumber(arguments.launch).value_or(0)), false);
    QApplication::exec();
    return Done;
}

} // namespace

Command editorCommand() {
    using enum Command::Flag;
    return {"",
            "An editor and visual debugger for game physics",
            "shakedown scenes/hill.yaml --preset uncapped",
            {OptionalFile, Reading, Overrides},
            openEditor};
}

} // namespace shakedown
