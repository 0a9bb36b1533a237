#pragma once

#include "panels/common/lazy_panel.h"
#include "workbench/workbench.h"

class QTreeWidget;

namespace shakedown {

/// The time of a step by stage, and the source's work counters, beside those of the first compared run.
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
