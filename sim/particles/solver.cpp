#include "sim/particles/solver.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace shakedown::particles {
namespace {

/// Moves each free particle by its speed and by gravity.
void coast(const Model& model, const State& state, std::span<glm::dvec3> to) {
    const double kept = 1 / (1 + model.drag * model.seconds);
    const glm::dvec3 fall = model.gravity * model.seconds * model.seconds;
    for (std::size_t i = 0; i < to.size(); ++i) {
        const glm::dvec3& here = state.positions[i];
        to[i] = state.inverseMasses[i] > 0 ? here + (here - state.previous[i]) * kept + fall : here;
    }
}

/// Solves one link. `softness` is compliance ÷ step², and `multiplier` is what the link has applied in this step.
inline void project(const Link& link, double softness, std::span<const double> inverseMasses,
                    std::span<glm::dvec3> positions, double& multiplier) {

    const double mobility = inverseMasses[link.a] + inverseMasses[link.b];
    const glm::dvec3 apart = positions[link.b] - positions[link.a];
    const double distance = glm::length(apart);
    if (mobility == 0 || distance == 0)
        return;
    double change = (link.length - distance - softness * multiplier) * (1 / (mobility + softness));
    if (link.isMinimum)
        change = std::max(change, -multiplier);
    multiplier += change;
    const glm::dvec3 shift = apart * (change / distance);
    positions[link.a] -= shift * inverseMasses[link.a];
    positions[link.b] += shift * inverseMasses[link.b];
}

/// Puts a particle that is within `radius` of a surface back at that distance. Returns the axis that the surface faces
/// along, or −1 if it touches none.
int expel(const Contacts& contacts, double radius, glm::dvec3& position) {
    int touched = -1;
    for (const Box& box : contacts.boxes) {
        if (position.x > box.high.x + radius || position.x < box.low.x - radius || position.z > box.high.z + radius ||
            position.z < box.low.z - radius || position.y > box.high.y + radius || position.y < box.low.y - radius)
            continue;
        double shortest = unbounded;
        for (int face = 0; face < 6; ++face) {
            const int axis = face / 2;
            const double way = (face % 2 == 0 ? box.high[axis] + radius : box.low[axis] - radius) - position[axis];
            if (std::abs(way) < std::abs(shortest) && !(face == 3 && contacts.floor >= box.low.y)) {
                shortest = way;
                touched = axis;
            }
        }
        position[std::max(touched, 0)] += shortest;
    }
    if (contacts.floor && position.y <= *contacts.floor + radius) {
        position.y = *contacts.floor + radius;
        touched = 1;
    }
    return touched;
}

void relax(const Model& model, std::span<const double> inverseMasses, std::span<glm::dvec3> positions,
           const std::function<void()>& afterPass) {
    const double perStepSquared = 1 / (model.seconds * model.seconds);
    Numbers multipliers(model.links.size());
    for (int pass = 0; pass < model.passes; ++pass) {
        for (std::size_t i = 0; i < model.links.size(); ++i)
            project(model.links[i], model.links[i].compliance * perStepSquared, inverseMasses, positions,
                    multipliers[i]);
        for (std::size_t i = 0; i < positions.size(); ++i)
            if (inverseMasses[i] > 0)
                expel(model.contacts, model.contacts.radius, positions[i]);
        if (afterPass)
            afterPass();
    }
}

void rub(const Contacts& contacts, State& state) {
    constexpr double touching = 1e-9; // m
    for (std::size_t i = 0; i < state.positions.size(); ++i) {
        glm::dvec3 trial = state.positions[i];
        const int axis = state.inverseMasses[i] > 0 ? expel(contacts, contacts.radius + touching, trial) : -1;
        if (axis < 0)
            continue;
        glm::dvec3 slide = state.positions[i] - state.previous[i];
        slide[axis] = 0;
        state.previous[i] += slide * contacts.friction;
    }
}

} // namespace

void State::add(const glm::dvec3& position, double inverseMass) {
    positions.push_back(position);
    previous.push_back(position);
    inverseMasses.push_back(inverseMass);
}

void step(const Model& model, std::span<const ParticlePush> pushes, State& state) {
    coast(model, state, state.previous);
    std::swap(state.positions, state.previous);
    for (const ParticlePush& push : pushes)
        if (state.inverseMasses[push.particle] > 0)
            state.positions[push.particle] += push.acceleration * model.seconds * model.seconds;
    relax(model, state.inverseMasses, state.positions, nullptr);
    rub(model.contacts, state);
}

void fall(const glm::dvec3& gravity, double drag, double seconds, State& state) {
    const double kept = 1 / (1 + drag * seconds);
    const glm::dvec3 drop = gravity * seconds * seconds;
    for (std::size_t i = 0; i < state.positions.size(); ++i)
        state.positions[i] += (state.positions[i] - std::exchange(state.previous[i], state.positions[i])) * kept + drop;
}

double relaxOnce(std::span<const Link> links, double compliance, double seconds, State& state) {
    const double perStepSquared = 1 / (seconds * seconds);
    double multiplier = 0;
    for (const Link& link : links) {
        multiplier = 0;
        // Most minimum-distance links are slack, and this test needs no square root.
        const glm::dvec3 apart = state.positions[link.b] - state.positions[link.a];
        if (!link.isMinimum || glm::dot(apart, apart) < link.length * link.length)
            project(link, compliance * perStepSquared, state.inverseMasses, state.positions, multiplier);
    }
    return std::abs(multiplier) * perStepSquared;
}

SolverReading measure(const Model& model, const ParticlePush& push, const State& state) {
    std::vector<glm::dvec3> coasted(state.positions.size());
    coast(model, state, coasted);
    return readSolver({state.positions, coasted, state.inverseMasses, model.links, push, model.seconds,
                       [&](std::span<glm::dvec3> positions, const std::function<void()>& afterPass) {
                           relax(model, state.inverseMasses, positions, afterPass);
                       }});
}

} // namespace shakedown::particles
