#pragma once

#include <QMessageBox>

namespace shakedown {

struct Answer {
    QString text;
    QMessageBox::ButtonRole role = QMessageBox::AcceptRole;
};

/// Returns the index of the answer. The first is the default, and Escape gives the one that rejects.
std::size_t ask(QWidget* parent, const QString& question, const QString& detail, const std::vector<Answer>& answers);

/// Empty if cancelled. A name typed with no extension takes that of the chosen filter.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion, const QString& filters);

} // namespace shakedown
