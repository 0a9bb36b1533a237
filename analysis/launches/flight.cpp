#include "analysis/launches/flight.h"

#include "analysis/driving/safety_net.h"
#include "analysis/driving/standing.h"
#include "analysis/launches/way_out.h"
#include "core/base/hash.h"

namespace shakedown::launches {

namespace {

/// Controls that try to free a stuck car: reverse, then back and forth at full steering each way, a second at a time.
driving::Controls struggleAt(double time) {
    constexpr std::array<driving::Controls, 7> tries{{{-1, 0}, {-1, 0}, {-1, -1}, {1, 1}, {-1, 1}, {1, -1}, {1, 0}}};
    return tries.at(static_cast<std::size_t>(time) % tries.size());
}

/// Detects that a car has stopped, though it may still jitter.
class RestWatch {
public:
    explicit RestWatch(int rate) : m_needed(rate * 3 / 4) {}

    bool isAtRest(const driving::Pose& pose) {
        constexpr float shiver = 0.03F; // m, and rad.
        if (glm::distance(pose.position, m_since.position) > shiver ||
            glm::distance(pose.up(), m_since.up()) > shiver ||
            glm::distance(pose.forward(), m_since.forward()) > shiver / 3) {
            m_since = pose;
            m_steps = 0;
        }
        return ++m_steps > m_needed;
    }

private:
    int m_needed;
    int m_steps = 0;
    driving::Pose m_since;
};

class Flight {
public:
    Flight(const ProvingGround& ground, driving::Car& car, const Onlooker& onlooker)
        : m_ground(ground), m_rules(ground.rules), m_car(car), m_onlooker(onlooker),
          m_steps(static_cast<int>(std::lround(m_rules.seconds * ground.rate))) {}

    Result run(const Launch& launch, const driving::Pose& start) {
        Result result{{launch}};
        see(m_car.place(start, static_cast<float>(launch.speed / 3.6)), {});
        charge(launch);
        const bool isFree = m_escapedAt || getsFree();
        result.end = m_state.pose.position;
        result.isOverturned = m_state.pose.up().y < 0.3F;
        result.steps = static_cast<int>(m_path.size()) - 1;
        result.hash = m_hash.value();
        result.path = shortPath();
        if (m_escapedAt) {
            result.ending = Ending::Escaped;
            result.escape = wayOutOf(m_ground, m_path, *m_escapedAt);
        } else if (!isFree &&
                   driving::isPerched(m_state, m_ground.region->groundAt(result.end), m_ground.net.perchedBy)) {
            result.ending = Ending::Perched;
        } else if (!isFree) {
            result.ending = Ending::Pinned;
            result.confirmation = confirm(result.end);
        }
        return result;
    }

private:
    void see(const driving::CarState& state, const driving::Controls& controls) {
        m_state = state;
        const glm::vec3& position = state.pose.position;
        for (const glm::vec3& part : {position, state.velocity, state.pose.forward(), state.pose.up()})
            for (int axis = 0; axis < 3; ++axis)
                m_hash.add(part[axis] + 0.0); // So that −0 is 0.
        if (!m_escapedAt && !m_ground.region->holds(position, static_cast<float>(m_rules.slack),
                                                    static_cast<float>(m_ground.net.underBy)))
            m_escapedAt = m_path.size();
        m_path.push_back(position);
        if (m_onlooker)
            m_onlooker(state, controls);
    }

    [[nodiscard]] double timeOf(int step) const { return static_cast<double>(step) / m_ground.rate; }

    void charge(const Launch& launch) {
        constexpr float fallen = 10; // m under the whole mesh.
        RestWatch rest(m_ground.rate);
        for (int step = 0; step < m_steps && m_state.pose.position.y > m_ground.region->bottom() - fallen; ++step) {
            const bool slides = launch.kind == Kind::Slide && timeOf(step) < m_rules.slideFor;
            driving::Controls controls{.throttle = 1};
            if (slides)
                controls = {.steer = static_cast<float>(launch.bearing < 0 ? -launch.side : launch.side),
                            .handbrake = true};
            if (launch.kind == Kind::Drop)
                controls = {.brake = 1};
            see(m_car.step(controls), controls);
            if (m_rules.endsSettled && !slides && rest.isAtRest(m_state.pose))
                return;
        }
    }

