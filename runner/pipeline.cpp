#include "runner/pipeline.h"

#include "core/run/recorder.h"

namespace shakedown {
namespace {

bool simulatesAlike(const Setup& a, const Setup& b) {
    const auto sameIn = [&](const Tunable& tunable) {
        return a.tuning.at(tunable.key).value == b.tuning.at(tunable.key).value;
    };
    return a.simulation == b.simulation && a.road == b.road && a.scene.seed == b.scene.seed &&
           a.scene.seconds == b.scene.seconds && a.scene.rate == b.scene.rate && a.scene.drive == b.scene.drive &&
           (!a.simulation || std::ranges::all_of(a.simulation->tunables, sameIn));
}

} // namespace

std::shared_ptr<const Run> simulate(const Setup& setup, bool wantsDrawings, const std::stop_token& stop) {
    Recorder recorder(wantsDrawings);
    if (setup.simulation) {
        const Source& source = *setup.simulation->source;
        RecordedInputs recorded(source.inputs(), setup.scene.drive, setup.scene.rate);
        RunRequest request = setup.request();
        request.inputs = setup.scene.drive.tracks.empty() ? nullptr : &recorded;
        source.run(request, recorder, stop);
    }
    return std::make_shared<const Run>(recorder.snapshot(!stop.stop_requested()));
}

Outcome runOnce(Setup setup) {
    const auto shared = std::make_shared<const Setup>(std::move(setup));
    Outcome outcome = evaluate(shared, simulate(*shared, false));
    if (!outcome.problems.empty())
        throw InputError(outcome.problems.front().diagnostic());
    return outcome;
}

Outcome Pipeline::run(const std::shared_ptr<const Setup>& setup, const std::stop_token& stop) {
    if (!m_run || !m_run->complete || !simulatesAlike(*m_setup, *setup))
        m_run = simulate(*setup, true, stop);
    m_setup = setup;
    return evaluate(setup, m_run);
}

} // namespace shakedown
