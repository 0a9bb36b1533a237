#include "workbench/file_watcher.h"

#include <QFileInfo>

namespace shakedown {

FileWatcher::FileWatcher() {
    m_settle.setSingleShot(true);
    m_settle.setInterval(50); // Long enough for an editor to truncate a file and fill it again.
    m_poll.setInterval(500);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, qOverload<>(&QTimer::start));
    const auto soon = [this] {
        if (!m_settle.isActive()) // A busy neighbour in the folder must not put the reload off for ever.
            m_settle.start();
    };
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, soon);
    connect(&m_poll, &QTimer::timeout, this, soon);
    connect(&m_settle, &QTimer::timeout, this, [this] {
        rewatch();
        emit mayHaveChanged();
    });
}

void FileWatcher::watch(const Texts& files, bool poll) {
    QStringList names;
    for (const std::string& file : files)
        names.push_back(QFileInfo(QString::fromStdString(file)).absoluteFilePath());
    if (names == m_files && poll == m_alwaysPoll)
        return;
    m_files = names;
    m_alwaysPoll = poll;
    rewatch();
}

/// A watch follows the old file when a new one takes its name, so every watch is made afresh.
void FileWatcher::rewatch() {
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    QStringList paths;
    bool allWatched = true;
    for (const QString& file : m_files) {
        const QFileInfo info(file);
        if (info.exists())
            paths << file << info.absolutePath() << info.canonicalPath();
        else
            allWatched = false;
    }
    paths.removeDuplicates();
    allWatched &= paths.isEmpty() || m_watcher.addPaths(paths).isEmpty();
    if (allWatched && !m_alwaysPoll)
        m_poll.stop();
    else
        m_poll.start();
}

} // namespace shakedown
