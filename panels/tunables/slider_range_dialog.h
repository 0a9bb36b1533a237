#pragma once

#include "workbench/workbench.h"

#include <QWidget>

namespace shakedown {

/// Asks for the two ends of the tunable's slider, and keeps them in the scene.
void askForSliderRange(QWidget* parent, Workbench& workbench, const Tunable& tunable);

} // namespace shakedown
