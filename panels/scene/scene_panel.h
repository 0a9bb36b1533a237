#pragma once

#include "panels/common/lazy_panel.h"
#include "workbench/workbench.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <list>

namespace shakedown {

/// Edits what the scene runs: its source, its files, the settings of a run, and its probe.
class ScenePanel final : public LazyPanel {
    Q_OBJECT

public:
    explicit ScenePanel(Workbench& workbench);

protected:
    void refresh() override;

private:
    /// A top-level key of the scene, or a key of the shown place.
    struct Field {
        std::string key;
        QString label;
        QString prompt;
        std::string unit;
        QString files; ///< The filter of its file dialog; empty if it names no file.
        std::function<bool(const Setup&)> applies;
        bool isOfPlace = false;
        QLineEdit* text = nullptr;
        QWidget* row = nullptr;
    };

    void addField(Field given);
    void addSourceChoices();
    void chooseSource(const std::string& key, const std::string& simulation, const QString& files);
    void submit(const Field& field, const QString& typed);
    void browseFor(const Field& field);
    void listSteps();

    Workbench& m_workbench;
    QFormLayout* m_form;
    QPushButton* m_source;
    std::list<Field> m_fields;
    QListWidget* m_steps;
    QPushButton* m_addStep;
};

} // namespace shakedown
