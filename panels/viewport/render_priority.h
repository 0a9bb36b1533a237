#pragma once

namespace shakedown {

/// Lets the window and the simulation run ahead of the calling thread and of Mesa's software rasteriser, which would
/// otherwise take every core during a drag. It does nothing except on Linux.
void yieldRenderingToTheWindow();

} // namespace shakedown
