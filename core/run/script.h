#pragma once

#include "core/run/inputs.h"
#include "core/tuning/tuning.h"

#include <map>
#include <memory>
#include <utility>

namespace shakedown {

/// A scene's probe with every formula evaluated and every time given in frames. This is all that a source sees of it.
struct Script {
    /// A value for the frames from `first` up to but not including `end`.
    struct Given {
        std::size_t index = 0; ///< Index into the source's inputs, variables or actions.
        double value = 0;      ///< For a choice, the number of the option.
        std::size_t first = 0;
        std::size_t end = 0;
    };

    std::vector<Given> inputs; ///< In `inputs` and `variables`, a later entry overrides an earlier one.
    std::vector<Given> variables;
    std::vector<Given> actions;            ///< Each action happens once, in its first frame.
    std::map<std::size_t, Tuning> tunings; ///< Each tuning applies from its frame on.

    /// Calls `force(index, value)` for each variable that is forced before `frame` is sampled.
    template <class Force>
    void forVariablesAt(std::size_t frame, Force force) const {
        for (const Given& given : variables)
            if (frame >= given.first && frame < given.end)
                force(given.index, given.value);
    }
};

/// Feeds a script's inputs to a source. An input that the script does not set is `missing`, so the source chooses it.
class ScriptedInputs final : public InputFeed {
public:
    explicit ScriptedInputs(const Script& script) : m_script(script) {}
    Driving read(std::size_t frame, std::span<double> values) override;

private:
    const Script& m_script;
};

/// A source's constant model, made once for each tuning of a script.
template <class Model>
class ScriptedModels {
public:
    /// `make` turns a `Tuning` into a `Model`.
    template <class Make>
    ScriptedModels(const Tuning& tuning, Script script, Make make) : m_script(std::move(script)) {
        m_script.tunings.try_emplace(0, tuning);
        for (const auto& [frame, each] : std::exchange(m_script.tunings, {}))
            m_models.emplace(frame, make(each));
    }

    [[nodiscard]] const Model& at(std::size_t frame) const { return std::prev(m_models.upper_bound(frame))->second; }
    [[nodiscard]] const Script& script() const { return m_script; }

private:
    Script m_script;
    std::map<std::size_t, Model> m_models;
};

} // namespace shakedown
