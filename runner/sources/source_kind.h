#pragma once

#include "core/tuning/field_reader.h"
#include "runner/setup/setup.h"
#include <any>

namespace shakedown {

/// What a source is made from.
struct SourceContext {
    const Setup& setup; ///< Has only its scene and its overrides so far.
    const FieldReader& fields;
    const Source* replaced; ///< While listening, the source that the scene names. Otherwise null.
    std::any& kept;

    /// The scene's entry for one of the kind's keys, or null.
    [[nodiscard]] const YamlNode* entry(const std::string& key) const { return setup.scene.sourceKeys.child(key); }

    /// An object that this kind of source keeps from one load of the scene to the next, for whatever is slow to make.
    template <class Cache>
    [[nodiscard]] std::shared_ptr<Cache> cache() const {
        if (kept.type() != typeid(std::shared_ptr<Cache>))
            kept = std::make_shared<Cache>();
        return std::any_cast<std::shared_ptr<Cache>>(kept);
    }
};

/// A kind of source, and the scene keys that it owns.
struct SourceKind {
    std::string key; ///< The key that chooses it, such as `log`.
    Texts otherKeys;
    /// Reads the kind's keys, and does nothing else. It is also called just to check keys that are not in use.
    std::function<std::shared_ptr<Source>(const SourceContext&)> make;
    /// Whether the value under `key` suggests a scene, and not a tuning file. If null, any value does.
    bool (*isPlausible)(const YamlNode& entry) = nullptr;
    std::string instead; ///< What to do if a scene names it beside another source, as in "put the log under …".
};

/// Whether the entry's value is text with one of `marks` in it.
bool looksLikePath(const YamlNode& entry, const char* marks = "./");

} // namespace shakedown
