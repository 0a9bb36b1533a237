#include "runner/sources/registry.h"

#include "sim/circuit/circuit.h"
#include "sim/ground/ground.h"
#include "sim/hill/hill.h"
#include "sim/hose/hose.h"
#include "sim/slide/slide.h"

namespace shakedown {
namespace {

Simulation entry(std::string name, const std::shared_ptr<const Source>& source, std::string_view sceneBody,
                 bool takesRoad, bool takesMesh = false, bool takesCapture = false) {
    return {std::move(name), source, source->tunables(), sceneBody, takesRoad, takesMesh, takesCapture};
}

} // namespace

const std::vector<Simulation>& builtInSimulations() {
    static const std::vector<Simulation> simulations{
        entry("hill", hill::makeSource(), hill::defaultSceneBody(), true),
        entry("hose", hose::makeSource(), hose::defaultSceneBody(), false),
        entry("slide", slide::makeSource(), slide::defaultSceneBody(), false),
        entry("circuit", circuit::makeSource(), circuit::defaultSceneBody(), false, true),
        entry("ground", ground::makeSource(), ground::defaultSceneBody(), false, false, true),
    };
    return simulations;
}

const Simulation* findSimulation(std::string_view name) {
    const auto found = std::ranges::find(builtInSimulations(), name, &Simulation::name);
    return found == builtInSimulations().end() ? nullptr : &*found;
}

} // namespace shakedown
