#include "analysis/track/drive.h"

#include "analysis/driving/car_channels.h"
#include "analysis/driving/safety_net.h"
#include "analysis/driving/standing.h"
#include "analysis/launches/flight.h"
#include "analysis/launches/tally.h"

namespace shakedown::track {

namespace {

/// Writes the car's and the track's channels to the sink, one frame at a time.
class DriveFrames {
public:
    DriveFrames(const launches::ProvingGround& ground, Sink& sink)
        : car(ground.space(), ground.rate), m_ground(ground), m_sink(sink) {
        std::vector<ChannelInfo> channels = car.channels();
        channels.insert(
            channels.end(),
            {{.name = "height",
              .unit = "m",
              .meaning = "Height of the car's centre above the ground, or above the last ground it was over",
              .colour = 1},
             {.name = "allowed",
              .meaning = "Whether the car's centre is where the audit allows it to be",
              .colour = 2,
              .states = {"false", "true"}},
             {.name = "laps", .meaning = "Laps driven so far", .colour = 3},
             {.name = "net.firings", .meaning = "Times that the safety net has put the car back", .colour = 5}});
        for (ChannelInfo& channel : channels)
            channel.mayRest = true;
        sink.declareChannels(std::move(channels), ground.rate, {"speed", "height"});
    }

    driving::CarChannels car;

    bool add(const driving::CarState& state, const driving::Controls& controls, double laps, double firings) {
        const std::optional<float> ground = m_ground.region->groundAt(state.pose.position);
        m_floor = ground ? *ground
                         : driving::groundNear(m_ground.track->collision, state.pose.position, 1e9F).value_or(m_floor);
        m_values.clear();
        car.sample(state, controls, m_values);
        m_values.insert(m_values.end(), {state.pose.position.y - m_floor, ground ? 1.0 : 0.0, laps, firings});
        return m_sink.addFrame(m_values);
    }

private:
    const launches::ProvingGround& m_ground;
    Sink& m_sink;
    Numbers m_values;
    float m_floor = 0;
};

/// The car's starting pose: on the lap if there is one, or else at the start and facing away from the nearest wall.
driving::Pose gridPoseOf(const launches::ProvingGround& ground) {
    const auto& [ways, start, lap] = *ground.course;
    const driving::CarSpec& spec = ground.car->spec();
    const driving::Ways::Id roomy = ways.nearest(start, 30, spec.half.x);
    glm::vec3 point = roomy == driving::Ways::none ? start : ways.nodes[roomy].at;
    glm::vec2 heading = roomy == driving::Ways::none ? glm::vec2(1, 0) : -glm::normalize(ways.nodes[roomy].toEdge);
    if (lap) {
        point = lap->at(0);
        heading = lap->headingAt(0);
    }
    const glm::vec3 forward = atHeight(heading, 0);
    return driving::standingPose(ground.track->collision, spec, point, heading)
        .value_or(
            driving::Pose{point + glm::vec3(0, spec.rideHeight, 0), {forward, {0, 1, 0}, {-forward.z, 0, forward.x}}});
}

Finding neverDroveFinding(bool hasLap) {
    return {.kind = "never_drove",
            .message = hasLap ? "The car never left its start" : "The car never drove, as this track has no lap",
            .why = "A car that stands still shows nothing of the track, so no check on its frames can pass.",
            .remedy = hasLap ? "Make `seconds` longer, or give the car more power."
                             : "Give the scene a `lap`, or press Drive. `shakedown audit` checks a track with no car.",
            .invalidatesFrames = true};
}

class LapDrive {
public:
    LapDrive(const launches::ProvingGround& ground, const driving::DriverRules& rules, Sink& sink)
        : m_ground(ground), m_sink(sink), m_frames(ground, sink), m_car(ground.car->makeCar()),
          m_state(m_car->place(gridPoseOf(ground), 0)), m_net(*ground.region, ground.net, m_state.pose) {
        if (ground.course->lap)
            m_driver.emplace(*ground.course->lap, ground.car->spec(), rules);
    }

