#pragma once

#include "analysis/containment/enclosure.h"

namespace shakedown::containment {

/// An edge of an enclosure, with a point for each cell, at the height of the ground inside. The enclosure lies on the
/// side where `crossOf` is positive. A closed outline ends where it starts.
using Outline = std::vector<glm::vec3>;

/// The enclosure's outlines. A wall up to one cell thick, with enclosed ground on both sides, gets no outline.
std::vector<Outline> outlinesOf(const Enclosure& enclosure);

/// Indices of the points to keep, so that the simplified outline is within `tolerance` of the original horizontally.
std::vector<std::size_t> cornersOf(const Outline& outline, double tolerance);

} // namespace shakedown::containment
