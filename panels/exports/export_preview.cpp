#include "panels/exports/export_preview.h"

#include "core/export/export.h"
#include "panels/common/widgets.h"
#include "runner/setup/overlays.h"

#include <QFontDatabase>
#include <QScrollBar>

namespace shakedown {

ExportPreview::ExportPreview(Workbench& workbench)
    : m_workbench(workbench), m_formats(new QTabBar), m_text(new QPlainTextEdit) {
    for (const char* name :
         {"The file", "JSON", "TypeScript", "JavaScript", "C++"}) // The rest follow `ExportFormat`'s order.
        m_formats->addTab(name);
    m_formats->setExpanding(false);
    m_text->setReadOnly(true);
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_formats);
    layout->addWidget(m_text);
    connect(m_formats, &QTabBar::currentChanged, this, &ExportPreview::follow);
    connect(&workbench, &Workbench::documentChanged, this, &ExportPreview::follow);
}

void ExportPreview::showEvent(QShowEvent* /*event*/) {
    follow();
}

void ExportPreview::follow() {
    const Setup* setup = m_workbench.setup();
    if (!setup || !isVisible())
        return;
    const std::string& file = setup->scene.tuning.empty() ? setup->scene.file : setup->scene.tuning.front().text;
    const int format = m_formats->currentIndex() - 1;
    const int scrolled = m_text->verticalScrollBar()->value();
    m_text->setPlainText(qt(format < 0 ? m_workbench.document()->files().at(file).text()
                                       : exportText(exportedTuning(*setup), static_cast<ExportFormat>(format))));
    m_text->verticalScrollBar()->setValue(scrolled);
}

} // namespace shakedown
