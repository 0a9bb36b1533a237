#include "panels/exports/export_preview.h"

#include "core/export/export.h"
#include "panels/common/theme.h"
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
    connect(&workbench, &Workbench::documentReplaced, this, [this] { m_file.clear(); });
    connect(&workbench, &Workbench::documentChanged, this, &ExportPreview::follow);
}

void ExportPreview::showEvent(QShowEvent* /*event*/) {
    follow();
}

void ExportPreview::follow() {
    const Setup* setup = m_workbench.setup();
    if (!setup || !isVisible())
        return;
    const EditedFiles& files = m_workbench.document()->files();
    const int format = m_formats->currentIndex() - 1;
    std::string file = setup->scene.tuning.empty() ? setup->scene.file : setup->scene.tuning.front().text;
    if (files.contains(m_file))
        file = m_file;
    for (const LocatedText& tuning : setup->scene.tuning)
        if (m_texts && setup->tuningTexts != m_texts && m_texts->contains(tuning.text) &&
            m_texts->at(tuning.text) != files.at(tuning.text).text())
            file = tuning.text;
    m_texts = setup->tuningTexts;
    const bool wasShown = std::exchange(m_file, file) == file;
    const bool isSameView = std::exchange(m_format, format) == format && wasShown;
    const QString text =
        qt(format < 0 ? files.at(file).text() : exportText(exportedTuning(*setup), static_cast<ExportFormat>(format)));
    const QString before = std::exchange(m_shown, text);
    if (before == text)
        return;
    const int scrolled = m_text->verticalScrollBar()->value();
    m_text->setPlainText(text);
    m_text->setExtraSelections({});
    if (!isSameView)
        return;
    m_text->verticalScrollBar()->setValue(scrolled);
    const auto line = std::count(text.begin(), std::ranges::mismatch(text, before).in1, '\n');
    QTextEdit::ExtraSelection mark{QTextCursor(m_text->document()->findBlockByNumber(static_cast<int>(line))), {}};
    mark.format.setBackground(withAlpha(currentTheme().accent, 60));
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    m_text->setExtraSelections({mark});
    if (!m_text->viewport()->rect().contains(m_text->cursorRect(mark.cursor))) {
        m_text->setTextCursor(mark.cursor);
        m_text->centerCursor();
    }
}

} // namespace shakedown
