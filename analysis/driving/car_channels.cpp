#include "analysis/driving/car_channels.h"

#include "core/base/portable_math.h"

namespace shakedown::driving {

namespace {

constexpr std::array liftChannels{"lift.front_left", "lift.front_right", "lift.rear_left", "lift.rear_right"};
constexpr double degreesPerRadian = 180 / portable::pi;

} // namespace

glm::dvec3 anglesOf(const Pose& pose) {
    const glm::dvec3 forward = pose.forward();
    return glm::dvec3(portable::atan2(forward.z, forward.x),
                      portable::atan2(forward.y, glm::length(glm::dvec2(forward.x, forward.z))),
                      portable::atan2(-pose.right().y, pose.up().y)) *
           degreesPerRadian;
}

glm::mat3 axesOf(const glm::dvec3& angles) {
    const auto between = [&](const glm::dvec3& from, const glm::dvec3& to, int angle) {
        return from * portable::cos(angles[angle] / degreesPerRadian) +
               to * portable::sin(angles[angle] / degreesPerRadian);
    };
    const glm::dvec3 level = between({1, 0, 0}, {0, 0, 1}, 0);
    const glm::dvec3 forward = between(level, {0, 1, 0}, 1);
    const glm::dvec3 up = between(between({0, 1, 0}, -level, 1), {-level.z, 0, level.x}, 2);
    return glm::dmat3(forward, up, glm::cross(forward, up));
}

template <class Visit>
void CarChannels::forEachChannel(const CarState& car, const Controls& controls, Visit channel) const {
    constexpr float gravity = 9.81F;
    const glm::dvec3 place = m_space.toFile(car.pose.position);
    const char* placeUnit = m_space.scale == 1 ? "m" : "";
    const glm::dvec3 angles = anglesOf(car.pose);
    const glm::vec3 own = car.velocity * car.pose.axes;
    const glm::vec3 change = (car.velocity - m_before.value_or(car.velocity)) * (static_cast<float>(m_rate) / gravity);
    channel(glm::length(car.velocity) * 3.6, "speed", "km/h", "Speed of the car, in any direction", 0);
    channel(place.x, "x", placeUnit, "X position of the car's centre, in the file's coordinates", 2);
    channel(place.y, "y", placeUnit, "Y position of the car's centre, in the file's coordinates", 0);
    channel(place.z, "z", placeUnit, "Z position of the car's centre, in the file's coordinates", 3);
    channel(angles.x, "heading", "°", "Direction that the car faces, measured from +x; positive is to the right", 6);
    channel(angles.y, "pitch", "°", "Pitch of the car; positive is nose up", 1);
    channel(angles.z, "roll", "°", "Roll of the car; positive is right side down", 5);
    channel(portable::atan2(own.z, std::abs(own.x) + 0.5) * degreesPerRadian, "slip", "°",
            "Angle between where the car points and where it moves; positive is sliding right", 7);
    channel(glm::dot(change, car.pose.forward()), "accel.forward", "g", "Forward acceleration of the car; 0 at rest",
            2);
    channel(glm::dot(change, car.pose.right()), "accel.right", "g",
            "Sideways acceleration of the car; positive is to the right", 3);
    channel(change.y, "accel.vertical", "g", "Upward acceleration of the car; 0 at rest, and −1 in free fall", 4);
    channel(car.wheelsDown(), "wheels_down", "", "Number of wheels that touch the ground", 7);
    for (std::size_t wheel = 0; wheel < liftChannels.size(); ++wheel)
        channel(car.wheels.at(wheel).lift, liftChannels.at(wheel), "m",
                "Suspension travel: height of the wheel above its rest position", static_cast<int>(wheel));
    channel(controls.throttle, "throttle", "", "Throttle, from −1 for full reverse to 1 for full forward", 2);
    channel(controls.steer, "steer", "", "Steering, from −1 for full left to 1 for full right", 4);
    channel(controls.brake, "brake", "", "Brake, from 0 for off to 1 for full", 5);
    channel(controls.handbrake ? 1 : 0, "handbrake", "", "1 while the handbrake is on, otherwise 0", 6);
}

std::vector<ChannelInfo> CarChannels::channels() const {
    std::vector<ChannelInfo> all;
    forEachChannel({}, {}, [&](double, const char* name, const char* unit, const char* meaning, int colour) {
        all.push_back({.name = name, .unit = unit, .meaning = meaning, .colour = colour, .mayRest = true});
    });
    return all;
}

void CarChannels::sample(const CarState& car, const Controls& controls, Numbers& values) {
    forEachChannel(car, controls,
                   [&](double value, const char*, const char*, const char*, int) { values.push_back(value); });
    m_before = car.velocity;
}

std::pair<CarState, Controls> CarChannels::read(const Run& run, std::size_t frame, const Space& space) {
    const auto valueOf = [&](const char* name) { return run.tables.front().find(name)->values[frame]; };
    CarState car{{space.fromFile({valueOf("x"), valueOf("y"), valueOf("z")}),
                  axesOf({valueOf("heading"), valueOf("pitch"), valueOf("roll")})}};
    for (std::size_t wheel = 0; wheel < liftChannels.size(); ++wheel)
        car.wheels.at(wheel).lift = static_cast<float>(valueOf(liftChannels.at(wheel)));
    return {car, {.steer = static_cast<float>(valueOf("steer"))}};
}

std::vector<InputInfo> carInputs() {
    return {{.name = "throttle",
             .raisingKeys = {"Up", "W"},
             .loweringKeys = {"Down", "S"},
             .meaning = "Throttle: 1 is full forward, −1 is full reverse"},
            {.name = "steer",
             .raisingKeys = {"Right", "D"},
             .loweringKeys = {"Left", "A"},
             .meaning = "Steering: 1 is full right, −1 is full left"},
            {.name = "brake", .raisingKeys = {"B"}, .least = 0, .meaning = "Brake: 1 is full braking"},
            {.name = "handbrake", .raisingKeys = {"Space"}, .least = 0, .meaning = "Handbrake: 1 is on"},
            {.name = "reset", .raisingKeys = {"R"}, .least = 0, .meaning = "Reset: 1 puts the car back on the road"}};
}

Controls controlsFrom(std::span<const double> inputs, const Controls& own, const CarSpec& spec, const CarState& car,
                      float steerBefore, int rate) {
    const auto given = [&](std::size_t input, float otherwise, double least) {
        return std::isnan(inputs[input]) ? otherwise : static_cast<float>(std::clamp(inputs[input], least, 1.0));
    };
    Controls controls{given(0, own.throttle, -1), given(1, own.steer, -1),
                      given(2, std::isnan(inputs[0]) ? own.brake : 0, 0), given(3, own.handbrake ? 1 : 0, 0) > 0.5F};
    const float useful = spec.grip * 9.81F * spec.wheelbase / spec.lock / (glm::dot(car.velocity, car.velocity) + 1);
    if (!std::isnan(inputs[1]))
        controls.steer = glm::mix(steerBefore, controls.steer * (controls.handbrake ? 1 : std::min(useful, 1.0F)),
                                  std::min(8.0F / static_cast<float>(rate), 1.0F));
    return controls;
}

} // namespace shakedown::driving
