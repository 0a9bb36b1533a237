#pragma once

#include "runner/write/output_files.h"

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

/// Runs `work`. If that would replace files that Shakedown did not write, asks about each, adds them to the files that
/// `rules` allow, and runs it again. False if the user declines. Throws what `work` does.
bool askingToReplace(QWidget* parent, WriteRules& rules, const std::function<void()>& work);

} // namespace shakedown
