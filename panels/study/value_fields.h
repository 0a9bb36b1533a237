#pragma once

#include "core/base/value.h"

#include <QComboBox>
#include <QLineEdit>

namespace shakedown {

/// The fields for the values of one row of a study. It reads and gives them in the form that scenes use.
class ValueFields final : public QWidget {
    Q_OBJECT

public:
    enum class Form {
        Steps,  ///< `FROM:TO:COUNT`, perhaps with `:log`; or a list.
        Bounds, ///< `FROM:TO`, perhaps with `:log`.
        Target, ///< `VALUE~TOLERANCE`.
        Error,  ///< The largest error.
    };

    explicit ValueFields(Form form);

    [[nodiscard]] QString text() const;
    void setText(const QString& text);

signals:
    void edited();

private:
    QLineEdit* addField(const char* name, const QString& label, const QString& prompt, const QString& tip);
    void showMode();

    Form m_form;
    QList<QLineEdit*> m_parts; ///< In the order in which the text has them.
    QLineEdit* m_list = nullptr;
    QComboBox* m_mode = nullptr;
};

} // namespace shakedown
