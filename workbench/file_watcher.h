#pragma once

#include "core/base/value.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace shakedown {

/// Says when files may have changed, however they were saved: in place, by renaming another over them, or by being
/// deleted and made again, even with their folder.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    FileWatcher();

    /// With `poll`, it also looks twice a second: for when the file that is awaited is not known.
    void watch(const Texts& files, bool poll);

signals:
    void mayHaveChanged();

private:
    void rewatch();

    QStringList m_files;
    bool m_alwaysPoll = false;
    QFileSystemWatcher m_watcher;
    QTimer m_settle;
    QTimer m_poll;
};

} // namespace shakedown
