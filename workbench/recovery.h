#pragma once

#include "workbench/workbench.h"

#include <QFile>
#include <QLockFile>

namespace shakedown {

/// Keeps the open document's unsaved edits in a file of their own, which only a crash leaves behind.
class Recovery : public QObject {
    Q_OBJECT

public:
    /// What a window that is gone had not saved.
    struct Leftover {
        QString store;
        std::string file; ///< That was open.
        FileKind kind = FileKind::Scene;
        std::string preset;
        /// By absolute path; those of the scene, which may have had no file, under an empty one.
        std::map<std::string, std::vector<Edit>> edits;

        /// For a document of that file. Edits to a file that it no longer uses are left out.
        [[nodiscard]] Change changeFor(const Document& document) const;
        void forget() const { QFile::remove(store); }
    };

    explicit Recovery(Workbench& workbench);
    ~Recovery() override;

    /// The newest first. Those of a window that is still open, and of a file that is gone, are left out.
    static std::vector<Leftover> leftovers();

private:
    void keep();

    Workbench& m_workbench;
    QString m_store;
    QLockFile m_lock;
    QTimer m_pause;
};

} // namespace shakedown
