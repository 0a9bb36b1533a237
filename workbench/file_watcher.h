#pragma once

#include "core/base/value.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace shakedown {

/// Says when files may have changed, however they were saved: in place, by renaming another over them, or by being
/// deleted and made again. A slow poll catches what the system does not report, such as a folder that is replaced.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    FileWatcher();

    /// With `awaitingOthers`, every poll counts as a change: a file that is not in the list may be about to appear.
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
