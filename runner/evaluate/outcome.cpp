#include "runner/evaluate/outcome.h"

#include "analysis/bodies/world_view.h"
#include "analysis/trail/trails.h"
#include "core/base/spelling.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "runner/evaluate/automatic_findings.h"
#include "runner/evaluate/sealed_check.h"
#include "runner/evaluate/verdict.h"
#include "runner/evaluate/world_findings.h"
#include "runner/formulas/derived.h"
#include "runner/setup/overlays.h"

#include <utility>

namespace shakedown {
namespace {

void findUnknownChannels(Outcome& outcome) {
    const Scene& scene = outcome.setup->scene;
    const auto require = [&](const char* key, const ChannelList& list) {
        for (const std::string& name : list.names)
            if (!findSeries(outcome.run, name) &&
                !(differenceNamed(name) && findSeries(outcome.run, *differenceNamed(name))))
                outcome.problems.push_back({{.name = key, .formula = name, .location = list.location},
                                            {0, name.size()},
                                            "there is no channel " + inQuotes(name) + " that changes over time" +
                                                didYouMean(name, channelNamesOf(outcome.run))});
    };
    for (const Texts& plot : scene.plots)
        for (const std::string& name : plot)
            require("plots", {{findSeries(outcome.run, name) ? name : plottedChannel(name)}, scene.plotsLocation});
    for (const auto& [view, names] : scene.views.channels)
        require("views", {names, scene.views.location});
    require("moving", scene.moving);
    require("path", scene.path);
}

void noteGuessedPath(bool onGlobe, const Track& track, Outcome& outcome) {
    const Scene& scene = outcome.setup->scene;
    const std::string up = onGlobe ? "" : std::string(", with ") + (track.zIsUp() ? "Z" : "Y") + " up";
    outcome.run.notices.push_back(
        {{outcome.setup->traits().isStored ? outcome.setup->source->storedFile() : scene.file},
         "the path in 3D is " + someOf(outcome.path) + up,
         "`path` and `up` in a scene change that"});
}

/// For a source that draws nothing, draws a trail for each position, and for the first position in each compared run.
void addTrails(Outcome& outcome) {
    constexpr std::size_t mostPositions = 4;
    const Scene& scene = outcome.setup->scene;
    const Texts& named = scene.path.names;
    const UpAxis up =
        scene.up == UpAxis::Guess && outcome.setup->traits().isUserCode ? UpAxis::Y : scene.up; // Games draw with Y up.
    std::vector<PositionChannels> positions;
    if (!named.empty())
        positions.push_back({"position", {named[0], named[1], named[2]}});
    else if (scene.path.location.file.empty()) // `path: []` turns the trails off.
        positions = findPositions(outcome.run.tables.front());
    std::vector<Trails::Trail> trails;
    for (const PositionChannels& position : positions) {
        auto track = trails.size() < mostPositions
                         ? Track::of(outcome.run, position, up, trails.empty() ? nullptr : &trails.front().track)
                         : std::nullopt;
        if (!track)
            continue;
        trails.push_back({position.label, std::move(*track), {position.names.begin(), position.names.end()}});
        if (trails.size() > 1)
            continue;
        std::ranges::remove_copy(position.names, std::back_inserter(outcome.path), "");
        for (const Reference& reference : outcome.references)
            if (auto theirs = Track::of(reference.run, position, up, &trails.front().track))
                trails.push_back({reference.name, std::move(*theirs)});
    }
    if (trails.empty())
        return;
    if (named.empty() && !outcome.setup->hasMap())
        noteGuessedPath(positions.front().onGlobe, trails.front().track, outcome);
    outcome.animator = std::make_shared<Trails>(std::move(trails));
}

std::shared_ptr<const Animator> animatorOf(const Run& run) {
    return run.world && run.hasFrames() ? std::make_shared<const physics::WorldView>(run) : run.animator;
}

} // namespace

std::vector<Diagnostic> Outcome::notices() const {
    std::vector<Diagnostic> all = setup->notices;
    all.insert(all.end(), setup->declared.notices.begin(), setup->declared.notices.end());
    for (const Assignment& unknown : setup->declared.manifest ? setup->declared.unknown : std::vector<Assignment>())
        all.push_back({unknown.location, "the game has not declared " + inQuotes(unknown.key)});
    all.insert(all.end(), run.notices.begin(), run.notices.end());
    return all;
}

std::vector<Band> Outcome::failedSpans() const {
    std::vector<Band> spans;
    for (const CheckResult& check : checks)
        if (check.extent == CheckResult::Extent::EveryFrame)
            spans.insert(spans.end(), check.spans.begin(), check.spans.end());
    return spans;
}

RunScope Outcome::scopeFor(const Setup& formulas) const {
    RunScope scope(formulas, *simulated, references);
    scope.setFindings(run.findings);
    return scope;
}

Outcome evaluate(std::shared_ptr<const Setup> setup, std::shared_ptr<const Run> simulated,
                 const std::vector<OtherRun>& others) {
    const Stopwatch watch;
    if (setup->traits().isLive && simulated->game &&
        !setup->declared.manifest) // Formulas may use names that only the game declares.
        std::ignore = attempt([&] { setup = std::make_shared<const Setup>(describedBy(*setup, simulated->game)); });
    Outcome outcome{std::move(setup), std::move(simulated)};
    const Run& source = *outcome.simulated;
    outcome.run = source;
    for (const OtherRun& other : others)
        outcome.references.push_back(alignedReference(*outcome.setup, source, other));
    RunScope scope(*outcome.setup, source, outcome.references);
    addChannels(*outcome.setup, scope, source, outcome.run);
    for (Reference& reference : outcome.references)
        compareWith(*outcome.setup, outcome.run, reference);
    addWorldFindings(outcome);
    addEscapeFinding(outcome);
    applyAcceptances(outcome.setup->scene, outcome.run.findings);
    addAutomaticFindings(outcome);
    checkSealedFiles(outcome);
    scope.setFindings(outcome.run.findings);
    addMetrics(*outcome.setup, scope, true, outcome.run);
    judgeOutcome(scope, outcome);
    if (source.complete && !source.refusal) // A source gives some of its metrics only at the end.
        outcome.problems = scope.problems();
    if (source.complete && !source.refusal && outcome.problems.empty()) // A broken formula leaves its channel out.
        findUnknownChannels(outcome);
    outcome.animator = animatorOf(source);
    for (Reference& reference : outcome.references)
        reference.animator = reference.problem || !outcome.animator ? nullptr : animatorOf(*reference.simulated);
    if (!outcome.animator && (outcome.setup->traits().isStored || outcome.setup->traits().isUserCode) &&
        source.hasFrames())
        addTrails(outcome);
    outcome.evaluationSeconds = watch.seconds();
    return outcome;
}

} // namespace shakedown
