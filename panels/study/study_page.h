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

/// Base of the pages that start a study: a form, the number of seeds, a button to start or cancel, and a status.
class StudyPage : public LazyPanel {
    Q_OBJECT

public:
    /// Starts the study with the form's settings.
    virtual void start() = 0;

protected:
    StudyPage(Workbench& workbench, Studies::Kind kind, QString verb);

    /// Adds a list of the scene's named studies above the form, and a button that saves the form under a name. `load`
    /// is called with the chosen name.
    void offerNames(const std::function<void(const std::string&)>& load,
                    const std::function<Change(const std::string&)>& name);
    void listNames(const Texts& names);
    /// Selects a named study in the list. An empty name selects the user's own settings.
    void showName(const std::string& name);

    /// Adds the results widget, which takes the remaining height. The page scrolls only if that is too little.
    void addResults(QWidget* results);
    /// A `total` of 0 shows a busy bar with no progress. A problem replaces `text`, and a stale result adds a note.
    void showStatus(const std::string& text, std::size_t done, std::size_t total, const Studies::Origin& origin);
    /// The names of the current run's metrics, with those that the scene defines first.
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

/// Puts the page in a scroll area, so that a long form does not push the window past the screen.
QWidget* scrolling(StudyPage* page);
/// Fills the box with `choices`. Keeps its selection if that is still offered, and otherwise selects the first.
void offerChoices(QComboBox& box, const Texts& choices);
/// A combo box whose longest choice does not widen the panel.
QComboBox* narrowBox(const char* name);

} // namespace shakedown
