#include "panels/common/prompts.h"

#include "core/base/files.h"

#include <QFileDialog>
#include <QPushButton>

#include <algorithm>

namespace shakedown {

std::size_t ask(QWidget* parent, const QString& question, const QString& detail, const std::vector<Answer>& answers) {
    QMessageBox box(QMessageBox::NoIcon, "Shakedown", {}, QMessageBox::NoButton, parent);
    box.setTextFormat(Qt::PlainText); // Informative text ignores this format, so only the main text is used.
    box.setText(question + "\n\n" + detail);
    std::vector<QAbstractButton*> buttons;
    for (const Answer& answer : answers) {
        QPushButton* button = box.addButton(answer.text, answer.role);
        if (buttons.empty())
            box.setDefaultButton(button);
        if (answer.role == QMessageBox::RejectRole)
            box.setEscapeButton(button);
        buttons.push_back(button);
    }
    box.exec();
    return std::ranges::find(buttons, box.clickedButton()) - buttons.begin();
}

QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion, const QString& filters) {
    QFileDialog dialog(parent, title, suggestion, filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    const auto followFilter = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", 1, 1).section(')', 0, 0).trimmed());
    };
    followFilter(filters);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, followFilter);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().front() : QString();
}

bool askingToReplace(QWidget* parent, WriteRules& rules, const std::function<void()>& work) {
    Texts foreign;
    try {
        work();
        return true;
    } catch (const ForeignFilesError& error) {
        foreign = error.files();
    }
    for (const std::string& file : foreign) {
        if (ask(parent, QString::fromStdString("Replace " + fileNameOf(file) + "?"),
                QString::fromStdString("Shakedown did not write " + realPathOf(file) +
                                       ". The file's contents would be lost."),
                {{"Cancel", QMessageBox::RejectRole}, {"Replace", QMessageBox::DestructiveRole}}) == 0)
            return false;
        rules.allowed.push_back(file);
    }
    work();
    return true;
}

} // namespace shakedown
