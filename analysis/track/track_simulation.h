#pragma once

#include "analysis/track/stages.h"
#include "core/run/simulation.h"

namespace shakedown::track {

/// The tunables of the audit, the driver and the launches, which every car on a track has.
std::vector<Tunable> auditTunables();

/// Audits a track, and then drives a lap on it or replays a launch. A subclass supplies the car.
class TrackSimulation : public Simulation {
public:
    explicit TrackSimulation(std::shared_ptr<Stages> stages) : m_stages(std::move(stages)) {}

    [[nodiscard]] std::vector<Tunable> tunables() const override;
    [[nodiscard]] std::vector<InputInfo> inputs() const override;
    [[nodiscard]] std::vector<Tunable> variables() const override;
    [[nodiscard]] bool isFixedAtStart(const std::string& /*key*/) const override { return true; }
    void validate(const RunRequest& request) const override;
    void run(const RunRequest& request, Sink& sink, const std::stop_token& stop) const override;

    /// Runs only the static audit.
    void audit(const RunRequest& request, Sink& sink, const std::stop_token& stop) const;
    /// Throws if the audit refuses the track. None if a stop was requested.
    [[nodiscard]] std::optional<launches::ProvingGround> provingGround(const RunRequest& request, bool asDrawn,
                                                                       const std::stop_token& stop) const;

protected:
    [[nodiscard]] virtual TrackInput trackOf(const RunRequest& request) const { return request.track; }
    /// Describes the car's own tunables, if it has any.
    virtual void bindCar(Binder& /*binder*/) const {}
    [[nodiscard]] virtual std::shared_ptr<const driving::CarModel> carOn(const containment::Collision& track,
                                                                         const RunRequest& request) const = 0;
    /// Whether `carOn` will be slow, so that the audit is worth showing first.
    [[nodiscard]] virtual bool isCarSlowOn(const containment::Collision& /*track*/) const { return false; }

private:
    [[nodiscard]] launches::ProvingGround groundOf(const Survey& survey, const RunRequest& request, bool asDrawn) const;

    std::shared_ptr<Stages> m_stages;
};

} // namespace shakedown::track
