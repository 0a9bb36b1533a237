#pragma once

#include "sim/slide/lattice.h"

// Contacts between a particle and the slide: the lattice, its rails and the run-out.
namespace shakedown::slide {

/// A contact between a particle and a surface.
struct Touch {
    glm::dvec3 normal{}; ///< In world coordinates.
    double depth = 0;
    /// `place` is the first of the four nodes under the contact, and `shares` are their weights: two columns of this
    /// row, then of the next row. All are 0 on the run-out, which is rigid.
    std::size_t place = 0;
    std::array<double, 4> shares{};
};

/// The slide's bounding box in its own coordinates, with room for the largest particle and for a frame's motion.
particles::Box boundsOf(const Site& site, const Lattice& lattice, double frameSeconds);

/// The deepest contact with the slide of a ball at world `position`. The lattice is a height field over its rest grid.
std::optional<Touch> touchOnSlide(const Site& site, const Lattice& lattice, const glm::dvec3& position, double radius);

/// Height of a point above the lane between the rails. None if the point is not directly over or under the lane.
std::optional<double> heightOverLane(const Site& site, const Lattice& lattice, const glm::dvec3& position);

/// Velocity of the lattice at the contact, in world coordinates.
glm::dvec3 velocityAt(const Site& site, const Lattice& lattice, const Touch& touch);
double inverseMassAt(const LatticeModel& model, const Touch& touch);
void pushBack(const Site& site, const LatticeModel& model, const Touch& touch, const glm::dvec3& impulse,
              Lattice& lattice);

} // namespace shakedown::slide
