#include "runner/sources/probing.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/run/recorder.h"
#include "runner/formulas/run_scope.h"
#include "runner/setup/probe_plan.h"

#include <algorithm>

namespace shakedown {
namespace {

void runScripted(const Setup& setup, Script script, Sink& sink, const Job& job) {
    const Simulation& simulation = *setup.simulation();
    RunRequest request = setup.request();
    request.script = std::move(script);
    SceneInputs inputs(setup, request.script);
    if (!setup.scene.drive.tracks.empty() || !request.script.inputs.empty())
        request.inputs = &inputs;
    simulation.run(request, sink, job.stop);
}

/// A formula that would start or end a step.
struct Trigger {
    const ProbeStep* step;
    bool starts;
    std::size_t from;                     ///< The first frame in which the formula counts.
    bool needsEdge = false;               ///< The formula must have been false in the frame before.
    std::size_t frame = ProbePlan::never; ///< The frame at which the step starts or ends.
};

std::vector<Trigger> pendingTriggers(const ProbePlan& plan) {
    std::vector<Trigger> triggers;
    for (const ProbeStep* step : plan.steps()) {
        const ProbePlan::Firing* last = plan.lastFiringOf(*step);
        if (!last)
            triggers.push_back({step, true, plan.frameAt(step->at)});
        else if (last->end == ProbePlan::never && !step->until.empty())
            triggers.push_back({step, false, last->first});
        else if (step->repeats && plan.firings().size() < limits::probeSteps)
            triggers.push_back({step, true, last->end == ProbePlan::never ? last->first : last->end - 1, true});
    }
    return triggers;
}

/// The frame at which a trigger takes effect: the one after its formula holds, as a formula sees only finished frames.
std::size_t frameOfEffect(const Trigger& trigger, RunScope& scope, const Axis& clock, const ProbePlan& plan,
                          bool goesOn) {
    const Definition asked{.name = trigger.starts ? "when" : "until",
                           .formula = trigger.starts ? trigger.step->when : trigger.step->until,
                           .location = trigger.step->location};
    Operand value;
    try {
        value = evaluateFormula(parseFormula(asked.formula), scope);
        if (value.axis && scope.recordsOf(*value.axis))
            throw FormulaError({0, asked.formula.size()}, "this formula reads the rows of a table; name a channel");
    } catch (const FormulaError& error) {
        throw InputError(scope.problems().empty() ? FormulaProblem{asked, error.span(), error.what()}.diagnostic()
                                                  : scope.problems().front().diagnostic());
    }
    if (!value.axis)
        return isTrue(value.number) && !trigger.needsEdge ? trigger.from : ProbePlan::never;
    value = resampled(std::move(value), clock, scope);
    for (std::size_t row = 0; row + (goesOn ? 0 : 1) < clock.size(); ++row)
        if (isTrue(value[row]) && plan.frameAt(clock.at(row)) >= trigger.from &&
            (!trigger.needsEdge || (row > 0 && !isTrue(value[row - 1]))))
            return plan.frameAt(clock.at(row)) + 1;
    return ProbePlan::never;
}

} // namespace

bool awaitsFormula(const ProbePlan& plan) {
    return !pendingTriggers(plan).empty();
}

bool settleNext(const Setup& setup, ProbePlan& plan, const Run& run, std::optional<std::size_t> now) {
    std::vector<Trigger> triggers = pendingTriggers(plan);
    if (triggers.empty() || !run.hasFrames())
        return false;
    RunScope scope(setup, run);
    for (Trigger& trigger : triggers)
        if (const std::size_t due = frameOfEffect(trigger, scope, run.tables.front().axis, plan, now.has_value());
            due < plan.frameAt(setup.scene.drive.start()))
            trigger.frame = due;
    const std::size_t first = std::ranges::min(triggers, {}, &Trigger::frame).frame;
    const std::size_t frame = std::max(first, now.value_or(0));
    for (const Trigger& trigger : triggers)
        if (trigger.frame == first && first != ProbePlan::never)
            trigger.starts ? plan.start(*trigger.step, frame) : plan.stop(*trigger.step, frame);
    return first != ProbePlan::never;
}

void reportSteps(const Setup& setup, const ProbePlan& plan, std::size_t frames, Sink& sink) {
    const auto secondsAt = [&](std::size_t frame) { return static_cast<double>(frame) / setup.scene.rate; };
    Records taken{"probe", {{"time", "s"}, {"does", ""}, {"until", "s"}}};
    for (const ProbePlan::Firing& firing : plan.firings())
        if (firing.first < frames)
            taken.rows.push_back({secondsAt(firing.first), descriptionOf(*firing.step),
                                  firing.end < frames ? secondsAt(firing.end) : missing});
    if (!plan.steps().empty())
        sink.addRecords(std::move(taken));

    for (const ProbeStep* step : plan.steps()) {
        const std::string name = "The probe's step on line " + std::to_string(step->location.line);
        const ProbePlan::Firing* last = plan.lastFiringOf(*step);
        if (!last || last->first >= frames)
            sink.addFinding(
                {"probe", Severity::Warning, name + " was never taken",
                 last ? "The run ended before " + roundedText(step->at, 7) + " s." : step->when + " was never true.",
                 "Change its `at` or `when`, or make the run longer."});
        else if (step->repeats && plan.firings().size() >= limits::probeSteps)
            sink.addFinding({"probe", Severity::Warning, name + " stopped repeating",
                             "A probe takes at most " + counted(limits::probeSteps, "step") + " in a run.",
                             "Use `hold`, or a formula that becomes true less often.", secondsAt(last->first)});
    }
}

SceneInputs::SceneInputs(const Setup& setup, const Script& script)
    : m_recorded(setup.simulation()->inputs(), setup.scene.drive, setup.scene.rate), m_scripted(script),
      m_scriptedFrames(script.inputs.empty() ? 0 : setup.scene.drive.start() * setup.scene.rate) {}

Driving SceneInputs::read(std::size_t frame, std::span<double> values) {
    return static_cast<double>(frame) + 0.5 < m_scriptedFrames ? m_scripted.read(frame, values)
                                                               : m_recorded.read(frame, values);
}

ProbePlan settledPlanOf(const Setup& setup, const Job& job) {
    ProbePlan plan(setup, *setup.simulation());
    for (bool settled = true; settled && awaitsFormula(plan);) {
        Recorder trial(false);
        runScripted(setup, plan.script(), trial, job);
        const Run run = trial.snapshot(true);
        settled = !job.cancelled() && settleNext(setup, plan, run);
    }
    return plan;
}

void runProbed(const Setup& setup, Recorder& recorder, const Job& job) {
    const ProbePlan plan = settledPlanOf(setup, job);
    runScripted(setup, plan.script(), recorder, job);
    reportSteps(setup, plan, recorder.frames(), recorder);
}

} // namespace shakedown
