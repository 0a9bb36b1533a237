#pragma once

#include "core/base/job.h"
#include "runner/protocol/server.h"
#include "runner/setup/setup.h"

namespace shakedown::game {

/// The server that a setup asks for. The caller adds whom to tell.
Server::Options serverOptionsOf(const Setup& setup);

/// Opens the scene's page in a headless browser, or else waits for any game to link, and runs the scene's probe on it.
/// A page that throws once it has begun gives the frames so far, with a refusal.
Run runLinked(const Setup& setup, const Job& job, const std::function<void(const Run&)>& everySecond);

} // namespace shakedown::game
