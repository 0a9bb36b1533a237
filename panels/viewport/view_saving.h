#pragma once

#include "panels/viewport/render_thread.h"
#include "workbench/workbench.h"

#include <QWidget>

namespace shakedown {

// Both ask for a file, and write it in the background with `renderer`, which must outlive that job.

/// Saves `view` as a PNG at twice its size.
void saveViewPicture(QWidget& view, Workbench& workbench, RenderThread& renderer, ViewRequest request);

/// Saves an animated WebP, at the timeline's speed: of the loop, or else between the two cursors, or else of the five
/// seconds from the cursor.
void saveViewClip(QWidget& view, Workbench& workbench, RenderThread& renderer, ViewRequest request);

} // namespace shakedown
