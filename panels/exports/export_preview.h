#pragma once

#include "workbench/workbench.h"

#include <QPlainTextEdit>
#include <QTabBar>

namespace shakedown {

/// The tuning file as it would be saved, and as each export would hold it.
class ExportPreview final : public QWidget {
    Q_OBJECT

public:
    explicit ExportPreview(Workbench& workbench);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void follow();

    Workbench& m_workbench;
    QTabBar* m_formats;
    QPlainTextEdit* m_text;
    // What was last shown, so that the line of the next edit can be found.
    std::string m_file;
    int m_format = -1;
    QString m_shown;
    std::shared_ptr<const std::map<std::string, std::string>> m_texts;
};

} // namespace shakedown
