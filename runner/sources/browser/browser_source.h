#pragma once

#include "runner/sources/browser/page_outline.h"
#include "runner/sources/source_kind.h"

namespace shakedown::game {

/// The scene keys that only a page that we run as it is can have. Giving one of them asks for that.
const Texts& browserKeys();

/// The source that runs the scene's page as it is. Null if the page is to link to us through the client instead.
std::shared_ptr<Source> browserSourceFor(const SourceContext& context);

} // namespace shakedown::game
