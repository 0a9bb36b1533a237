#include "runner/sources/simulated_source.h"
#include "analysis/places/place_simulation.h"
#include "analysis/track/track_simulation.h"
#include "core/base/stopwatch.h"
#include "runner/sources/probing.h"

namespace shakedown {

SimulatedSource::SimulatedSource(std::string name, std::shared_ptr<const Simulation> simulation)
    : m_simulation(std::move(simulation)) {
    m_traits = {.name = std::move(name), .hasFrames = true};
}

void SimulatedSource::setTrackSimulation(const std::shared_ptr<const track::TrackSimulation>& simulation) {
    m_simulation = simulation;
    m_onTrack = simulation.get();
    m_traits.takesMesh = true;
}

void SimulatedSource::setPlaceSimulation(const std::shared_ptr<const places::PlaceSimulation>& simulation) {
    m_simulation = simulation;
    m_inPlaces = simulation.get();
    m_traits.takesCapture = true;
}

std::shared_ptr<const Run> SimulatedSource::run(const Setup& setup, const RunOptions& options) const {
    const Stopwatch watch;
    Recorder recorder(options.wantsDrawings, options.everySecond);
    if (m_simulation)
        runProbed(setup, recorder, options.job);
    Run run = recorder.snapshot(!options.job.cancelled());
    run.cost.totalSeconds = watch.seconds();
    return std::make_shared<const Run>(std::move(run));
}

} // namespace shakedown
