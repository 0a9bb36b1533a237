#pragma once

#include "workbench/workbench.h"

#include <QWidget>

namespace shakedown {

/// Lets the user write step number `index` of the scene's probe, counted from 0. Past the end, it is a new step that
/// starts at `time`.
void editProbeStep(QWidget* parent, Workbench& workbench, std::size_t index, double time = 0);

} // namespace shakedown
