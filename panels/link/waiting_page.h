#pragma once

#include "workbench/workbench.h"

#include <QWidget>

namespace shakedown {

/// Stands in the middle of the window until a game has sent a frame, and says how to link one.
class WaitingPage final : public QWidget {
    Q_OBJECT

public:
    explicit WaitingPage(Workbench& workbench);
};

} // namespace shakedown
