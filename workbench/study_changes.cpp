#include "workbench/study_changes.h"

#include "core/base/files.h"
#include "runner/overlays.h"
#include "runner/study/trials.h"

namespace shakedown {
namespace {

class Naming {
public:
    Naming(const std::string& section, const std::string& name, bool replaces) : m_path{section, name} {
        if (replaces)
            m_edits.push_back({m_path, std::nullopt});
    }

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
        return {QString::fromStdString("name " + m_path.back()), {{setup.scene.file, m_edits}}};
    }

private:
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

Change namingOf(const Setup& setup, const SweepSettings& sweep) {
    Naming naming("sweeps", sweep.name, std::ranges::count(setup.scene.sweeps, sweep.name, &SweepSettings::name) > 0);
    if (!sweep.metric.empty())
        naming.put({"metric"}, sweep.metric);
    if (sweep.sample > 0)
        naming.put({"sample"}, static_cast<double>(sweep.sample));
    return naming.with(setup, sweep.vary, sweep.seeds);
}

Change namingOf(const Setup& setup, const FitSettings& fit) {
    Naming naming("fits", fit.name, std::ranges::count(setup.scene.fits, fit.name, &FitSettings::name) > 0);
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
