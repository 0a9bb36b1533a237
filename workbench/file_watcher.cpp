#include "workbench/file_watcher.h"

#include "core/base/files.h"

#include <QFileInfo>

#include <algorithm>
#include <utility>

namespace shakedown {

FileWatcher::FileWatcher() {
    m_settle.setSingleShot(true);
    m_settle.setInterval(50); // Long enough for an editor to truncate a file and fill it again.
    connect(&m_settle, &QTimer::timeout, this, [this] {
        rewatch();
        emit mayHaveChanged();
    });
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, qOverload<>(&QTimer::start));
    const auto look = [this] {
        if (!m_settle.isActive() && (m_awaitingOthers || stamps() != m_stamps))
            m_settle.start();
    };
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, look);
    connect(&m_poll, &QTimer::timeout, this, look);
    m_poll.start(500);
}

void FileWatcher::watch(const Texts& files, bool awaitingOthers) {
    m_awaitingOthers = awaitingOthers;
    if (std::exchange(m_files, files) != files)
        rewatch();
}

Texts FileWatcher::stamps() const {
    Texts all;
    std::ranges::transform(m_files, std::back_inserter(all), stampOf);
    return all;
}

/// Recreates every watch, because a watch stays on the old file when a new file takes its name.
void FileWatcher::rewatch() {
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    QStringList paths;
    for (const std::string& file : m_files)
        if (const QFileInfo info(QString::fromStdString(file)); info.exists())
            paths << info.absoluteFilePath() << info.absolutePath();
    paths.removeDuplicates();
    if (!paths.isEmpty())
        m_watcher.addPaths(paths);
    m_stamps = stamps();
}

} // namespace shakedown
