#include "runner/protocol/manifest.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/tuning/infer.h"
#include "core/tuning/tuning_file.h"
#include "runner/protocol/message.h"

#include <set>

namespace shakedown::game {
namespace {

Tunable tunableIn(const Message& entry) {
    const std::string key = nameIn(entry, "key");
    if (!fieldOf(entry, "value"))
        throw BadMessage("the tunable " + inQuotes(key) + " has no value, or one that is not finite");
    Declaration declaration{.key = key,
                            .limits = {numberIn(entry, "min", -unbounded), numberIn(entry, "max", unbounded)},
                            .unit = onOneLine(textIn(entry, "unit", "")),
                            .meaning = textIn(entry, "meaning", ""),
                            .choices = textsIn(entry, "choices")};
    if (numberIn(entry, "integer", 0) != 0)
        declaration.type = Tunable::Type::Integer;
    if (const double step = numberIn(entry, "step", 0); step > 0)
        declaration.step = step;
    const Tunable inferred = inferTunable(key, valueOf(entry["value"]));
    Tunable tunable = declaredOver(inferred, declaration);
    if (!(tunable.limits.width() > 0) || (tunable.step > 0 && !std::isfinite(tunable.slider.width())))
        throw BadMessage("the `min` of " + inQuotes(key) + " must be less than its `max`");
    if (const auto objection = objectionTo(tunable, tunable.defaultValue))
        throw BadMessage("the tunable " + *objection);
    if (!declaration.step && tunable.type == Tunable::Type::Number) // JSON drops a literal's trailing zeros.
        tunable.step = std::min(tunable.step, niceCeiling(std::max(tunable.slider.width(), 1e-300) / 500));
    tunable.inferred = tunable.limits == Range() && tunable.choices.empty() && !declaration.step && !declaration.type;
    return tunable;
}

InputInfo inputIn(const Message& entry) {
    InputInfo input{.name = nameIn(entry, "name"),
                    .raisingKeys = textsIn(entry, "keys"),
                    .loweringKeys = textsIn(entry, "lowering_keys"),
                    .least = numberIn(entry, "min", 0),
                    .most = numberIn(entry, "max", 1),
                    .meaning = textIn(entry, "meaning", "")};
    if (!(input.least < input.most))
        throw BadMessage("the `min` of the input " + inQuotes(input.name) + " must be less than its `max`");
    return input;
}

/// Calls `visit(object, name)` for each key of the object in the field `key`.
template <class Visit>
void forNamesIn(const Message& message, const char* key, Visit visit) {
    const Message* object = fieldOf(message, key);
    if (!object)
        return;
    if (!object->is_object() || object->size() > limits::gameNames)
        throw BadMessage(inQuotes(key) + " must be an object of at most " + counted(limits::gameNames, "name"));
    for (const auto& entry : object->items())
        visit(*object, entry.key());
}

} // namespace

Manifest manifestIn(const Message& message) {
    Manifest manifest{.actions = textsIn(message, "actions"), .abilities = textsIn(message, "offers")};
    manifest.mayBeEmpty = textsIn(message, "may_be_empty");
    std::set<std::string> keys;
    for (const Message& entry : listIn(message, "tunables", limits::gameNames))
        if (!keys.insert(manifest.tunables.emplace_back(tunableIn(entry)).key).second)
            throw BadMessage("the tunable " + inQuotes(manifest.tunables.back().key) + " is declared twice");
    for (const std::string& key : keys)
        if (const auto inner = keys.lower_bound(key + "."); inner != keys.end() && inner->starts_with(key + "."))
            throw BadMessage(inQuotes(key) + " is declared both as a tunable and as a group");
    for (const Message& entry : listIn(message, "inputs", limits::gameTables))
        manifest.inputs.push_back(inputIn(entry));
    forNamesIn(message, "units", [&](const Message& units, const std::string& name) {
        manifest.units[name] = onOneLine(textIn(units, name.c_str()));
    });
    forNamesIn(message, "events", [&](const Message& events, const std::string& name) {
        manifest.events[nameOf(name)] = textsIn(events, name.c_str());
    });
    forNamesIn(message, "car",
               [&](const Message& car, const std::string& name) { manifest.car[name] = numberIn(car, name.c_str()); });
    return manifest;
}

} // namespace shakedown::game
