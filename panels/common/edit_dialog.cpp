#include "panels/common/edit_dialog.h"

#include "panels/common/widgets.h"

#include <QPushButton>

namespace shakedown {

EditDialog::EditDialog(QWidget* parent, Workbench& workbench, const QString& title)
    : QDialog(parent), m_workbench(workbench), m_form(new QFormLayout), m_error(wrappingLabel({}, "error")),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
    setWindowTitle(title);
    setMinimumWidth(340);
    m_error->setObjectName("error");
    m_error->hide();
    auto* column = new QVBoxLayout(this);
    column->addLayout(m_form);
    column->addStretch();
    column->addWidget(m_error);
    column->addWidget(m_buttons);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&workbench, &Workbench::documentReplaced, this, &QDialog::reject);
}

QLineEdit* EditDialog::addField(const QString& label, const char* name, const std::string& text,
                                const QString& prompt) {
    auto* field = new QLineEdit(qt(text));
    field->setObjectName(name);
    field->setPlaceholderText(prompt);
    m_form->addRow(plainLabel(label, "muted"), field);
    return field;
}

void EditDialog::addAlternative(const QString& text, const std::function<Change()>& make) {
    QPushButton* button = m_buttons->addButton(text, QDialogButtonBox::ResetRole);
    button->setObjectName(text);
    connect(button, &QPushButton::clicked, this, [this, make] { submit(make); });
}

void EditDialog::run(const std::function<Change()>& make) {
    connect(m_buttons, &QDialogButtonBox::accepted, this, [this, make] { submit(make); });
    exec();
}

void EditDialog::submit(const std::function<Change()>& make) {
    Change change;
    std::optional<Diagnostic> problem = attempt([&] { change = make(); });
    if (!problem)
        problem = m_workbench.document()->change(change);
    if (!problem)
        return accept();
    m_error->setText(qt(problem->message));
    m_error->show();
}

} // namespace shakedown
