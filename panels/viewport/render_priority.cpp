#include "panels/viewport/render_priority.h"

#include <QDir>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace shakedown {

void yieldRenderingToTheWindow() {
#ifdef Q_OS_LINUX
    constexpr int niceness = 10;
    setpriority(PRIO_PROCESS, gettid(), niceness); // On Linux this is per thread, and QThread's priorities do nothing.
    const QDir threads("/proc/self/task");
    for (const QString& id : threads.entryList(QDir::Dirs | QDir::NoDotAndDotDot))
        if (QFile name(threads.filePath(id + "/comm"));
            name.open(QFile::ReadOnly) && name.readAll().startsWith("llvmpipe"))
            setpriority(PRIO_PROCESS, id.toUInt(), niceness);
#endif
}

} // namespace shakedown
