#pragma once

#include "core/base/job.h"
#include "runner/sources/browser/page_browsers.h"

// Runs that repeat a finished run of a page, from its `recipe`.
namespace shakedown::game {

/// Replays the run at each display rate, with noise, and with one long frame. Empty if the job is cancelled.
std::vector<Finding> replayAtOtherRates(const PageBrowsers& browsers, Host& host, const Run& run, const Job& job);

/// As `Source::photograph`.
void photographPage(Host& host, const Run& run, const std::vector<std::size_t>& rows, const Job& job,
                    const std::function<void(std::size_t row, std::string jpeg)>& take);

} // namespace shakedown::game
