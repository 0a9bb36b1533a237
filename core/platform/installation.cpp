#include "core/platform/installation.h"

#include "core/platform/system.h"

#include <QStandardPaths>

#include <filesystem>

namespace shakedown {

std::string findProgram(const Texts& names) {
    for (const std::string& name : names)
        if (const QString path = QStandardPaths::findExecutable(QString::fromStdString(name)); !path.isEmpty())
            return path.toStdString();
    return "";
}

std::string sharedFile(const std::string& name) {
    std::error_code ignored;
    const std::filesystem::path folder = std::filesystem::path(platform::programFile()).parent_path();
    for (const std::filesystem::path& root : {folder, folder.parent_path()})
        if (const auto file = root / "share/shakedown" / name; std::filesystem::exists(file, ignored))
            return file.string();
    return "";
}

bool isInstalledFile(const std::string& file) {
    std::error_code ignored;
    const std::string folder = std::filesystem::canonical(sharedFile(""), ignored);
    return !folder.empty() && std::filesystem::canonical(file, ignored).string().starts_with(folder + "/");
}

Texts nodeCommand(const std::string& script, const SourceLocation& location, const std::string& purpose) {
    Texts command{findProgram({"node", "nodejs"}), sharedFile("host/" + script + ".js")};
    if (command[0].empty())
        throw InputError(location,
                         purpose + " needs Node, and there is no `node` on the PATH; install Node 18 or later");
    if (command[1].empty())
        throw InputError(location, purpose + " needs scripts that this Shakedown was built without; install npm, and "
                                             "build it again");
    return command;
}

} // namespace shakedown
