#pragma once

#include "analysis/constraints/particle_step.h"
#include "sim/particles/rigid_shape.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace shakedown::slide {

/// A person's particles, and a dog's. Each left is followed by its right.
enum Joint : std::uint8_t {
    Head,
    Neck,
    Pelvis,
    Shoulder,
    Elbow = 5,
    Hand = 7,
    Hip = 9,
    Knee = 11,
    Foot = 13,
    Prop = 15
};

/// The body of one kind of rider. It faces +x, and stands on y = 0.
struct Kind {
    struct Particle {
        glm::dvec3 position{};
        double mass = 0;   ///< kg
        double radius = 0; ///< m
    };

    std::string name;
    bool rigid = false;
    std::vector<Particle> particles;
    std::vector<Link> bones;                ///< And the minimum distances that stand for joints.
    std::vector<Link> pose;                 ///< Their compliance is left to the rigidity.
    std::optional<Link> hat;                ///< To the last particle, which is no part of the body.
    shakedown::particles::RigidShape trunk; ///< All of a rigid one.

    [[nodiscard]] std::size_t ownParticles() const { return particles.size() - (hat ? 1 : 0); }
};

enum KindNumber : std::uint8_t { Suit, Courier, General, Secretary, Tuba, Dog, Lectern, Cake, Stair, Ball };

/// In the order of `KindNumber`. The ball is one light particle, for measuring what timing is worth.
const std::vector<Kind>& kinds();

} // namespace shakedown::slide
