#include "analysis/launches/plan.h"

#include "analysis/driving/car_channels.h"
#include "analysis/driving/standing.h"
#include "core/base/hash.h"
#include "core/base/random.h"

namespace shakedown::launches {

namespace {

std::vector<Launch> fanOf(const LaunchRules& rules) {
    std::vector<Launch> fan;
    const auto add = [&](Kind kind, double speed, double step) {
        const int steps = static_cast<int>(90 / step + 1e-9);
        for (int i = -steps; i <= steps; ++i)
            fan.push_back({.kind = kind, .speed = speed, .bearing = withoutNoise(i * step)});
    };
    for (const double speed : rules.speeds)
        add(Kind::Throttle, speed, rules.bearingStep);
    for (const auto& [kind, speed] : {std::pair(Kind::Slide, rules.slideSpeed), {Kind::Ramp, rules.rampSpeed}})
        if (speed > 0)
            add(kind, speed, rules.coarseStep);
    return fan;
}

} // namespace

const Texts& kindNames() {
    static const Texts names{"full throttle", "handbrake slide", "kerb ramp", "drop"};
    return names;
}

std::string Launch::text() const {
    if (kind == Kind::Drop)
        return "a drop from a standstill";
    return roundedText(speed) + " km/h, " + kindNames().at(static_cast<std::size_t>(kind)) + ", aimed at the " +
           (side > 0 ? "right" : "left") + " side from place " + std::to_string(place) + " on a bearing of " +
           roundedText(bearing) + "°";
}

std::size_t launchCountOf(const LaunchRules& rules) {
    const auto fan = [](double step) { return 2 * static_cast<std::size_t>(90 / step + 1e-9) + 1; };
    return 2 * static_cast<std::size_t>(rules.places) *
           (rules.speeds.size() * fan(rules.bearingStep) +
            ((rules.slideSpeed > 0 ? 1 : 0) + (rules.rampSpeed > 0 ? 1 : 0)) * fan(rules.coarseStep));
}

Plan::Plan(const ProvingGround& ground) : m_ground(ground), m_fan(fanOf(ground.rules)) {
    const std::vector<driving::Ways::Node>& nodes = ground.course->ways.nodes;
    // An edge node is already half a car's width from its wall.
    const float needed =
        ground.car->spec().turningRoom() - static_cast<float>(ground.track->audit.ground.rules.carWidth) / 2;
    for (driving::Ways::Id id = 0; id < nodes.size(); ++id)
        if (nodes[id].room() >= needed)
            m_roomy.push_back(id);
    // Each node is dealt to a drop by its position alone, so that an edit moves only the drops that were near it.
    m_dropNodes.resize(ground.rules.drops);
    for (const driving::Ways::Id id : m_dropNodes.empty() ? std::span<const driving::Ways::Id>() : m_roomy) {
        Hash place;
        for (int axis = 0; axis < 3; ++axis)
            place.add(nodes[id].at[axis] + 0.0);
        Random random(ground.seed, place.value());
        const auto drop = static_cast<std::size_t>(random.next() * ground.rules.drops);
        m_dropNodes[drop].emplace(random.next(), id);
    }
    ground.course->lap ? placeAlongLap() : spreadPlaces();
}

void Plan::placeAlongLap() {
    const auto& [ways, start, lap] = *m_ground.course;
    for (int place = 0; place < m_ground.rules.places; ++place) {
        const double distance = lap->length() * (place + (lap->closed ? 0 : 0.5)) / m_ground.rules.places;
        const driving::Ways::Id node = ways.nearest(lap->at(distance), 6);
        m_places.push_back(
            {lap->at(distance), lap->headingAt(distance), node == driving::Ways::none ? 0 : ways.nodes[node].room()});
    }
}

/// With no lap, each launch point is as far as possible from the earlier ones, and has its nearest wall on its right.
void Plan::spreadPlaces() {
    constexpr std::size_t mostCandidates = 20'000;
    const driving::Course& course = *m_ground.course;
    std::vector<std::pair<float, const driving::Ways::Node*>> candidates;
    float runUp = 0;
    for (const driving::Ways::Id id : m_roomy)
        runUp = std::clamp(course.ways.nodes[id].room() / 2, runUp, 5.0F);
    for (std::size_t i = 0; i < m_roomy.size(); i += m_roomy.size() / mostCandidates + 1)
        if (const driving::Ways::Node& node = course.ways.nodes[m_roomy[i]]; node.room() >= runUp)
            candidates.emplace_back(glm::distance(node.at, course.start), &node);
    for (int place = 0; place < m_ground.rules.places && !candidates.empty(); ++place) {
        const driving::Ways::Node& node =
            *std::ranges::max(candidates, {}, [](const auto& candidate) { return candidate.first; }).second;
        const glm::vec2 right = node.room() > 0 ? glm::normalize(node.toEdge) : glm::vec2(0, 1);
        m_places.push_back({node.at, {right.y, -right.x}, node.room()});
        for (auto& [away, other] : candidates)
            away = std::min(away, glm::distance(other->at, node.at));
    }
    m_places.resize(m_ground.rules.places, {course.start, {1, 0}});
}

std::vector<int> Plan::numbers(bool quick) const {
    const auto count = static_cast<int>(2 * m_places.size() * m_fan.size()) + m_ground.rules.drops;
    std::vector<int> numbers;
    for (int number = 1; number <= count; number += quick ? m_ground.rules.sample : 1)
        numbers.push_back(number);
    return numbers;
}

Launch Plan::launch(int number) const {
    const auto index = static_cast<std::size_t>(number - 1);
    if (index >= 2 * m_places.size() * m_fan.size())
        return {number, Kind::Drop};
    Launch launch = m_fan[index % m_fan.size()];
    launch.number = number;
    launch.place = static_cast<int>(index / m_fan.size() / 2) + 1;
    launch.side = index / m_fan.size() % 2 == 0 ? -1 : 1;
    return launch;
}

std::optional<driving::Pose> Plan::standAt(const glm::vec3& point, glm::vec2 heading) const {
    const auto pose = driving::standingPose(m_ground.track->collision, m_ground.car->spec(), point, heading);
    return pose && m_ground.region->holds(pose->position, 0, 0) ? pose : std::nullopt;
}

std::optional<driving::Pose> Plan::dropOf(int number) const {
    constexpr int tries = 20;
    constexpr float rung = 0.25F; // m
    const std::size_t drop = number - 2 * m_places.size() * m_fan.size();
    Random random(m_ground.seed, drop);
    const auto& dealt = m_dropNodes.at(drop - 1);
    auto next = dealt.begin();
    for (int attempt = 0; attempt < tries && !m_roomy.empty(); ++attempt) {
        const driving::Ways::Id node =
            next != dealt.end()
                ? next++->second
                : m_roomy[static_cast<std::size_t>(random.next() * static_cast<double>(m_roomy.size()))];
        auto pose = standAt(m_ground.course->ways.nodes[node].at, driving::turnedBy({1, 0}, random.between(0, 360)));
        if (!pose)
            continue;
        for (auto left = static_cast<float>(m_ground.rules.dropHeight); left > 0; left -= rung) {
            const driving::Pose higher{pose->position + glm::vec3(0, std::min(left, rung), 0), pose->axes};
            if (!driving::hasRoom(m_ground.track->collision, m_ground.car->spec(), higher))
                break;
            pose = higher;
        }
        return pose;
    }
    return std::nullopt;
}

std::optional<driving::Pose> Plan::startOf(const Launch& launch) const {
    if (launch.kind == Kind::Drop)
        return dropOf(launch.number);
    const Place& place = m_places[launch.place - 1];
    const glm::vec2 heading = driving::turnedBy(place.heading, launch.side * (90 - launch.bearing));
    const float offset =
        std::clamp(place.room - m_ground.car->spec().turningRoom(), 0.0F, static_cast<float>(m_ground.rules.offset));
    auto pose = standAt(place.at + atHeight(driving::turnedBy(place.heading, launch.side * 90) * offset, 0), heading);
    if (!pose)
        pose = standAt(place.at, heading);
    const driving::Ways& ways = m_ground.course->ways;
    const float room = m_ground.car->spec().turningRoom();
    for (const float wanted : {room, 1.5F * room})
        if (const driving::Ways::Id near = pose ? driving::Ways::none : ways.nearest(place.at, 8 * room, wanted);
            near != driving::Ways::none)
            pose = standAt(ways.nodes[near].at, heading);
    if (pose && launch.kind == Kind::Ramp) { // Pitch the car up as if leaving a ramp; its tail keeps its height.
        const glm::mat3 tilted = pose->axes * driving::axesOf({0, m_ground.rules.rampAngle, 0});
        const driving::Pose thrown{
            pose->position + pose->up() * glm::dot(tilted[0], pose->up()) * m_ground.car->spec().half.x, tilted};
        pose = driving::hasRoom(m_ground.track->collision, m_ground.car->spec(), thrown) ? std::optional(thrown)
                                                                                         : std::nullopt;
    }
    return pose;
}

} // namespace shakedown::launches
