#include "sim/circuit/circuit.h"
#include "core/mesh/glb_writer.h"
#include "core/mesh/mesh_reader.h"
#include "sim/car/car.h"
#include "sim/circuit/model.h"

namespace shakedown::circuit {

namespace {

class CircuitSimulation final : public track::TrackSimulation {
public:
    CircuitSimulation() : TrackSimulation(std::make_shared<track::Stages>()) {}

    [[nodiscard]] std::vector<Tunable> tunables() const override {
        std::vector<Tunable> all = TrackSimulation::tunables();
        Binder binder;
        car::bindShortcuts(binder);
        std::ranges::copy(binder.tunables(), std::back_inserter(all));
        return all;
    }

private:
    /// A mesh, and which of its parts are solid.
    using TerrainKey = std::pair<std::shared_ptr<const TriangleMesh>, std::vector<bool>>;

    static TerrainKey terrainKeyOf(const containment::Collision& collision) {
        TerrainKey key{collision.sharedMesh(), {}};
        for (const Role role : collision.roles())
            key.second.push_back(role != Role::Ignored);
        return key;
    }

    /// The built-in circuit is encoded as GLB and read back, so that it is treated exactly like a user's mesh.
    [[nodiscard]] TrackInput trackOf(const RunRequest& request) const override {
        TrackInput track = request.track;
        if (track.mesh)
            return track;
        static const auto mesh = placeMesh(
            readMesh(glbOf(*placeMesh(modelOf(Layout()), UpAxis::Y, 1)), "the generated circuit"), UpAxis::Y, 1);
        static const glm::dvec3 grid = Layout().startingGrid();
        track.mesh = mesh;
        track.start = track.start.value_or(grid);
        return track;
    }

    void bindCar(Binder& binder) const override { car::bindParameters(binder); }

    [[nodiscard]] std::shared_ptr<const driving::CarModel> carOn(const containment::Collision& collision,
                                                                 const RunRequest& request) const override {
        Binder binder(request.tuning);
        car::Parameters parameters = car::bindParameters(binder);
        parameters.shortcuts = car::bindShortcuts(binder);
        const TerrainKey key = terrainKeyOf(collision);
        return car::modelOf(parameters, m_terrains.get(key, [&] { return car::terrainOf(*key.first, key.second); }),
                            request.rate);
    }

    [[nodiscard]] bool isCarSlowOn(const containment::Collision& collision) const override {
        return !m_terrains.find(terrainKeyOf(collision));
    }

    mutable LruCache<TerrainKey, car::Terrain> m_terrains;
};

} // namespace

std::shared_ptr<const track::TrackSimulation> makeSimulation() {
    return std::make_shared<CircuitSimulation>();
}

std::string_view defaultSceneBody() {
    return R"(seconds: 120
plots:
  - [speed]
  - [height]
  - [pitch, roll]
checks:
  no_leaks: {formula: leaks == 0, why: A car can leave the track., remedy: "Close each leak, or seal the track."}
  no_traps: {formula: traps == 0, why: A car can get stuck., remedy: "Give each trap a way out, or seal the track."}
  net_never_fires: {formula: net_firings == 0, why: The safety net had to put the car back.}
)";
}

} // namespace shakedown::circuit