    void run(const RunRequest& request, const std::stop_token& stop) {
        constexpr std::size_t standing = 2; // Seconds to simulate when there is no lap and no user input.
        constexpr float leastDrive = 0.5F;  // Metres that the car must move to count as having driven.
        const bool isScripted = request.inputs || !request.script.variables.empty();
        const bool stands = !m_driver && !isScripted;
        const glm::vec2 grid = onPlan(m_state.pose.position);
        bool hasLeftTheGrid = false;
        const std::size_t steps = stands ? std::min(request.steps, standing * request.rate) : request.steps;
        enum Stage : std::uint8_t { Deciding, Moving, Watching };
        StageClock clock({"driver", "car", "net and channels"}, 13);
        std::array<double, 5> inputs{};
        driving::Controls controls;
        for (std::size_t frame = 0; !stop.stop_requested(); ++frame) {
            const Driving driving = request.inputs ? request.inputs->read(frame, inputs) : Driving::Source;
            if (driving == Driving::Source)
                inputs.fill(missing);
            clock.startStep();
            force(request.script, frame);
            const double laps = m_driver ? m_driver->distance() / m_ground.course->lap->length() : 0;
            if (!m_frames.add(m_state, controls, laps, static_cast<double>(m_firings.rows.size())) ||
                driving == Driving::EndOfRun || frame == steps)
                break;
            clock.lap(Watching);
            const driving::Controls own =
                m_driver ? m_driver->decide(m_state, 1.0 / request.rate) : driving::Controls{.brake = 1};
            controls = driving::controlsFrom(inputs, own, m_ground.car->spec(), m_state, controls.steer, request.rate);
            clock.lap(Deciding);
            m_state = m_car->step(controls);
            hasLeftTheGrid |= glm::distance(onPlan(m_state.pose.position), grid) > leastDrive;
            clock.lap(Moving);
            watch(static_cast<double>(frame + 1) / request.rate, inputs.back() > 0.5);
            clock.lap(Watching);
        }
        m_sink.setCost({clock.stages()});
        const bool hasDriven = isScripted || (m_driver && hasLeftTheGrid) || !m_firings.rows.empty();
        if (!hasDriven)
            m_sink.addFinding(neverDroveFinding(m_driver.has_value()));
        m_sink.addMetric({"net_firings", hasDriven ? static_cast<double>(m_firings.rows.size()) : missing});
        m_firings.needsRows = false;
        m_sink.addRecords(std::move(m_firings));
    }

private:
    void put(const driving::Pose& pose, float speed) {
        m_state = m_car->place(pose, speed);
        m_frames.car.forgetMotion();
        if (m_driver)
            m_driver->findPlace(pose.position);
    }

    void force(const Script& script, std::size_t frame) {
        std::optional<std::array<double, 7>> values;
        script.forVariablesAt(frame, [&](std::size_t index, double value) {
            const glm::dvec3 place = m_ground.space().toFile(m_state.pose.position);
            const glm::dvec3 angles = driving::anglesOf(m_state.pose);
            if (!values)
                values = {place.x, place.y, place.z, angles.x, angles.y, angles.z, glm::length(m_state.velocity) * 3.6};
            values->at(index) = value;
        });
        if (!values)
            return;
        const auto [x, y, z, heading, pitch, roll, speed] = *values;
        put({m_ground.space().fromFile({x, y, z}), driving::axesOf({heading, pitch, roll})},
            static_cast<float>(speed / 3.6));
    }

