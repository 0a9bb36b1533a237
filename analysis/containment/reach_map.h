#pragma once

#include "analysis/containment/seal.h"
#include "core/run/map.h"

namespace shakedown::containment {

/// The classes of a reach map's first layer. The first two are the allowed region.
enum class Zone : std::uint8_t { Road, Allowed, Trap, PastALeak, Annex };

constexpr auto drawnMapName = "As drawn";
constexpr auto sealedMapName = "Sealed";

/// A map that shows only the mesh, with no audit results.
Map bareMapOf(const std::shared_ptr<const TriangleMesh>& mesh, const std::vector<Role>& roles);
/// A map of the audit's zones and outlines. The caller sets its name and marks.
Map reachMapOf(const Audit& audit, const std::vector<Outline>& outlines);
void addPanels(const std::vector<Panel>& panels, Map& map);

/// The safety net's rules and the ground that they need, as JSON. docs/guides/containment.md gives the format.
std::string netOf(const Map& map, const NetRules& rules);

} // namespace shakedown::containment
