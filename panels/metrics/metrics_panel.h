#pragma once

#include "workbench/workbench.h"

#include <QTreeWidget>

namespace shakedown {

/// Each metric now, and beside it the pinned run's.
class MetricsPanel final : public QTreeWidget {
    Q_OBJECT

public:
    explicit MetricsPanel(Workbench& workbench);

private:
    void follow();

    Workbench& m_workbench;
};

} // namespace shakedown
