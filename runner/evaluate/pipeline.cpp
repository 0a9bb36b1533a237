#include "runner/evaluate/pipeline.h"

#include "core/base/files.h"
#include "core/base/stopwatch.h"
#include "core/run/recorder.h"
#include "runner/load/loader.h"
#include "runner/sources/page_run.h"
#include "runner/sources/probing.h"

namespace shakedown {
namespace {

bool simulatesAlike(const Setup& a, const Setup& b) {
    const auto sameIn = [&](const Tunable& tunable) {
        return a.tuning.at(tunable.key).value == b.tuning.at(tunable.key).value;
    };
    // A probe's formulas may name anything in the scene or the tuning, so any change to either counts.
    const bool sameProbe =
        (a.scene.probe.empty() && b.scene.probe.empty()) ||
        (a.sceneText == b.sceneText &&
         std::ranges::equal(a.tuning.settings(), b.tuning.settings(), {}, &Setting::value, &Setting::value) &&
         a.preset == b.preset);
    return sameProbe && a.simulation == b.simulation && a.road == b.road && a.request().track == b.request().track &&
           a.scene.places == b.scene.places && a.scene.seed == b.scene.seed && a.scene.seconds == b.scene.seconds &&
           a.scene.rate == b.scene.rate && a.scene.drive == b.scene.drive &&
           (!a.simulation || std::ranges::all_of(a.simulation->tunables, sameIn));
}

} // namespace

std::shared_ptr<const Run> simulate(const Setup& setup, bool wantsDrawings, const Job& job,
                                    const std::function<void(const Run&)>& everySecond) {
    if (setup.scene.log)
        return StoredRun().read(setup.scene, job);
    if (setup.isLinked)
        return std::make_shared<const Run>(game::runLinked(setup, job, everySecond));
    const Stopwatch watch;
    Recorder recorder(wantsDrawings, everySecond);
    if (setup.simulation)
        runProbed(setup, recorder, job);
    Run run = recorder.snapshot(!job.cancelled());
    run.cost.totalSeconds = watch.seconds();
    return std::make_shared<const Run>(std::move(run));
}

void requireSound(const Outcome& outcome) {
    if (outcome.run.refusal)
        throw InputError(*outcome.run.refusal);
    for (const Reference& reference : outcome.references)
        if (reference.problem)
            throw InputError(*reference.problem);
    // A recording must open even with a broken formula, which the user cannot edit. A broken check just fails.
    if (!outcome.problems.empty() && outcome.setup->opening.kind != FileKind::Recording)
        throw InputError(outcome.problems.front().diagnostic());
}

Outcome evaluateOnce(const std::shared_ptr<const Setup>& setup, std::shared_ptr<const Run> simulated) {
    Outcome outcome = evaluate(setup, std::move(simulated), Pipeline().othersOf(*setup, {}));
    requireSound(outcome);
    return outcome;
}

Outcome runOnce(Setup setup, const Job& job) {
    const auto shared = std::make_shared<const Setup>(std::move(setup));
    return evaluateOnce(shared, simulate(*shared, false, job));
}

std::shared_ptr<const Run> Pipeline::sourceRun(const std::shared_ptr<const Setup>& setup, const Job& job,
                                               const std::function<void(const Run&)>& everySecond) {
    if (setup->scene.log)
        return m_stored.read(setup->scene, job);
    m_stored = {};
    if (!m_run || !m_run->complete || !simulatesAlike(*m_setup, *setup))
        m_run = simulate(*setup, true, job, everySecond);
    m_setup = setup;
    return m_run;
}

std::vector<OtherRun> Pipeline::othersOf(const Setup& setup, const Job& job) {
    const std::vector<LocatedText>& files = setup.scene.compare.runs;
    std::erase_if(m_others,
                  [&](const auto& entry) { return std::ranges::count(files, entry.first, &LocatedText::text) == 0; });
    std::vector<OtherRun> others;
    for (const LocatedText& file : files) {
        Other& kept = m_others[file.text];
        OtherRun& other = others.emplace_back(OtherRun{fileNameOf(file.text), file.text});
        other.problem = attempt([&] {
            // A log's reader follows changes by itself. Any other file is loaded again when it changes.
            if (!kept.setup || (kept.stamp != stampOf(file.text) && kept.setup->opening.kind != FileKind::Log))
                kept.setup = std::make_shared<const Setup>(loadRun(file.text, std::nullopt, {.mayRun = setup.mayRun}));
            if (kept.setup->isLinked)
                throw InputError(file.place,
                                 "a page is not the same twice; record it with `run --out`, and compare with that");
            kept.stamp = stampOf(file.text);
            other.setup = kept.setup;
            other.simulated = kept.pipeline->sourceRun(kept.setup, job);
        });
    }
    return others;
}

Outcome Pipeline::run(const std::shared_ptr<const Setup>& setup, const Job& job, std::vector<OtherRun> pins,
                      const std::function<void(const Run&)>& everySecond) {
    std::shared_ptr<const Run> simulated = sourceRun(setup, job, everySecond);
    std::ranges::move(othersOf(*setup, job), std::back_inserter(pins));
    return evaluate(setup, std::move(simulated), pins);
}

} // namespace shakedown
