#include "panels/formulas/formula_field.h"

#include "core/formula/functions.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "runner/formulas/run_scope.h"

#include <QAbstractItemView>
#include <QFontDatabase>
#include <QScrollBar>
#include <QStringListModel>

namespace shakedown {

FormulaField::FormulaField(Workbench& workbench, int lines)
    : m_workbench(workbench), m_completer(new QCompleter(this)) {
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setFixedHeight(fontMetrics().lineSpacing() * lines + 16);
    setTabChangesFocus(true);
    m_completer->setWidget(this);
    m_completer->setModel(new QStringListModel(m_completer));
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_completer->setMaxVisibleItems(10);
    m_completer->popup()->setFont(font());
    m_completer->popup()->setObjectName("completions");
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &FormulaField::complete);
}

void FormulaField::underline(std::optional<TextSpan> span) {
    QList<QTextEdit::ExtraSelection> marks;
    if (span) {
        const std::string text = formula();
        const auto positionOf = [&](std::size_t byte) { return static_cast<int>(qt(text.substr(0, byte)).size()); };
        const int end = positionOf(span->end);
        QTextEdit::ExtraSelection mark{textCursor(), {}};
        mark.cursor.setPosition(std::max(0, std::min(positionOf(span->begin), end - 1)));
        mark.cursor.setPosition(end, QTextCursor::KeepAnchor);
        mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        mark.format.setUnderlineColor(currentTheme().failure);
        mark.format.setBackground(withAlpha(currentTheme().failure, 60));
        marks.push_back(mark);
    }
    setExtraSelections(marks);
}

QTextCursor FormulaField::nameBeingTyped() const {
    QTextCursor name = textCursor();
    const QString before = toPlainText().left(name.position());
    qsizetype start = before.size();
    if (before.count('`') % 2 == 1)
        start = before.lastIndexOf('`');
    else if (before.count('"') % 2 == 0)
        while (start > 0 &&
               (before[start - 1].isLetterOrNumber() || before[start - 1] == '_' || before[start - 1] == '.'))
            --start;
    name.setPosition(static_cast<int>(start), QTextCursor::KeepAnchor);
    return name;
}

void FormulaField::offerNames(bool evenIfEmpty) {
    constexpr qsizetype most = 200;
    const QString written = nameBeingTyped().selectedText();
    const QString typed = QString(written).remove('`');
    QStringList starting;
    QStringList containing;
    const auto offer = [&](const QString& name, const QString& text) {
        if (name.contains(typed, Qt::CaseInsensitive))
            (name.startsWith(typed, Qt::CaseInsensitive) ? starting : containing) << text;
    };
    const bool isWord = written.isEmpty()
                            ? evenIfEmpty
                            : !written.front().isDigit() && !QStringList{"and", "or", "not"}.contains(written);
    if (isWord && m_workbench.outcome()) {
        for (const std::string& name : m_workbench.outcome()->scopeFor(*m_workbench.setup()).names())
            offer(qt(name), qt(nameInFormula(name)));
        for (const Function& function : formulaFunctions())
            if (!function.usage.empty() && !written.startsWith('`'))
                offer(qt(function.name), qt(function.name) + "(");
    }
    QStringList offers = (starting + containing).mid(0, most);
    offers.removeDuplicates();
    if (offers.isEmpty() || offers == QStringList{written})
        return m_completer->popup()->hide();
    static_cast<QStringListModel*>(m_completer->model())->setStringList(offers);
    QRect place = cursorRect().translated(viewport()->pos()).adjusted(0, 0, 0, 6);
    place.setWidth(std::min(m_completer->popup()->sizeHintForColumn(0) + 24, 420));
    m_completer->complete(place);
    m_completer->popup()->setCurrentIndex({});
}

void FormulaField::complete(const QString& text) {
    m_completer->popup()->hide();
    QTextCursor name = nameBeingTyped();
    name.insertText(text);
    setTextCursor(name);
}

bool FormulaField::event(QEvent* event) {
    const bool isTab = event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Tab;
    if (!isTab || !m_completer->popup()->isVisible())
        return QPlainTextEdit::event(event);
    const QModelIndex chosen = m_completer->popup()->currentIndex();
    complete((chosen.isValid() ? chosen : m_completer->model()->index(0, 0)).data().toString());
    return true;
}

void FormulaField::keyPressEvent(QKeyEvent* event) {
    QAbstractItemView* popup = m_completer->popup();
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        if (popup->isVisible() && popup->currentIndex().isValid())
            return complete(popup->currentIndex().data().toString());
        popup->hide();
        emit entered();
        return;
    }
    const bool asked = event->key() == Qt::Key_Space && event->modifiers().testFlag(Qt::ControlModifier);
    if (event->key() == Qt::Key_Escape)
        return popup->hide();
    if (!asked)
        QPlainTextEdit::keyPressEvent(event);
    if (asked || !event->text().isEmpty())
        offerNames(asked);
    else if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        popup->hide();
}

} // namespace shakedown
