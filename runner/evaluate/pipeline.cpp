#include "runner/evaluate/pipeline.h"

#include "core/base/files.h"
#include "runner/load/loader.h"

namespace shakedown {

std::shared_ptr<const Run> simulate(const Setup& setup, bool wantsDrawings, const Job& job,
                                    const std::function<void(const Run&)>& everySecond) {
    return setup.source->run(setup, {wantsDrawings, job, everySecond});
}

bool awaitsReplays(const Setup& setup, const Run& run) {
    return run.awaitsReplays && run.complete &&
           std::ranges::count(setup.scene.accepted, "frame_rate", &LocatedText::text) == 0;
}

std::shared_ptr<const Run> withReplays(const Setup& setup, std::shared_ptr<const Run> run, const Job& job,
                                       bool isAside) {
    if (!awaitsReplays(setup, *run))
        return run;
    Run replayed = *run;
    std::ranges::move(setup.source->replayFindings(*run, job, isAside), std::back_inserter(replayed.findings));
    replayed.awaitsReplays = job.cancelled();
    return std::make_shared<const Run>(std::move(replayed));
}

void requireValid(const Outcome& outcome) {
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
    requireValid(outcome);
    return outcome;
}

Outcome runOnce(Setup setup, const Job& job) {
    const auto shared = std::make_shared<const Setup>(std::move(setup));
    return evaluateOnce(shared, simulate(*shared, false, job));
}

Outcome runInFull(Setup setup, const Job& job) {
    const auto shared = std::make_shared<const Setup>(std::move(setup));
    return evaluateOnce(shared, withReplays(*shared, simulate(*shared, false, job), job));
}

std::shared_ptr<const Run> Pipeline::sourceRun(const std::shared_ptr<const Setup>& setup, const Job& job,
                                               const std::function<void(const Run&)>& everySecond) {
    RunKey key(*setup, RunKey::Frames);
    // Only a simulation is sure to give the same run again. Any other source keeps what it can by itself.
    if (!setup->simulation() || !m_run || !m_run->complete || !m_key->isAlike(key))
        m_run = simulate(*setup, true, job, everySecond);
    m_key = std::move(key);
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
                kept.setup =
                    std::make_shared<const Setup>(loadRun(file.text, std::nullopt, {.mayRun = setup.overrides.mayRun}));
            if (kept.setup->traits().isLive)
                throw InputError(
                    file.location,
                    "a page runs differently each time; record it with `run --out`, and compare with the recording");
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