    bool getsFree() {
        const glm::vec3 from = m_state.pose.position;
        RestWatch rest(m_ground.rate);
        int wheelsDown = 0;
        for (int step = 0; step < m_steps; ++step) {
            see(m_car.step(struggleAt(timeOf(step))), struggleAt(timeOf(step)));
            if (m_escapedAt || glm::distance(from, m_state.pose.position) >= m_rules.pinnedWithin)
                return true;
            wheelsDown += m_state.wheelsDown();
            if (m_rules.endsSettled && wheelsDown == 0 &&
                rest.isAtRest(m_state.pose)) // With no wheel down, the controls can do nothing.
                break;
        }
        return false;
    }

    /// Tests whether a car can drive off from `spot`, or from the nearest spot with room, on each of eight headings.
    Confirmation confirm(const glm::vec3& spot) {
        const driving::CarSpec& spec = m_ground.car->spec();
        const driving::Ways& ways = m_ground.course->ways;
        const glm::vec3 foot = atHeight(onPlan(spot), m_ground.region->groundAt(spot).value_or(spot.y));
        const driving::Ways::Id near = ways.nearest(foot, 2 * spec.turningRoom());
        const driving::Ways::Id roomy = ways.nearest(foot, 6 * spec.turningRoom(), spec.turningRoom());
        Confirmation confirmation{.hasWayBack = near != driving::Ways::none};
        for (int heading = 0; heading < 8; ++heading) {
            const auto standAt = [&](const glm::vec3& point) {
                return driving::standingPose(m_ground.track->collision, spec, point,
                                             driving::turnedBy({1, 0}, 45 * heading));
            };
            std::optional<driving::Pose> pose = standAt(foot);
            for (const driving::Ways::Id node : {near, roomy})
                if (!pose && node != driving::Ways::none)
                    pose = standAt(ways.nodes[node].at);
            confirmation.freeHeadings += pose && drivesOff(*pose) ? 1 : 0;
        }
        return confirmation;
    }

    bool drivesOff(const driving::Pose& pose) {
        m_car.place(pose, 0);
        for (int step = 0; step < m_steps; ++step)
            if (glm::distance(m_car.step(struggleAt(timeOf(step))).pose.position, pose.position) >=
                m_rules.pinnedWithin)
                return true;
        return false;
    }

    [[nodiscard]] std::vector<glm::vec3> shortPath() const {
        const std::size_t stride = std::max(m_ground.rate / 20, 1);
        std::vector<glm::vec2> plan;
        for (std::size_t step = 0; step < m_path.size() + stride - 1; step += stride)
            plan.push_back(onPlan(m_path[std::min(step, m_path.size() - 1)]));
        std::vector<glm::vec3> kept;
        for (const std::size_t corner : simplified(plan, 0.5F))
            kept.push_back(m_path[std::min(corner * stride, m_path.size() - 1)]);
        return kept;
    }

    const ProvingGround& m_ground;
    const LaunchRules& m_rules;
    driving::Car& m_car;
    const Onlooker& m_onlooker;
    int m_steps;
    driving::CarState m_state;
    std::vector<glm::vec3> m_path; ///< A point for each step.
    std::optional<std::size_t> m_escapedAt;
    Hash m_hash;
};

} // namespace

Result fly(const ProvingGround& ground, const Plan& plan, int number, driving::Car& car, const Onlooker& onlooker) {
    const Launch launch = plan.launch(number);
    const std::optional<driving::Pose> start = plan.startOf(launch);
    return start ? Flight(ground, car, onlooker).run(launch, *start) : Result{{launch, Ending::NoRoom}};
}

} // namespace shakedown::launches
