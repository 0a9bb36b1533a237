#pragma once

namespace shakedown {

/// If this program was started as a worker, serves orders until there are no more, and returns true. Every program
/// that runs studies calls this first.
bool serveIfWorker(int argc, char** argv);

} // namespace shakedown
