#include "sim/circuit/circuit.h"

#include "analysis/containment/containment.h"
#include "core/mesh/glb_writer.h"
#include "core/mesh/mesh_reader.h"
#include "sim/circuit/model.h"

namespace shakedown::circuit {
namespace {

containment::Rules rulesIn(const Tuning& tuning) {
    Binder binder(tuning);
    return containment::bindRules(binder);
}

/// Our own circuit is written as a file and read back, so that it has no privilege over a user's.
TrackInput trackOf(const RunRequest& request) {
    TrackInput track = request.track;
    if (track.mesh)
        return track;
    static const auto mesh =
        placeMesh(readMesh(glbOf(*placeMesh(modelOf(Layout()), UpAxis::Y, 1)), "the generated circuit"), UpAxis::Y, 1);
    static const glm::dvec3 grid = Layout().startingGrid();
    track.mesh = mesh;
    track.start = track.start.value_or(grid);
    return track;
}

class CircuitSource final : public Source {
public:
    [[nodiscard]] std::vector<Tunable> tunables() const override {
        Binder binder;
        containment::bindRules(binder);
        return binder.tunables();
    }

    [[nodiscard]] bool hasFrames() const override { return false; }

    void validate(const RunRequest& request) const override {
        if (const containment::ReachRules rules = rulesIn(request.tuning).reach; rules.clearTo <= rules.clearFrom)
            throw InputError(request.tuning.laterOf("reach.clear_from", "reach.clear_to"),
                             "'reach.clear_to' must be above 'reach.clear_from'");
        rolesOf(trackOf(request).mesh->parts, request.track.roles);
    }

    void run(const RunRequest& request, Sink& sink, const std::stop_token& stop) const override {
        containment::auditInto(trackOf(request), rulesIn(request.tuning), sink, stop);
    }
};

} // namespace

std::shared_ptr<const Source> makeSource() {
    return std::make_shared<CircuitSource>();
}

std::string_view defaultSceneBody() {
    return R"(checks:
  no_leaks: {formula: leaks == 0, why: A car can leave the track., remedy: "Close each leak, or seal the track."}
  no_traps: {formula: traps == 0, why: A car can get stuck., remedy: "Give each trap a way out, or seal the track."}
)";
}

} // namespace shakedown::circuit
