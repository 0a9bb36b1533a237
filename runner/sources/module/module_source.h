#pragma once

#include "analysis/places/scans.h"
#include "runner/sources/source_kind.h"

namespace shakedown::game {

/// The kind that `game:` chooses: the user's module under Node, or their own command. The game's processes are kept
/// until one of its files changes. `scanTown` generates the towns that a scene's places may name.
SourceKind moduleKind(places::TownScanner scanTown);

} // namespace shakedown::game