    void watch(double time, bool resets) {
        const auto rule = m_net.watch(m_state, 1.0 / m_ground.rate);
        if (rule) {
            const std::string& name = launches::nameIn(driving::SafetyNet::ruleNames(), *rule);
            const Numbers place = m_ground.space().listed(m_state.pose.position);
            m_firings.rows.push_back({time, name, place[0], place[1], place[2]});
            if (m_firings.rows.size() <= 10)
                m_sink.addFinding({"net", Severity::Warning,
                                   "The safety net caught the car at " + fixedText(time, 2) + " s: " + name + ", at " +
                                       m_ground.space().text(m_state.pose.position),
                                   "The car was put back at its last safe pose.", "Step back to see how it got there.",
                                   time - 1.0 / m_ground.rate});
        }
        if (rule || resets)
            put(m_net.safePose(), 0);
    }

    const launches::ProvingGround& m_ground;
    Sink& m_sink;
    DriveFrames m_frames;
    std::unique_ptr<driving::Car> m_car;
    driving::CarState m_state;
    driving::SafetyNet m_net;
    std::optional<driving::Driver> m_driver;
    Records m_firings{"net", {{"time", "s"}, {"rule", "", driving::SafetyNet::ruleNames()}, {"x"}, {"y"}, {"z"}}};
};

} // namespace

std::vector<Tunable> driveVariables() {
    std::vector<Tunable> variables;
    for (const char* key : {"x", "y", "z"})
        variables.push_back({.key = key,
                             .limits = {-1e9, 1e9},
                             .meaning = "Position of the car's centre, in the mesh file's coordinates"});
    for (const char* key : {"heading", "pitch", "roll"})
        variables.push_back({.key = key,
                             .limits = {-360, 360},
                             .unit = "°",
                             .meaning = "Angle of the car, as in the channel of the same name"});
    variables.push_back(
        {.key = "speed", .limits = {-1000, 1000}, .unit = "km/h", .meaning = "Forward speed of the car"});
    return variables;
}

void drive(const launches::ProvingGround& ground, const driving::DriverRules& rules, const RunRequest& request,
           Sink& sink, const std::stop_token& stop) {
    LapDrive(ground, rules, sink).run(request, stop);
}

std::optional<glm::vec3> replayLaunch(const launches::ProvingGround& ground, Sink& sink) {
    using launches::Ending;
    const launches::Plan plan(ground);
    const std::optional<driving::Pose> start = plan.startOf(plan.launch(ground.rules.replay));
    DriveFrames frames(ground, sink);
    driving::SafetyNet net(*ground.region, ground.net, start.value_or(driving::Pose())); // Never resets the car.
    bool wouldFire = false;
    const auto result = std::make_shared<const launches::Result>(
        fly(ground, plan, ground.rules.replay, *ground.car->makeCar(),
            [&](const driving::CarState& state, const driving::Controls& controls) {
                wouldFire = wouldFire || net.watch(state, 1.0 / ground.rate);
                frames.add(state, controls, 0, 0);
            }));
    const TriangleMesh& mesh = ground.track->collision.mesh();
    const std::string name = "Launch " + std::to_string(result->launch.number);
    if (!start)
        sink.refuse({{mesh.file}, name + " was " + result->text(mesh)});
    const bool escaped = result->ending == Ending::Escaped;
    sink.addFinding(
        {.kind = "launch",
         .severity = escaped ? Severity::Failure : Severity::Warning,
         .message = name + (escaped ? " " : " was ") + result->text(mesh) + "; its hash is " + result->hashText(),
         .why = "The launch: " + result->launch.text() + ". The safety net is off.",
         .time = escaped ? result->escape.time : static_cast<double>(result->steps) / ground.rate});
    sink.addMetric({"net_firings", wouldFire ? 1.0 : 0.0});
    sink.addRecords(launches::recordsOf({result}, mesh));
    sink.addRecords({"event",
                     {{"time", "s"}, {"what"}},
                     {{escaped ? result->escape.time : 1.0 * result->steps / ground.rate,
                       launches::nameIn(launches::endingNames(), result->ending)}}});
    return start ? std::optional(start->forward()) : std::nullopt;
}

} // namespace shakedown::track
