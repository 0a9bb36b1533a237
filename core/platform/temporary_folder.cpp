#include "core/platform/temporary_folder.h"

#include "core/base/diagnostic.h"

#include <QDir>
#include <QTemporaryDir>

namespace shakedown {

// The second `rm` removes what an exiting browser wrote during the first.
TemporaryFolder::TemporaryFolder() : m_watchdog(R"(rm -rf -- "$target"; sleep 0.3; rm -rf -- "$target")") {
    // The name is short, as Chromium makes a socket in here, and a socket's path holds only 107 bytes.
    QTemporaryDir folder(QDir(QDir::tempPath()).absoluteFilePath("sd-XXXXXX"));
    if (!folder.isValid())
        throw InputError({QDir::tempPath().toStdString()},
                         "no temporary folder can be made here: " + folder.errorString().toStdString());
    folder.setAutoRemove(false);
    m_path = folder.path().toStdString();
    m_watchdog.watch(m_path);
}

TemporaryFolder::~TemporaryFolder() {
    QDir(QString::fromStdString(m_path)).removeRecursively();
}

} // namespace shakedown
