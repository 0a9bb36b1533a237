#pragma once

#include "workbench/workbench.h"

#include <QWidget>

namespace shakedown {

/// Fills the middle of the window until a game has sent a frame, and explains how to link a game.
class WaitingPage final : public QWidget {
    Q_OBJECT

public:
    explicit WaitingPage(Workbench& workbench);
};

} // namespace shakedown
