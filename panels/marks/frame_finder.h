#pragma once

#include "panels/formulas/formula_field.h"

#include <QLabel>

namespace shakedown {

/// Takes the cursor to the frames in which a formula holds.
class FrameFinder final : public QWidget {
    Q_OBJECT

public:
    explicit FrameFinder(Workbench& workbench);

    /// To the first frame of the next span in which it holds or, with −1, of the one before. It wraps round.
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
    Numbers m_starts;   ///< Of each span.
    double m_total = 0; ///< s
    LatestJob m_job;
};

} // namespace shakedown
