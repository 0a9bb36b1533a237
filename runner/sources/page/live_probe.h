#pragma once

#include "runner/protocol/cues.h"
#include "runner/setup/overlays.h"
#include "runner/sources/probing.h"

namespace shakedown::game {

/// A simulation that runs nothing, and only lists what a linked game declared, so that a probe can be checked against
/// it.
class DeclaredSimulation final : public Simulation {
public:
    explicit DeclaredSimulation(std::shared_ptr<const Manifest> manifest) : m_manifest(std::move(manifest)) {}

    [[nodiscard]] std::vector<Tunable> tunables() const override { return m_manifest->tunables; }
    [[nodiscard]] std::vector<InputInfo> inputs() const override { return m_manifest->inputs; }
    [[nodiscard]] Texts actions() const override { return m_manifest->actions; }
    void run(const RunRequest& /*request*/, Sink& /*sink*/, const std::stop_token& /*stop*/) const override {}

private:
    std::shared_ptr<const Manifest> m_manifest;
};

/// A probe that is evaluated while the game runs, because a page cannot be run twice.
class LiveProbe {
public:
    /// Refuses a probe that names something that the game has not declared.
    LiveProbe(const Setup& setup, const std::shared_ptr<const Manifest>& manifest)
        : m_declared(manifest), m_setup(describedBy(setup, manifest)), m_plan(m_setup, m_declared),
          m_script(m_plan.script()), m_scripted(m_script),
          m_recorded(manifest->inputs, setup.scene.drive, setup.scene.rate),
          m_cues(manifest, [this](const Tuning& tuning) { return valuesForGame(m_setup, tuning); }) {}

    [[nodiscard]] std::size_t frame() const { return m_frame; }
    [[nodiscard]] bool watches() const { return awaitsFormula(m_plan); }

    /// Returns the orders for the next frame, and advances to that frame.
    Texts next() {
        InputFeed* feed = m_setup.scene.drive.tracks.empty() ? static_cast<InputFeed*>(&m_scripted) : &m_recorded;
        return m_cues.before(m_frame++, m_script, feed).value_or(Texts());
    }

    /// Takes the steps whose formulas hold. A channel may appear later, so a formula's error counts only at the end.
    void watch(const Run& run) {
        m_problem = attempt([&] {
            while (run.hasFrames() && settleNext(m_setup, m_plan, run, m_frame))
                m_script = m_plan.script();
        });
    }

    void report(Run& run) const {
        Recorder recorder(false);
        recorder.adopt(run);
        reportSteps(m_setup, m_plan, m_frame, recorder);
        const Run reported = recorder.snapshot(true);
        run.records = reported.records;
        run.findings = reported.findings;
        run.refusal = run.refusal ? run.refusal : m_problem;
    }

private:
    DeclaredSimulation m_declared;
    Setup m_setup;
    ProbePlan m_plan;
    Script m_script;
    ScriptedInputs m_scripted;
    RecordedInputs m_recorded;
    Cues m_cues;
    std::size_t m_frame = 0;
    std::optional<Diagnostic> m_problem;
};

} // namespace shakedown::game
