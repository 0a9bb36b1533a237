#pragma once

#include "core/log/log_options.h"
#include "panels/frames/frames_panel.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QPlainTextEdit>

namespace shakedown {

struct LogPreview;

/// Shows the start of a log as it is written and as it is read, and lets the user overrule each guess.
class LogOptionsDialog final : public QDialog {
    Q_OBJECT

public:
    LogOptionsDialog(std::string file, LogOptions chosen, QWidget* parent);

    [[nodiscard]] const LogOptions& chosen() const { return m_chosen; }

private:
    QWidget* fieldFor(const Tunable& about);
    void choose(const Tunable& about, const QString& text);
    void preview();
    void showChoices(const LogPreview& preview);
    void showLines(const LogPreview& preview);

    std::string m_file;
    LogOptions m_chosen;
    std::map<std::string, QWidget*> m_fields;
    QPlainTextEdit* m_lines;
    FramesModel* m_model;
    QPlainTextEdit* m_notices;
    QLabel* m_problem;
};

} // namespace shakedown
