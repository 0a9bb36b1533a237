#pragma once

#include "workbench/workbench.h"

#include <QToolButton>

namespace shakedown {

/// A button that starts a search for the listed sliders' safe ranges, shows its progress, and cancels it.
class SafeButton final : public QToolButton {
    Q_OBJECT

public:
    SafeButton(Workbench& workbench, std::function<std::vector<Tunable>()> listed);

private:
    void follow();

    Workbench& m_workbench;
};

/// Starts a search for safe ranges over each slider's span. Tunables with no slider are skipped.
void findSafeRanges(Workbench& workbench, const std::vector<Tunable>& tunables, std::size_t seeds);

} // namespace shakedown
