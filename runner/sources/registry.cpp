#include "runner/sources/registry.h"
#include "runner/sources/log/log_source.h"
#include "runner/sources/module/module_source.h"
#include "runner/sources/page/page_source.h"
#include "sim/circuit/circuit.h"
#include "sim/ground/ground.h"
#include "sim/hill/hill.h"
#include "sim/hose/hose.h"
#include "sim/slide/slide.h"

namespace shakedown {

namespace {

std::vector<SourceKind>& registeredKinds() {
    static std::vector<SourceKind> kinds{
        builtInKind(builtIns()),
        game::moduleKind(ground::scanTown),
        game::pageKind(),
        logKind(),
    };
    return kinds;
}

} // namespace

const std::vector<BuiltInSource>& builtIns() {
    static const std::vector<BuiltInSource> sources{
        {"hill", hill::makeSimulation(), hill::defaultSceneBody(), true},
        {"hose", hose::makeSimulation(), hose::defaultSceneBody()},
        {"slide", slide::makeSimulation(), slide::defaultSceneBody()},
        {"circuit", circuit::makeSimulation(), circuit::defaultSceneBody()},
        {"ground", ground::makeSimulation(), ground::defaultSceneBody()},
    };
    return sources;
}

const std::vector<SourceKind>& sourceKinds() {
    return registeredKinds();
}

void addSourceKind(SourceKind kind) {
    registeredKinds().push_back(std::move(kind));
}

Texts sourceKeys() {
    Texts keys;
    for (const SourceKind& kind : sourceKinds()) {
        keys.push_back(kind.key);
        std::ranges::copy_if(kind.otherKeys, std::back_inserter(keys),
                             [&](const std::string& key) { return std::ranges::count(keys, key) == 0; });
    }
    return keys;
}

const BuiltInSource* findBuiltIn(std::string_view name) {
    const auto found = std::ranges::find(builtIns(), name, &BuiltInSource::name);
    return found == builtIns().end() ? nullptr : &*found;
}

} // namespace shakedown
