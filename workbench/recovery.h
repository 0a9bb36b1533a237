#pragma once

#include "workbench/workbench.h"

#include <QFile>
#include <QLockFile>

namespace shakedown {

/// Keeps a copy of the open document's unsaved edits in a recovery file, which only a crash leaves behind.
class Recovery : public QObject {
    Q_OBJECT

public:
    /// The unsaved edits of a window that crashed.
    struct Leftover {
        QString store;
        std::string file; ///< The file that was open.
        FileKind kind = FileKind::Scene;
        std::string preset;
        /// Edits by absolute file path. The scene's edits have an empty path, because the scene may have had no file.
        std::map<std::string, std::vector<Edit>> edits;

        /// The change that restores the edits in a document opened from `file`. Skips files that it no longer uses.
        [[nodiscard]] Change changeFor(const Document& document) const;
        void forget() const { QFile::remove(store); }
    };

    explicit Recovery(Workbench& workbench);
    ~Recovery() override;

    /// All leftovers, newest first. Skips any whose window is still open, or whose file no longer exists.
    static std::vector<Leftover> leftovers();

private:
    void keep();

    Workbench& m_workbench;
    QString m_store;
    QLockFile m_lock;
    QTimer m_pause;
};

} // namespace shakedown
