#include "runner/load/source_choice.h"
#include "core/base/text.h"
#include "runner/sources/registry.h"

namespace shakedown {

namespace {

std::string keyText(const SourceKind& kind) {
    return "`" + kind.key + ":`";
}

std::string allKeysText() {
    Texts keys;
    std::ranges::transform(sourceKinds(), std::back_inserter(keys), keyText);
    return joined(keys, ", ");
}

/// The kind whose key the scene has, or null if it has none.
const SourceKind* namedKindOf(const Scene& scene) {
    const SourceKind* named = nullptr;
    for (const SourceKind& kind : sourceKinds()) {
        const YamlNode* entry = scene.sourceKeys.child(kind.key);
        if (entry && named)
            throw InputError({scene.file, entry->line},
                             "a scene has one source; keep " + (kind.instead.empty() || !named->instead.empty()
                                                                    ? "one of " + allKeysText()
                                                                    : keyText(*named) + ", and " + kind.instead));
        named = entry ? &kind : named;
    }
    return named;
}

void requireSomethingToDo(const Scene& scene, const Source::Traits& source) {
    const bool simulates = (source.hasFrames && !source.isStored) || scene.mesh || scene.hasCaptures();
    if (!simulates && !scene.probe.empty())
        throw InputError(scene.probe.front().location,
                         "a probe scripts a simulation, and this scene runs none; remove `probe`");
    if (!simulates && !source.hasFrames && scene.tuning.empty())
        throw InputError({scene.file, 1},
                         "the scene names nothing to run or tune; add " + allKeysText() + " or `tuning:`");
}

} // namespace

std::shared_ptr<Source> chooseSource(Setup& setup, SourceCaches& caches) {
    const Scene& scene = setup.scene;
    const FieldReader fields(setup.sceneText, scene.file);
    const auto make = [&](const SourceKind& kind, const Source* replaced) {
        return kind.make({setup, fields, replaced, caches[kind.key]});
    };
    const SourceKind* named = namedKindOf(scene);
    std::shared_ptr<Source> source = make(named ? *named : sourceKinds().front(), nullptr);
    for (const SourceKind& kind : sourceKinds()) // A mistake in a key is reported even while that key is not in use.
        if (&kind != named &&
            std::ranges::any_of(kind.otherKeys, [&](const std::string& key) { return scene.sourceKeys.child(key); }))
            make(kind, nullptr);
    requireSomethingToDo(scene, source->traits());

    setup.sceneSource = source;
    if (setup.overrides.link.listens && !source->traits().isLive)
        source = make(*std::ranges::find(sourceKinds(), "page", &SourceKind::key), named ? source.get() : nullptr);
    setup.source = source;
    return source;
}

Setup readSetup(const std::string& sceneText, const std::string& file) {
    Setup setup{.opening = Opening{.file = file, .sceneFile = file},
                .scene = readScene(sceneText, file, sourceKeys()),
                .sceneText = sceneText};
    SourceCaches caches;
    chooseSource(setup, caches);
    return setup;
}

} // namespace shakedown
