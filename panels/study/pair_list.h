#pragma once

#include "panels/study/value_fields.h"
#include "runner/setup/setup.h"

#include <QWidget>

class QComboBox;
class QToolButton;
class QVBoxLayout;

namespace shakedown {

/// Rows of a name to choose and its fields, such as a tunable and its values.
class PairList final : public QWidget {
    Q_OBJECT

public:
    /// `suggest` gives the initial text for a chosen name.
    PairList(const QString& adding, ValueFields::Form form, std::function<std::string(const std::string&)> suggest);

    void offer(const Texts& names);
    /// Rows with no name are left out.
    [[nodiscard]] std::vector<Variation> pairs() const;
    void setPairs(const std::vector<Variation>& pairs);

signals:
    /// Emitted when the user changes a row.
    void edited();

private:
    struct Line {
        QWidget* widget;
        QComboBox* name;
        ValueFields* values;
        Variation given;
        QString shown; ///< The fields' text for `given`.
    };

    Line& addLine(const Variation& pair);

    ValueFields::Form m_form;
    std::function<std::string(const std::string&)> m_suggest;
    QStringList m_names;
    QVBoxLayout* m_column;
    std::vector<Line> m_lines;
};

/// The keys that a study may vary: only numbers with `rangesOnly`, and otherwise every tunable and `preset`.
Texts variableKeysOf(const Setup& setup, bool rangesOnly);
/// A key's whole slider range, or its choices, as a user would type them. `count` is left out if it is 0.
std::string wholeRangeOf(const Setup& setup, const std::string& key, int count);

} // namespace shakedown
