#pragma once

#include "runner/setup/setup.h"

namespace shakedown {

/// A source that runs a `Simulation`, under the scene's recorded drive or else its probe.
class SimulatedSource : public Source {
public:
    /// Without a simulation, it gives an empty run.
    explicit SimulatedSource(std::string name, std::shared_ptr<const Simulation> simulation = nullptr);

    void setSimulation(std::shared_ptr<const Simulation> simulation) { m_simulation = std::move(simulation); }
    void setTrackSimulation(const std::shared_ptr<const track::TrackSimulation>& simulation);
    void setPlaceSimulation(const std::shared_ptr<const places::PlaceSimulation>& simulation);

    [[nodiscard]] std::vector<Tunable> tunables(const Setup& /*setup*/) const override {
        return m_simulation->tunables();
    }
    [[nodiscard]] const Simulation* simulation() const override { return m_simulation.get(); }
    [[nodiscard]] const track::TrackSimulation* onTrack() const override { return m_onTrack; }
    [[nodiscard]] const places::PlaceSimulation* inPlaces() const override { return m_inPlaces; }
    [[nodiscard]] std::shared_ptr<const Run> run(const Setup& setup, const RunOptions& options) const override;

private:
    std::shared_ptr<const Simulation> m_simulation;
    const track::TrackSimulation* m_onTrack = nullptr;
    const places::PlaceSimulation* m_inPlaces = nullptr;
};

} // namespace shakedown
