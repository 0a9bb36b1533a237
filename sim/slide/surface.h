#pragma once

#include "sim/slide/lattice.h"

// What a particle meets of the slide: the lattice, its rails and the run-out.
namespace shakedown::slide {

/// Where a particle is pressed into something.
struct Touch {
    glm::dvec3 normal{}; ///< In the world.
    double depth = 0;
    /// The nodes that it rests on, by the place of the first, and the share that each bears: this row and the next,
    /// at this column and the next. None for the run-out, which is stiff.
    std::size_t place = 0;
    std::array<double, 4> shares{};
};

/// In the slide's own coordinates, with room for the largest particle and for a frame's motion.
particles::Box boundsOf(const Site& site, const Lattice& lattice, double frameSeconds);

/// The deepest touch of a ball at `position` in the world. The lattice is taken as a field of heights over its rest
/// grid.
std::optional<Touch> touchOnSlide(const Site& site, const Lattice& lattice, const glm::dvec3& position, double radius);

/// How far a point is above the lane between the rails; none if it is not over or under that.
std::optional<double> heightOverLane(const Site& site, const Lattice& lattice, const glm::dvec3& position);

/// In the world.
glm::dvec3 velocityAt(const Site& site, const Lattice& lattice, const Touch& touch);
double inverseMassAt(const LatticeModel& model, const Touch& touch);
void pushBack(const Site& site, const LatticeModel& model, const Touch& touch, const glm::dvec3& impulse,
              Lattice& lattice);

} // namespace shakedown::slide
