#include "sim/ground/visit.h"

#include "analysis/driving/car_channels.h"

namespace shakedown::ground {

const Texts& Visit::phaseNames() {
    static const Texts names{"waiting", "settling", "driving", "finished"};
    return names;
}

Visit::Visit(const Site& site, const Parameters& parameters, int rate)
    : m_site(site), m_parameters(parameters), m_rate(rate),
      m_gauge(site.capture(), parameters.gap.radius, parameters.gap.leastPoints) {
    for (const bool withGround : {false, true}) {
        const TriangleSource source = [=, backstop = terrain::planeFloor(site.floors.backstop),
                                       ground = site.floors.used](const glm::vec3& low, const glm::vec3& high,
                                                                  const TriangleVisitor& visit) {
            backstop->forTriangles(low, high, visit);
            if (withGround)
                ground->forTriangles(low, high, visit);
        };
        m_models.at(withGround ? 1 : 0) = car::modelOf(parameters.car, car::terrainOf(source), rate);
    }
    m_car = m_models[0]->makeCar();
    if (site.route)
        m_driver.emplace(*site.route, m_models[0]->spec(), parameters.driver);
    phase = parameters.spawn.wait ? Phase::Waiting : Phase::Settling;
    place();
    m_firstDistance = m_driver ? m_driver->distance() : 0;
}

void Visit::place() {
    state = m_car->place(*m_site.start, 0);
    wasPlaced = m_isFalling = true;
    if (m_driver)
        m_driver->findPlace(state.pose.position);
}

void Visit::raceTheGround() {
    const SpawnParameters& spawn = m_parameters.spawn;
    const bool arrives = !hasGround && !spawn.never && time() >= spawn.delay;
    if (arrives) { // As in a game engine, the car stays wherever it has fallen to.
        const driving::Car::Snapshot snapshot = m_car->save();
        m_car = m_models[1]->makeCar();
        m_car->restore(snapshot);
        hasGround = true;
    }
    if (!arrives && (m_landedAt || time() < spawn.timeOut))
        return;
    events.rows.push_back({time(), arrives ? "ground arrived" : "timed out", missing});
    m_landedAt = m_landedAt.value_or(time());
    if (phase == Phase::Waiting) {
        place();
        phase = Phase::Settling;
    }
}

void Visit::step(std::span<const double> inputs) {
    wasPlaced = false;
    raceTheGround();
    ++m_frame;
    if (phase == Phase::Waiting)
        return;
    m_isPlayed |= std::ranges::any_of(inputs, [](double input) { return std::abs(input) > 0; });
    if (m_isPlayed && phase == Phase::Settling && !m_isFalling)
        phase = Phase::Driving;
    const bool hasLeft = m_isPlayed && hasGround && isOffTheScan();
    if (hasLeft)
        events.rows.push_back({time(), leftTheScan, missing});
    if (hasLeft || inputs.back() > 0.5)
        place();
    const driving::Controls own =
        m_driver && phase == Phase::Driving ? m_driver->decide(state, 1.0 / m_rate) : driving::Controls{.brake = 1};
    controls = driving::controlsFrom(inputs, own, m_models[0]->spec(), state, controls.steer, m_rate);
    const float fall = -state.velocity.y;
    state = m_car->step(controls);
    watch(fall);
}

void Visit::watch(float fallBefore) {
    constexpr double restsAfter = 0.5; // s
    constexpr double longestSettling = 8;
    constexpr float creep = 0.06F; // m/s; Bullet's brakes let a car slip this much on a slope.
    if (m_isFalling && (state.wheelsDown() > 0 ||
                        -state.velocity.y < fallBefore)) { // Record the thump at the landing, not at the spawn.
        m_isFalling = false;
        events.rows.push_back({time(), "thump", std::max<double>(fallBefore, 0)});
        landingSpeed = std::isnan(landingSpeed) ? std::max(fallBefore, 0.0F) : landingSpeed;
    }
    m_stillFor = !m_isFalling && glm::length(state.velocity) < creep ? m_stillFor + 1.0 / m_rate : 0;
    if (phase == Phase::Settling && m_landedAt && time() > *m_landedAt + restsAfter &&
        (m_stillFor > restsAfter || time() > *m_landedAt + longestSettling)) {
        phase = Phase::Driving;
        events.rows.push_back({time(), "at rest", missing});
    } else if (phase == Phase::Driving && (m_driver || !m_isPlayed)) {
        const bool isRound =
            m_driver && m_site.route->closed && m_driver->distance() > m_firstDistance + m_site.route->length();
        const bool isAtTheEnd =
            !m_driver || (!m_site.route->closed && m_driver->distance() > m_site.route->length() - 5 && m_stillFor > 0);
        phase = isRound || isAtTheEnd ? Phase::Finished : phase;
    }
}

std::array<double, 4> Visit::gaps() {
    const driving::CarSpec& spec = m_models[0]->spec();
    std::array<double, 4> gaps{};
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        const driving::CarState::Wheel& wheel = state.wheels.at(i);
        gaps.at(i) = m_gauge.gapAt(wheel.down ? wheel.contact
                                              : state.pose.position +
                                                    state.pose.axes *
                                                        (spec.hub(i) + glm::vec3(0, wheel.lift - spec.wheelRadius, 0)));
    }
    return gaps;
}

bool Visit::isOffTheScan() const {
    constexpr float margin = 5; // m
    const Capture& capture = m_site.capture();
    const glm::vec2 first = onPlan(capture.space.fromFile(capture.low));
    const glm::vec2 last = onPlan(capture.space.fromFile(capture.high));
    const glm::vec2 at = onPlan(state.pose.position);
    return glm::clamp(at, glm::min(first, last) - margin, glm::max(first, last) + margin) != at;
}

bool Visit::isOnBackstop() const {
    return std::ranges::any_of(state.wheels, [&](const driving::CarState::Wheel& wheel) {
        return wheel.down && std::abs(wheel.contact.y - m_site.floors.backstop) < 1e-3F;
    });
}

} // namespace shakedown::ground
