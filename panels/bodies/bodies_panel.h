#pragma once

#include "panels/common/lazy_panel.h"
#include "workbench/workbench.h"

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace shakedown {

/// Lists the bodies of the run's world at the cursor, and shows the chosen one's mass, shape and contacts.
class BodiesPanel final : public LazyPanel {
    Q_OBJECT

public:
    explicit BodiesPanel(Workbench& workbench);

protected:
    void refresh() override;

private:
    void plotChosen();

    Workbench& m_workbench;
    QLineEdit* m_search;
    QTreeWidget* m_list;
    QWidget* m_details;
    QLabel* m_title;
    QTreeWidget* m_facts;
};

} // namespace shakedown
