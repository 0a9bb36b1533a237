#include "app/commands/command.h"

#include "app/commands/terminal.h"

namespace shakedown {

Setup loadForCommand(const std::string& file, const Arguments& arguments) {
    Setup setup = Loader().load(openFile(file, arguments.as), arguments.overrides);
    for (const Diagnostic& notice : setup.notices)
        complain({notice.place, "note: " + notice.message});
    return setup;
}

} // namespace shakedown
