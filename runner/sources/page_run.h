#pragma once

#include "core/base/job.h"
#include "runner/protocol/server.h"
#include "runner/setup/setup.h"

namespace shakedown::game {

/// The server options that a setup asks for. The caller adds the callbacks.
Server::Options serverOptionsOf(const Setup& setup);

/// Opens the scene's page in a headless browser, or else waits for any game to link, and runs the scene's probe on it.
/// If the page throws after it has begun, the run has the frames so far, and its `refusal` is set.
Run runLinked(const Setup& setup, const Job& job, const std::function<void(const Run&)>& everySecond);

} // namespace shakedown::game
