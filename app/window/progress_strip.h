#pragma once

#include "workbench/workbench.h"

#include <QFrame>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace shakedown {

/// Shows how far a file has been read or written, with a button to cancel, and offers the rest of a log whose loading
/// was cancelled. Work that is over in a moment does not show.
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
