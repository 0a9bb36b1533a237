#pragma once

#include "core/geometry/box.h"

#include <memory>
#include <string>

namespace shakedown::driving {

/// Position and orientation of the middle of a car's body.
struct Pose {
    glm::vec3 position{};
    glm::mat3 axes{1}; ///< Forward, up and right.

    [[nodiscard]] const glm::vec3& forward() const { return axes[0]; }
    [[nodiscard]] const glm::vec3& up() const { return axes[1]; }
    [[nodiscard]] const glm::vec3& right() const { return axes[2]; }
};

struct Controls {
    float throttle = 0; ///< From −1, in reverse, to 1.
    float steer = 0;    ///< 1 is full right.
    float brake = 0;
    bool handbrake = false;
};

struct CarState {
    struct Wheel {
        bool down = false;
        float lift = 0;      ///< Height above the wheel's rest position, in metres, in the body's frame.
        glm::vec3 contact{}; ///< Valid only if `down`.
    };

    Pose pose;
    glm::vec3 velocity{};
    std::array<Wheel, 4> wheels{}; ///< Front left, front right, rear left, rear right.

    [[nodiscard]] int wheelsDown() const {
        int down = 0;
        for (const Wheel& wheel : wheels)
            down += wheel.down ? 1 : 0;
        return down;
    }
};

/// What an audit, a driver and a drawing need to know of a car.
struct CarSpec {
    std::string name;
    glm::vec3 half{};     ///< Half the body's length, height and width.
    float rideHeight = 0; ///< m from the ground to the body's middle.
    float wheelbase = 0;
    float wheelRadius = 0;
    float lock = 0; ///< Greatest steering angle of the front wheels, in radians.
    float grip = 0; ///< Greatest acceleration that the tyres can give, in g.

    [[nodiscard]] Box boxAt(const Pose& pose) const { return {pose.position, pose.axes, half}; }
    /// Radius that must be clear for the car to face in any direction, in metres.
    [[nodiscard]] float turningRoom() const { return glm::length(glm::vec2(half.x, half.z)); }
    /// Position of a wheel's hub at rest, in the body's frame.
    [[nodiscard]] glm::vec3 hub(std::size_t wheel) const {
        return {wheelbase / (wheel < 2 ? 2.0F : -2.0F), wheelRadius - rideHeight,
                half.z * (wheel % 2 == 0 ? -0.85F : 0.85F)};
    }
};

/// A car in its world. The audits know no more of any car than this.
class Car {
public:
    using Snapshot = std::shared_ptr<const void>;

    virtual ~Car() = default;
    /// Resets the car to `pose`, moving straight ahead, with no effect from earlier steps. Must be the first call.
    virtual const CarState& place(const Pose& pose, float speed) = 0;
    virtual const CarState& step(const Controls& controls) = 0;
    [[nodiscard]] virtual Snapshot save() const = 0;
    /// After a restore, the same controls give bit-identical states, in this car or another of the same model.
    virtual const CarState& restore(const Snapshot& snapshot) = 0;
};

/// A kind of car, on one track and with one time step.
class CarModel {
public:
    virtual ~CarModel() = default;
    [[nodiscard]] virtual const CarSpec& spec() const = 0;
    /// The car must not outlive the model.
    [[nodiscard]] virtual std::unique_ptr<Car> makeCar() const = 0;
};

} // namespace shakedown::driving
