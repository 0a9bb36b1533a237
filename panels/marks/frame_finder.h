#pragma once

#include "panels/formulas/formula_field.h"

#include <QLabel>

namespace shakedown {

/// Moves the cursor to the frames in which a formula is true.
class FrameFinder final : public QWidget {
    Q_OBJECT

public:
    explicit FrameFinder(Workbench& workbench);

    /// Moves to the start of the next span where the formula is true, or of the previous span with −1. Wraps around.
    void jump(int direction);
    void focusField() {
        m_field->setFocus();
        m_field->selectAll();
    }

private:
    void search();
    void say(const std::string& text, const char* role);

    Workbench& m_workbench;
    FormulaField* m_field;
    QLabel* m_result;
    Numbers m_starts;   ///< Start time of each span, in seconds.
    double m_total = 0; ///< Total length of the spans, in seconds.
    LatestJob m_job;
};

} // namespace shakedown
