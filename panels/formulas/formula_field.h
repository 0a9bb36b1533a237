#pragma once

#include "core/formula/expression.h"
#include "workbench/workbench.h"

#include <QCompleter>
#include <QPlainTextEdit>

namespace shakedown {

/// A text field for a formula, with completion of names. Tab takes the first suggestion, and the arrow keys and Return
/// choose another.
class FormulaField final : public QPlainTextEdit {
    Q_OBJECT

public:
    FormulaField(Workbench& workbench, int lines);

    [[nodiscard]] std::string formula() const { return toPlainText().toStdString(); }
    /// Underlines the part of the formula that has an error. With no span, clears the underline.
    void underline(std::optional<TextSpan> span);

signals:
    void entered();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Selects the name that the caret is at the end of, with any backtick that opens it.
    [[nodiscard]] QTextCursor nameBeingTyped() const;
    void offerNames(bool evenIfEmpty);
    void complete(const QString& text);

    Workbench& m_workbench;
    QCompleter* m_completer;
};

} // namespace shakedown
