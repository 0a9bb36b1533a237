#pragma once

#include "panels/common/widgets.h"
#include "workbench/workbench.h"

class QCheckBox;
class QComboBox;

namespace shakedown {

class ValueSlider;

/// The editor for one tunable, made from its description. Its object name is the key.
class TunableRow final : public QWidget {
    Q_OBJECT

public:
    TunableRow(Workbench& workbench, Tunable tunable, const QString& caption);

    /// Shows the setting. `saved` is the tunable's value without the unsaved edits.
    void display(const Setting& setting, const Value& saved);
    [[nodiscard]] const Tunable& tunable() const { return m_tunable; }
    [[nodiscard]] bool differsFromFile() const { return !sameValue(m_value, m_saved); }
    [[nodiscard]] bool differsFromDefault() const { return !sameValue(m_value, m_tunable.defaultValue); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addEditor(QHBoxLayout* line, QVBoxLayout* column);
    void showValue();
    void showSafeRange();
    void submit(const Value& value, int gesture = 0);

    Workbench& m_workbench;
    Tunable m_tunable;
    Value m_value;
    Value m_saved;
    std::optional<Setting::Layer> m_layer; ///< Unset until the first call of `display`.
    QString m_home;                        ///< Says which file an edit goes to.
    int m_gesture = 0;
    QLabel* m_note;
    QLabel* m_error;
    QToolButton* m_reset;
    QLineEdit* m_field = nullptr;
    ValueSlider* m_slider = nullptr;
    QLabel* m_safety = nullptr; ///< Describes the safe range. Created when a range is first found.
    QCheckBox* m_switch = nullptr;
    QComboBox* m_choice = nullptr;
};

} // namespace shakedown
