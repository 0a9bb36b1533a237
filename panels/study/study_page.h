#pragma once

#include "panels/common/lazy_panel.h"
#include "workbench/workbench.h"

class QComboBox;
class QHBoxLayout;
class QLabel;
class QProgressBar;
class QPushButton;
class QSpinBox;
class QVBoxLayout;

namespace shakedown {

/// What the pages for sweeping, ranking and fitting share: a form, then seeds, a button to start or cancel, and a
/// status.
class StudyPage : public LazyPanel {
    Q_OBJECT

public:
    /// Starts it from the form.
    virtual void start() = 0;

protected:
    StudyPage(Workbench& workbench, Studies::Kind kind, QString verb);

    /// The scene's named ones, above the form, and a button that names the form. `load` is given the chosen name.
    void offerNames(const std::function<void(const std::string&)>& load,
                    const std::function<Change(const std::string&)>& name);
    void listNames(const Texts& names);
    /// Empty for the user's own.
    void showName(const std::string& name);

    /// It takes whatever height is left, and the page scrolls only if that is too little.
    void addResults(QWidget* results);
    /// `total` of 0 shows only that it is busy. A problem, or staleness, is said in place of `text` or after it.
    void showStatus(const std::string& text, std::size_t done, std::size_t total, const Studies::Origin& origin);
    /// Of the present run, the scene's own first.
    [[nodiscard]] Texts metricNames() const;

    [[nodiscard]] Workbench& workbench() const { return m_workbench; }
    [[nodiscard]] Studies& studies() const { return m_workbench.studies(); }
    [[nodiscard]] QVBoxLayout* form() const { return m_form; }
    [[nodiscard]] QHBoxLayout* options() const { return m_options; }
    [[nodiscard]] QSpinBox* seeds() const { return m_seeds; }

private:
    Workbench& m_workbench;
    Studies::Kind m_kind;
    QString m_verb;
    QVBoxLayout* m_column;
    QVBoxLayout* m_form;
    QHBoxLayout* m_options;
    QComboBox* m_names = nullptr;
    QSpinBox* m_seeds;
    QPushButton* m_start;
    QProgressBar* m_bar;
    QLabel* m_status;
};

/// Keeps what is chosen, if it is still among them; otherwise takes the first.
void offerChoices(QComboBox& box, const Texts& choices);
/// One whose longest choice does not widen the panel.
QComboBox* narrowBox(const char* name);

} // namespace shakedown
