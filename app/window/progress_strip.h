#pragma once

#include "workbench/workbench.h"

#include <QFrame>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace shakedown {

/// Shows the progress of reading or writing a file, with a button to cancel. Offers to read the rest of a cancelled
/// log. Hidden for very short work.
class ProgressStrip final : public QFrame {
    Q_OBJECT

public:
    explicit ProgressStrip(Workbench& workbench);

private:
    [[nodiscard]] LatestJob* jobInProgress() const;
    void follow();
    void showAuditing();

    Workbench& m_workbench;
    QLabel* m_label;
    QProgressBar* m_bar;
    QPushButton* m_button;
    QElapsedTimer m_sinceStart;
};

} // namespace shakedown
