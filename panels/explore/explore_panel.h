#pragma once

#include "workbench/workbench.h"

#include <QTabWidget>

namespace shakedown {

/// Has a page for exploring and one for repairing, and turns to whichever has been started.
class ExplorePanel final : public QTabWidget {
    Q_OBJECT

public:
    explicit ExplorePanel(Workbench& workbench);
};

} // namespace shakedown
