#pragma once

#include "runner/sources/simulated_source.h"
#include "runner/sources/source_kind.h"

namespace shakedown {

/// A simulation that comes with Shakedown.
class BuiltInSource final : public SimulatedSource {
public:
    /// `sceneBody` is YAML that is added to the scene generated for a file that is opened on its own.
    BuiltInSource(std::string name, const std::shared_ptr<const Simulation>& simulation, std::string_view sceneBody,
                  bool takesRoad = false);
    BuiltInSource(std::string name, const std::shared_ptr<const track::TrackSimulation>& simulation,
                  std::string_view sceneBody);
    BuiltInSource(std::string name, const std::shared_ptr<const places::PlaceSimulation>& simulation,
                  std::string_view sceneBody);

    [[nodiscard]] const std::string& name() const { return m_traits.name; }
    [[nodiscard]] std::string_view sceneBody() const { return m_sceneBody; }
    [[nodiscard]] const std::vector<Tunable>& ownTunables() const { return *m_tunables; }

    [[nodiscard]] std::vector<Tunable> tunables(const Setup& /*setup*/) const override { return *m_tunables; }
    [[nodiscard]] bool reads(const std::string& key) const override;

private:
    std::string_view m_sceneBody;
    std::shared_ptr<const std::vector<Tunable>> m_tunables;
};

/// The kind that `simulation:` chooses among `sources`. It is also the kind of a scene that names no source: a mesh or
/// a capture then picks the simulation that takes it.
SourceKind builtInKind(const std::vector<BuiltInSource>& sources);

} // namespace shakedown
