#pragma once

#include "runner/write/output_files.h"

#include <QMessageBox>

namespace shakedown {

struct Answer {
    QString text;
    QMessageBox::ButtonRole role = QMessageBox::AcceptRole;
};

/// Shows a question, and returns the index of the chosen answer. The first answer is the default, and Escape chooses
/// the one with `RejectRole`.
std::size_t ask(QWidget* parent, const QString& question, const QString& detail, const std::vector<Answer>& answers);

/// Returns the chosen path, or "" if cancelled. A name typed with no extension gets the chosen filter's extension.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion, const QString& filters);

/// Runs `work`. If it would replace files that Shakedown did not write, asks about each file, allows them in `rules`,
/// and runs `work` again. Returns false if the user declines. Other exceptions from `work` pass through.
bool askingToReplace(QWidget* parent, WriteRules& rules, const std::function<void()>& work);

} // namespace shakedown
