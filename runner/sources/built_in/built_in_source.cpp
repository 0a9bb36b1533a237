#include "runner/sources/built_in/built_in_source.h"
#include "analysis/places/place_simulation.h"
#include "analysis/track/track_simulation.h"
#include "core/base/spelling.h"

namespace shakedown {

BuiltInSource::BuiltInSource(std::string name, const std::shared_ptr<const Simulation>& simulation,
                             std::string_view sceneBody, bool takesRoad)
    : SimulatedSource(std::move(name), simulation), m_sceneBody(sceneBody),
      m_tunables(std::make_shared<const std::vector<Tunable>>(simulation->tunables())) {
    m_traits.takesRoad = takesRoad;
}

// The built-in car of these two uses Bullet, which only one thread at a time may enter.
BuiltInSource::BuiltInSource(std::string name, const std::shared_ptr<const track::TrackSimulation>& simulation,
                             std::string_view sceneBody)
    : BuiltInSource(std::move(name), simulation, sceneBody, false) {
    setTrackSimulation(simulation);
    m_traits.needsProcesses = true;
}

BuiltInSource::BuiltInSource(std::string name, const std::shared_ptr<const places::PlaceSimulation>& simulation,
                             std::string_view sceneBody)
    : BuiltInSource(std::move(name), simulation, sceneBody, false) {
    setPlaceSimulation(simulation);
    m_traits.needsProcesses = true;
}

bool BuiltInSource::reads(const std::string& key) const {
    return std::ranges::find(*m_tunables, key, &Tunable::key) != m_tunables->end();
}

SourceKind builtInKind(const std::vector<BuiltInSource>& sources) {
    const auto make = [&sources](const SourceContext& context) -> std::shared_ptr<Source> {
        const Scene& scene = context.setup.scene;
        const YamlNode* entry = context.entry("simulation");
        const std::string name = entry ? context.fields.text(*entry) : "";
        const auto found = std::ranges::find_if(sources, [&](const BuiltInSource& source) {
            if (entry)
                return source.name() == name;
            return scene.mesh ? source.traits().takesMesh : scene.hasCaptures() && source.traits().takesCapture;
        });
        if (found != sources.end())
            return std::make_shared<BuiltInSource>(*found);
        if (entry)
            refuseUnknownName(context.fields.locationOf(*entry), "simulation", name, sources, &BuiltInSource::name);
        return std::make_shared<Source>();
    };
    return {.key = "simulation", .make = make, .isPlausible = [](const YamlNode& entry) {
                return entry.kind == YamlNode::Kind::Scalar && std::holds_alternative<std::string>(*entry.value());
            }};
}

} // namespace shakedown
