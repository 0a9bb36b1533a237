#pragma once

#include "core/base/value.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace shakedown {

/// Signals when files may have changed, however they were saved: in place, by a rename over them, or by deleting and
/// recreating them. A slow poll catches what the system does not report, such as a replaced folder.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    FileWatcher();

    /// Sets the files to watch. With `awaitingOthers`, every poll counts as a change, as an unlisted file may appear.
    void watch(const Texts& files, bool awaitingOthers);

signals:
    void mayHaveChanged();

private:
    void rewatch();
    [[nodiscard]] Texts stamps() const;

    Texts m_files;
    Texts m_stamps;
    bool m_awaitingOthers = false;
    QFileSystemWatcher m_watcher;
    QTimer m_settle;
    QTimer m_poll;
};

} // namespace shakedown
