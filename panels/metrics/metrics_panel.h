#pragma once

#include "workbench/workbench.h"

#include <QTreeWidget>

namespace shakedown {

/// Shows each metric of the current run, beside its value in the pinned or first compared run.
class MetricsPanel final : public QTreeWidget {
    Q_OBJECT

public:
    explicit MetricsPanel(Workbench& workbench);

private:
    void follow();

    Workbench& m_workbench;
};

} // namespace shakedown
