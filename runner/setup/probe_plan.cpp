#include "runner/setup/probe_plan.h"

#include "core/base/spelling.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace shakedown {
namespace {

Script::Given givenBy(const Assignment& assignment, const std::vector<Tunable>& known, const std::string& what) {
    const auto about = std::ranges::find(known, assignment.key, &Tunable::key);
    if (about == known.end())
        refuseUnknownName(assignment.location, what, assignment.key, known, &Tunable::key);
    const Value value = assignment.value.value_or(Value());
    if (const auto objection = objectionTo(*about, value))
        throw InputError(assignment.location, *objection);
    const auto* choice = std::get_if<std::string>(&value);
    return {static_cast<std::size_t>(about - known.begin()),
            choice ? static_cast<double>(std::ranges::find(about->choices, *choice) - about->choices.begin())
                   : std::get<double>(value)};
}

std::vector<Tunable> describedInputs(const Simulation& simulation) {
    std::vector<Tunable> described;
    for (const InputInfo& input : simulation.inputs())
        described.push_back({.key = input.name, .limits = {input.least, input.most}});
    return described;
}

} // namespace

ProbePlan::ProbePlan(const Setup& setup, const Simulation& simulation) : m_setup(setup), m_simulation(simulation) {
    for (const ProbeStep& step : setup.scene.probe) {
        Script trial;
        Tuning tuning = step.set.empty() ? Tuning() : setup.tuning;
        addGiven({&step}, trial);
        applySettings(step, tuning);
        if (step.at < setup.scene.drive.start() && (step.preset.empty() || step.preset == setup.probePreset()))
            m_steps.push_back(&step);
    }
    for (const ProbeStep* step : m_steps)
        if (step->when.empty())
            start(*step, frameAt(step->at));
}

std::size_t ProbePlan::frameAt(double seconds) const {
    return static_cast<std::size_t>(std::llround(std::min(seconds * m_setup.scene.rate, 1e15)));
}

const ProbePlan::Firing* ProbePlan::lastFiringOf(const ProbeStep& step) const {
    const auto last = std::ranges::find(m_firings.rbegin(), m_firings.rend(), &step, &Firing::step);
    return last == m_firings.rend() ? nullptr : &*last;
}

void ProbePlan::start(const ProbeStep& step, std::size_t frame) {
    const std::size_t end = step.lasts ? frame + std::max<std::size_t>(frameAt(*step.lasts), 1) : never;
    m_firings.insert(std::ranges::upper_bound(m_firings, frame, {}, &Firing::first), {&step, frame, end});
}

void ProbePlan::stop(const ProbeStep& step, std::size_t frame) {
    m_firings[lastFiringOf(step) - m_firings.data()].end = frame;
}

void ProbePlan::addGiven(const Firing& firing, Script& script) const {

    const auto add = [&](const std::vector<Assignment>& assignments, bool areInputs, std::size_t end) {
        for (const Assignment& assignment : assignments) {
            Script::Given given = areInputs ? givenBy(assignment, describedInputs(m_simulation), "input")
                                            : givenBy(assignment, m_simulation.variables(), "variable");
            given.first = firing.first;
            given.end = end;
            (areInputs ? script.inputs : script.variables).push_back(given);
        }
    };
    add(firing.step->input, true, firing.end);
    add(firing.step->force, false, firing.first + 1);
    add(firing.step->hold, false, firing.end);
    const Texts actions = firing.step->actions.empty() ? Texts() : m_simulation.actions();
    for (const std::string& action : firing.step->actions) {
        if (std::ranges::count(actions, action) == 0)
            refuseUnknownName(firing.step->location, "action", action, actions, std::identity());
        script.actions.push_back(
            {.index = static_cast<std::size_t>(std::ranges::find(actions, action) - actions.begin()),
             .first = firing.first});
    }
}

void ProbePlan::applySettings(const ProbeStep& step, Tuning& tuning) const {
    for (const Assignment& assignment : step.set) {
        tuning.assign(assignment, Setting::Layer::CommandLine);
        if (m_simulation.isFixedAtStart(assignment.key))
            throw InputError(assignment.location, inQuotes(assignment.key) +
                                                      " is read once, before the first frame; give it under `values`");
    }
}

Script ProbePlan::script() const {
    Script script;
    for (const Firing& firing : m_firings) {
        addGiven(firing, script);
        for (const std::size_t frame : {firing.first, firing.end})
            if (!firing.step->set.empty() && frame != never)
                script.tunings.try_emplace(frame, m_setup.tuning);
    }
    for (auto& [frame, tuning] : script.tunings) {
        for (const Firing& firing : m_firings)
            if (frame >= firing.first && frame < firing.end)
                applySettings(*firing.step, tuning);
        m_simulation.validate({.tuning = tuning, .rate = m_setup.scene.rate, .road = m_setup.road});
    }
    return script;
}

} // namespace shakedown
