#pragma once

#include "runner/setup/setup.h"
#include <any>

namespace shakedown {

/// What each kind of source keeps between loads, by the kind's key.
using SourceCaches = std::map<std::string, std::any>;

/// Makes the sources of a setup that has only its scene and its overrides, and returns the one that will run. Refuses a
/// scene that names two sources, or nothing to run or tune.
std::shared_ptr<Source> chooseSource(Setup& setup, SourceCaches& caches);

/// A setup with only its scene and its unstarted source. No other file is read, and no code is run.
Setup readSetup(const std::string& sceneText, const std::string& file);

} // namespace shakedown
