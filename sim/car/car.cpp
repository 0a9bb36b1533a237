#include "sim/car/car.h"

#include "core/base/portable_math.h"
#include "sim/car/world.h"

#include <mutex>

namespace shakedown::car {

namespace {

constexpr double carGravity = 9.81;

/// The lock for all use of Bullet, because Debian's build shares a few statics between worlds.
std::mutex& bulletTurn() {
    static std::mutex mutex;
    return mutex;
}

class BulletModel final : public driving::CarModel {
public:
    BulletModel(const Parameters& given, std::shared_ptr<const Terrain> ground, int rate)
        : parameters(given), terrain(std::move(ground)), seconds(1.0F / static_cast<float>(rate)),
          m_spec(specOf(given)) {}

    [[nodiscard]] const driving::CarSpec& spec() const override { return m_spec; }
    [[nodiscard]] std::unique_ptr<driving::Car> makeCar() const override;

    const Parameters parameters;
    const std::shared_ptr<const Terrain> terrain;
    const float seconds;

private:
    driving::CarSpec m_spec;
};

class BulletCar final : public driving::Car {
public:
    explicit BulletCar(const BulletModel& model) : m_model(model), m_p(model.parameters) {}

    const driving::CarState& place(const driving::Pose& pose, float speed) override {
        const btMatrix3x3 basis =
            btMatrix3x3(toBullet(pose.forward()), toBullet(pose.up()), toBullet(pose.right())).transpose();
        return restart({{pose, pose.forward() * speed},
                        btTransform(basis, toBullet(pose.position - pose.up() * static_cast<float>(m_p.massDrop))),
                        toBullet(pose.forward() * speed)});
    }

    const driving::CarState& step(const driving::Controls& controls) override {
        const std::scoped_lock turn(bulletTurn());
        apply(controls);
        m_world->step(m_model.seconds);
        const Box box = m_world->box();
        m_state.pose = {box.centre, box.axes};
        // Report the velocity that the body moved by in this step. Its linear velocity already includes the springs'
        // push for the next step, but not yet gravity's.
        m_state.velocity = fromBullet(m_world->body().getInterpolationLinearVelocity());
        for (int wheel = 0; wheel < 4; ++wheel) {
            const btWheelInfo::RaycastInfo& ray = m_world->vehicle().getWheelInfo(wheel).m_raycastInfo;
            m_state.wheels.at(wheel) = {ray.m_isInContact, strut() - ray.m_suspensionLength,
                                        fromBullet(ray.m_contactPointWS)};
        }
        return m_state;
    }

    [[nodiscard]] Snapshot save() const override {
        return std::make_shared<const Saved>(Saved{m_state, m_world->body().getCenterOfMassTransform(),
                                                   m_world->body().getLinearVelocity(),
                                                   m_world->body().getAngularVelocity()});
    }

    const driving::CarState& restore(const Snapshot& snapshot) override {
        return restart(*static_cast<const Saved*>(snapshot.get()));
    }

private:
    struct Saved {
        driving::CarState state;
        btTransform centreOfMass;
        btVector3 velocity{0, 0, 0};
        btVector3 spin{0, 0, 0};
    };

    /// Distance from the top of a wheel's ray to its hub at rest, in metres. The ray starts inside the body, so it
    /// cannot start under the ground.
    [[nodiscard]] float strut() const {
        return std::max(m_model.spec().rideHeight - m_model.spec().wheelRadius, 0.0F) + 0.1F;
    }

    /// Puts the car in the saved state. Builds a new Bullet world, because a used world keeps hidden state.
    const driving::CarState& restart(const Saved& saved) {
        const std::scoped_lock turn(bulletTurn());
        m_world.reset();
        m_world = std::make_unique<World>(*m_model.terrain, m_p, saved.centreOfMass);
        m_world->body().setLinearVelocity(saved.velocity);
        m_world->body().setAngularVelocity(saved.spin);

        const double angularRate = 2 * portable::pi * m_p.bounce;
        btRaycastVehicle::btVehicleTuning tuning; // Bullet's springs and dampers are per unit of the car's mass.
        tuning.m_suspensionStiffness = static_cast<float>(angularRate * angularRate / 4);
        tuning.m_suspensionCompression = tuning.m_suspensionDamping = static_cast<float>(m_p.damping * angularRate / 2);
        tuning.m_maxSuspensionTravelCm = static_cast<float>(m_p.travel * 100);
        tuning.m_maxSuspensionForce = static_cast<float>(2 * m_p.mass * carGravity);
        const auto sag = static_cast<float>(carGravity / angularRate / angularRate);
        for (int wheel = 0; wheel < 4; ++wheel)
            m_world->vehicle().addWheel(toBullet(m_model.spec().hub(wheel) + glm::vec3(0, m_p.massDrop + strut(), 0)),
                                        {0, -1, 0}, {0, 0, 1}, strut() + sag, m_model.spec().wheelRadius, tuning,
                                        wheel < 2);
        return m_state = saved.state;
    }

    void apply(const driving::Controls& controls) {
        const double weight = m_p.mass * carGravity;
        const float speed = glm::length(m_state.velocity);
        const double pull = controls.throttle * std::min(m_p.pull * weight, m_p.power * 1000 / (speed + 1e-3));
        for (int number = 0; number < 4; ++number) {
            btWheelInfo& wheel = m_world->vehicle().getWheelInfo(number);
            const bool locked = controls.handbrake && number >= 2;
            const double brake = locked ? 1 : controls.brake * m_p.brake;
            wheel.m_engineForce = brake > 0 ? 0 : static_cast<float>(pull / 4); // Bullet won't brake driven wheels.
            wheel.m_brake = static_cast<float>(std::max(brake, 0.015) * weight / 4 * m_model.seconds);
            wheel.m_frictionSlip = static_cast<float>(m_p.grip * (locked ? m_p.handbrakeGrip : 1));
            wheel.m_rotation = wheel.m_deltaRotation = 0; // Else hidden state that alters the axle's last bits.
            wheel.m_steering = number < 2 ? -controls.steer * m_model.spec().lock : 0;
        }
        m_world->body().applyCentralForce(toBullet(m_state.velocity * (-speed * static_cast<float>(m_p.drag))));
    }

    const BulletModel& m_model;
    const Parameters& m_p;
    std::unique_ptr<World> m_world;
    driving::CarState m_state;
};

std::unique_ptr<driving::Car> BulletModel::makeCar() const {
    return std::make_unique<BulletCar>(*this);
}

} // namespace

std::shared_ptr<const driving::CarModel> modelOf(const Parameters& parameters, std::shared_ptr<const Terrain> terrain,
                                                 int rate) {
    return std::make_shared<const BulletModel>(parameters, std::move(terrain), rate);
}

} // namespace shakedown::car
