#pragma once

#include "runner/sources/source_kind.h"

namespace shakedown {

/// The kind that `log:` chooses: a log or a recording. It keeps what it has read, so a growing log costs only its new
/// rows.
SourceKind logKind();

} // namespace shakedown
