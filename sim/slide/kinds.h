#pragma once

#include "analysis/constraints/particle_step.h"
#include "sim/particles/rigid_shape.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace shakedown::slide {

/// Indices of a person's or a dog's particles. A paired joint names the left one; add 1 for the right.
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
    std::vector<Link> bones;                ///< Includes the minimum-distance links that act as joint limits.
    std::vector<Link> pose;                 ///< Springs that hold the pose; the rider's rigidity sets their compliance.
    std::optional<Link> hat;                ///< Link to the hat: the last particle, which is not part of the body.
    shakedown::particles::RigidShape trunk; ///< For a rigid kind, this is the whole body.

    [[nodiscard]] std::size_t ownParticles() const { return particles.size() - (hat ? 1 : 0); }
};

enum KindNumber : std::uint8_t { Suit, Courier, General, Secretary, Tuba, Dog, Lectern, Cake, Stair, Ball };

/// Every kind, in `KindNumber` order. The ball is one light particle, used to measure the effect of a shove's timing.
const std::vector<Kind>& kinds();

} // namespace shakedown::slide
