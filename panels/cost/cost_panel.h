#pragma once

#include "panels/common/lazy_panel.h"
#include "workbench/workbench.h"

class QTreeWidget;

namespace shakedown {

/// Shows the time that each stage of a step takes, and the source's work counters, beside the first compared run's.
class CostPanel final : public LazyPanel {
    Q_OBJECT

public:
    explicit CostPanel(Workbench& workbench);

protected:
    void refresh() override;

private:
    Workbench& m_workbench;
    QTreeWidget* m_lines;
};

} // namespace shakedown
