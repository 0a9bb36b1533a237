#include "app/commands/command.h"
#include "app/commands/json.h"
#include "app/commands/terminal.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/platform/installation.h"

#include <set>

namespace shakedown {
namespace {

/// Copies the starter project. Writes nothing unless every file can be written.
ExitCode makeProject(const Arguments& arguments) {
    namespace fs = std::filesystem;
    const fs::path folder = arguments.files.front();
    const fs::path starter = sharedFile("starter");
    std::error_code ignored;
    if (starter.empty())
        throw InputError({"shakedown new"},
                         "share/shakedown/starter is missing from this installation; install it again");
    if (folder.empty() || (fs::exists(folder, ignored) && !fs::is_directory(folder, ignored)))
        throw InputError({folder}, "this is not a folder; name a new or an existing folder");

    std::set<fs::path> names;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(starter, ignored))
        if (entry.is_regular_file(ignored))
            names.insert(entry.path().lexically_relative(starter));
    for (const fs::path& name : names)
        if (fs::exists(fs::symlink_status(folder / name, ignored)))
            throw InputError({folder / name},
                             "this file already exists, and `new` overwrites nothing; name another folder");

    OutputFiles files({});
    for (const fs::path& name : names)
        files.add(folder / name, readBytes(starter / name, limits::yamlBytes));
    const Texts written = files.handOver();
    const std::string scene = folder / "scene.yaml";
    if (arguments.json) {
        printJson({{"file", scene}, {"written", written}});
        return Done;
    }
    for (const std::string& file : written)
        say("Wrote " + file);
    say("\nNext: shakedown " + shellWord(scene));
    return Done;
}

} // namespace

Command newCommand() {
    using enum Command::Flag;
    return {"new",
            "Make a small project: a game, its tuning, a scene with checks, an export and a CI job",
            "shakedown new my-game",
            {Folder, Json},
            makeProject};
}

} // namespace shakedown
