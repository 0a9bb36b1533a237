#pragma once

#include "core/formula/expression.h"
#include "workbench/workbench.h"

#include <QCompleter>
#include <QPlainTextEdit>

namespace shakedown {

/// Where a formula is typed. It offers the names that fit what is being typed: Tab takes the first, and the arrows and
/// Return any other.
class FormulaField final : public QPlainTextEdit {
    Q_OBJECT

public:
    FormulaField(Workbench& workbench, int lines);

    [[nodiscard]] std::string formula() const { return toPlainText().toStdString(); }
    /// Marks the part that is at fault.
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
