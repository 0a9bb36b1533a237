#pragma once

#include "runner/sources/page/page_source.h"

namespace shakedown::game {

/// Opens the scene's page in a headless browser, or else waits for any game to link, and runs the scene's probe on it.
/// If the page throws after it has begun, the run has the frames so far, and its `refusal` is set.
Run runLinked(const PageSource& page, const Setup& setup, const RunOptions& options);

} // namespace shakedown::game
