#pragma once

#include "workbench/workbench.h"

#include <QToolButton>

namespace shakedown {

/// Finds the safe ranges of some sliders, shows how far that has got, and cancels it.
class SafeButton final : public QToolButton {
    Q_OBJECT

public:
    SafeButton(Workbench& workbench, std::function<std::vector<Tunable>()> listed);

private:
    void follow();

    Workbench& m_workbench;
};

/// Over each slider as it is drawn. Tunables that have none are passed over.
void findSafeRanges(Workbench& workbench, const std::vector<Tunable>& tunables, std::size_t seeds);

} // namespace shakedown
