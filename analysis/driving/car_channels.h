#pragma once

#include "analysis/driving/car.h"
#include "core/mesh/triangle_mesh.h"
#include "core/run/source.h"

namespace shakedown::driving {

/// The channels that any car has. Places are in the coordinates of `space`'s file.
class CarChannels {
public:
    CarChannels(const Space& space, int rate) : m_space(space), m_rate(rate) {}

    [[nodiscard]] std::vector<ChannelInfo> channels() const;
    /// Adds a frame's values to `values`. `controls` are those of the step that led to it.
    void sample(const CarState& car, const Controls& controls, Numbers& values);
    /// After the car has been put somewhere, so that the jump is no acceleration.
    void forgetMotion() { m_before.reset(); }

    /// What a drawing needs of a frame: the pose, the wheels' lift and the steering.
    static std::pair<CarState, Controls> read(const Run& run, std::size_t frame, const Space& space);

private:
    template <class Visit>
    void forEachChannel(const CarState& car, const Controls& controls, Visit channel) const;

    Space m_space;
    int m_rate;
    std::optional<glm::vec3> m_before; ///< Its velocity.
};

/// Throttle, steer, brake, handbrake and reset.
std::vector<InputInfo> carInputs();
/// From values in that order. Any that is missing is left as it is in `own`. A key is all or nothing, so the steering
/// is eased from `steerBefore`, and asks little more than the tyres can give.
Controls controlsFrom(std::span<const double> inputs, const Controls& own, const CarSpec& spec, const CarState& car,
                      float steerBefore, int rate);

/// In degrees: the heading from +x towards +z, then the nose up, then the right side down.
glm::dvec3 anglesOf(const Pose& pose);
glm::mat3 axesOf(const glm::dvec3& angles);

} // namespace shakedown::driving
