#pragma once

#include "workbench/workbench.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace shakedown {

/// A form whose OK makes one change to the document. If the change is refused, the form stays open and says why.
class EditDialog : public QDialog {
public:
    EditDialog(QWidget* parent, Workbench& workbench, const QString& title);

    [[nodiscard]] QFormLayout& form() const { return *m_form; }
    QLineEdit* addField(const QString& label, const char* name, const std::string& text, const QString& prompt = {});
    /// Adds a button that makes another change, such as a removal.
    void addAlternative(const QString& text, const std::function<Change()>& make);
    /// Shows the form until it is done. `make` may throw `InputError`.
    void run(const std::function<Change()>& make);

private:
    void submit(const std::function<Change()>& make);

    Workbench& m_workbench;
    QFormLayout* m_form;
    QLabel* m_error;
    QDialogButtonBox* m_buttons;
};

} // namespace shakedown
