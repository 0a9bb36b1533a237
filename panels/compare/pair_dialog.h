#pragma once

#include "workbench/workbench.h"

#include <QWidget>

namespace shakedown {

/// Asks which channel of the compared runs goes with one of this run's, and keeps that in the scene.
void askForPair(QWidget* parent, Workbench& workbench);

} // namespace shakedown
