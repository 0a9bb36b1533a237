#pragma once

#include "analysis/driving/car.h"
#include "core/mesh/triangle_mesh.h"
#include "core/run/simulation.h"

namespace shakedown::driving {

/// The channels that every car has. Positions are in the coordinates of `space`'s file.
class CarChannels {
public:
    CarChannels(const Space& space, int rate) : m_space(space), m_rate(rate) {}

    [[nodiscard]] std::vector<ChannelInfo> channels() const;
    /// Appends one frame's values to `values`. `controls` are those of the step that led to this frame.
    void sample(const CarState& car, const Controls& controls, Numbers& values);
    /// Call after teleporting the car, so that the jump is not recorded as an acceleration.
    void forgetMotion() { m_before.reset(); }

    /// Reads what a drawing needs from a frame: the pose, the wheels' lift and the steering.
    static std::pair<CarState, Controls> read(const Run& run, std::size_t frame, const Space& space);

private:
    template <class Visit>
    void forEachChannel(const CarState& car, const Controls& controls, Visit channel) const;

    Space m_space;
    int m_rate;
    std::optional<glm::vec3> m_before; ///< The car's velocity in the previous frame.
};

/// Throttle, steer, brake, handbrake and reset.
std::vector<InputInfo> carInputs();
/// Makes controls from `inputs`, in the order of `carInputs`. A missing input keeps its value from `own`. A key is only
/// on or off, so steering is eased from `steerBefore`, and limited to little more than the tyres can give.
Controls controlsFrom(std::span<const double> inputs, const Controls& own, const CarSpec& spec, const CarState& car,
                      float steerBefore, int rate);

/// Heading (from +x towards +z), pitch (nose up) and roll (right side down), in degrees.
glm::dvec3 anglesOf(const Pose& pose);
glm::mat3 axesOf(const glm::dvec3& angles);

} // namespace shakedown::driving
