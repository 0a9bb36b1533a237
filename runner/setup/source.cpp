#include "runner/setup/source.h"
#include "core/run/recorder.h"

namespace shakedown {

std::shared_ptr<const Run> Source::run(const Setup& /*setup*/, const RunOptions& options) const {
    return std::make_shared<const Run>(Recorder(false).snapshot(!options.job.cancelled()));
}

} // namespace shakedown
