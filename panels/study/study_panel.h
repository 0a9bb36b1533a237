#pragma once

#include "workbench/workbench.h"

#include <QTabWidget>

namespace shakedown {

/// Sweeping, ranking and fitting, a page for each.
class StudyPanel final : public QTabWidget {
    Q_OBJECT

public:
    explicit StudyPanel(Workbench& workbench);

    void turnTo(Studies::Kind kind) { setCurrentIndex(static_cast<int>(kind)); }
};

} // namespace shakedown
