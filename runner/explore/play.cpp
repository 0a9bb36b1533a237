#include "runner/explore/play.h"

#include "analysis/faults/rules.h"
#include "runner/evaluate/pipeline.h"

namespace shakedown::explore {
namespace {

Finding exceptionFinding(const Diagnostic& problem, const Trial& trial) {
    Finding finding{.kind = "exception",
                    .severity = Severity::Failure,
                    .message = problem.message,
                    .why = "The game cannot go on from there.",
                    .time = trial.seconds,
                    .source = problem.location};
    if (!trial.path.empty() && trial.path.isPlace) {
        const glm::vec3 place = glm::inverse(trial.path.placement) * glm::vec4(trial.path.places.back(), 1);
        finding.spot = Spot{trial.path.places.back(), trial.path.size, {place.x, place.y, place.z}};
    }
    return finding;
}

} // namespace

Setup withPlay(Setup setup, const Play& play) {
    if (!play.drive)
        return setup;
    Scene& scene = setup.scene;
    scene.drive = *play.drive;
    // A source that is given no track at all drives itself.
    if (const std::vector<InputInfo> inputs = setup.simulation()->inputs();
        scene.drive.tracks.empty() && !inputs.empty())
        scene.drive.tracks.push_back({inputs.front().name, {{0, 0}}});
    scene.driveName.clear();
    scene.probe.clear();
    scene.seconds = play.seconds;
    scene.escape = play.escape;
    return setup;
}

Setup withValues(Setup setup, const Values& values) {
    for (const auto& [key, value] : values)
        setup.tuning.assign({key, value, "", {}, setup.tuning.at(key).location}, Setting::Layer::CommandLine);
    setup.simulation()->validate(setup.request());
    return setup;
}

const Finding* Trial::find(const std::string& kind) const {
    const auto found = std::ranges::find(faults, kind, kindOf);
    return found == faults.end() ? nullptr : &*found;
}

double Trial::lossTime() const {
    static const Texts kinds{"tunnelling", "fell_out", "explosion", "non_finite", "exception"};
    double time = unbounded;
    for (const Finding& fault : faults)
        if (std::ranges::count(kinds, fault.kind) > 0 && (fault.body.empty() || fault.body == path.name))
            time = std::min(time, fault.time.value_or(time));
    return time;
}

Trial trialOf(Setup setup, const TrialOptions& options, const std::stop_token& stop) {
    Trial trial;
    const auto problem = attempt([&] {
        setup.scene.compare.runs.clear();
        const auto shared = std::make_shared<const Setup>(std::move(setup));
        const std::shared_ptr<const Run> run = simulate(*shared, options.keepsRun, {stop});
        trial = {.path = playerPathOf(*run),
                 .seconds = run->end(),
                 .bodies = run->world ? run->world->bodies.names.size() : 0,
                 .hash = hashOf(*run),
                 .run = options.keepsRun ? run : nullptr};
        if (run->refusal)
            throw InputError(*run->refusal);
        Outcome outcome = evaluate(shared, options.replays ? withReplays(*shared, run, {stop}) : run);
        trial.metrics = std::move(outcome.run.metrics);
        std::ranges::copy_if(outcome.run.findings, std::back_inserter(trial.faults), [&](const Finding& finding) {
            const auto check = std::ranges::find(outcome.checks, finding.check, &CheckResult::name);
            const bool isUnjudged =
                check != outcome.checks.end() && check->unjudged && !shared->scene.drive.tracks.empty();
            return finding.acceptedAs.empty() && !isUnjudged && (finding.fails() || isRuleKind(finding.kind));
        });
        for (const physics::Fault& faint : options.findsFaint ? physics::faintFaultsIn(*run) : physics::Faults())
            trial.faults.emplace_back(faint.finding).severity = Severity::Warning;
    });
    if (problem)
        trial.faults = {exceptionFinding(*problem, trial)};
    return trial;
}

const std::string& kindOf(const Finding& finding) {
    return finding.kind == "check" ? finding.check : finding.kind;
}

std::string causeOf(const Finding& finding) {
    if (finding.kind == "exception")
        return finding.message;
    return kindOf(finding) + (finding.kind == "tunnelling" ? " " + finding.why : ""); // That has the wall's thickness.
}

bool isRuleKind(const std::string& kind) {
    static const Texts kinds{"tunnelling", "snag",   "flicker",    "explosion",     "non_finite",
                             "creep",      "jitter", "frame_rate", "joint_stretch", "collider_mismatch",
                             "fell_out",   "stuck",  "exception"};
    return std::ranges::count(kinds, kind) > 0;
}

} // namespace shakedown::explore
