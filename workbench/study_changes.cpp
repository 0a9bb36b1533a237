#include "workbench/study_changes.h"

#include "core/base/files.h"
#include "core/yaml/parse.h"
#include "runner/setup/overlays.h"
#include "runner/study/case_runner.h"

namespace shakedown {
namespace {

class Naming {
public:
    explicit Naming(KeyPath path) : m_path(std::move(path)) {}

    void put(const KeyPath& field, Value value) {
        KeyPath path = m_path;
        path.insert(path.end(), field.begin(), field.end());
        m_edits.push_back({std::move(path), std::move(value)});
    }

    void putText(const KeyPath& field, const std::string& text) {
        const auto number = parseNumber(text);
        put(field, text.empty() ? Value() : (number ? Value(*number) : Value(text)));
    }

    Change with(const Setup& setup, const std::vector<Variation>& vary, std::size_t seeds) {
        for (const Variation& variation : vary)
            variation.listed.empty() ? putText({"vary", variation.key}, variation.text)
                                     : put({"vary", variation.key}, variation.listed);
        if (seeds > 1 || vary.empty())
            put({"seeds"}, static_cast<double>(seeds));
        const YamlNode root = parseYaml(setup.sceneText, setup.scene.file);
        if (const YamlNode* old = root.find(m_path))
            removeTheRest(*old, m_path);
        return {QString::fromStdString("name " + m_path.back()), {{setup.scene.file, m_edits}}};
    }

private:
    /// Removes the old keys that no edit sets. Removing the whole entry first would not work, because an edit inside a
    /// map cancels the map's removal.
    void removeTheRest(const YamlNode& old, const KeyPath& path) {
        for (const YamlNode& child : old.children) {
            KeyPath inner = path;
            inner.push_back(child.key);
            const auto isWithin = [&](const Edit& edit) {
                return std::ranges::mismatch(inner, edit.path).in1 == inner.end();
            };
            if (std::ranges::none_of(m_edits, isWithin))
                m_edits.push_back({inner, std::nullopt});
            else if (child.kind == YamlNode::Kind::Map)
                removeTheRest(child, inner);
        }
    }

    KeyPath m_path;
    std::vector<Edit> m_edits;
};

} // namespace

Change adoptionOf(const Setup& setup, const study::Case& chosen, const QString& label) {
    const Setup wanted = study::setupOf(setup, chosen);
    const Setup before = wanted.preset == setup.preset ? setup : withPreset(setup, wanted.preset);
    Change change{label, {}, wanted.preset == setup.preset ? std::nullopt : std::optional(wanted.preset)};
    for (const Setting& setting : wanted.tuning.settings()) {
        if (sameValue(setting.value, before.tuning.at(setting.about.key).value))
            continue;
        auto [file, edit] = editFor(before, setting.about.key, setting.value);
        change.edits[file].push_back(std::move(edit));
    }
    if (chosen.values.empty() && chosen.seed != setup.scene.seed)
        change.edits[setup.scene.file].push_back({{"seed"}, static_cast<double>(chosen.seed)});
    return change;
}

Change changeFor(const Setup& setup, const explore::Offer& offer) {
    Change change{"repair"};
    for (const auto& [key, value] : offer.values()) {
        auto [file, edit] = editFor(setup, key, value);
        change.edits[file].push_back(std::move(edit));
    }
    return change;
}

Change namingOf(const Setup& setup, const SweepSettings& sweep) {
    Naming naming({"sweeps", sweep.name});
    if (!sweep.metric.empty())
        naming.put({"metric"}, sweep.metric);
    if (sweep.sample > 0)
        naming.put({"sample"}, static_cast<double>(sweep.sample));
    return naming.with(setup, sweep.vary, sweep.seeds);
}

Change namingOf(const Setup& setup, const FitSettings& fit) {
    Naming naming({"fits", fit.name});
    for (const FitTarget& target : fit.targets)
        naming.putText({"target", target.metric}, target.text);
    if (!fit.match.empty())
        naming.put({"match"}, fit.match);
    if (!fit.log.empty())
        naming.put({"log"}, relativeFrom(setup.scene.file, fit.log));
    if (fit.tries > 0)
        naming.put({"tries"}, static_cast<double>(fit.tries));
    return naming.with(setup, fit.vary, fit.seeds);
}

} // namespace shakedown
