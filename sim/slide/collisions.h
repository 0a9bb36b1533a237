#pragma once

#include "sim/slide/apron.h"

namespace shakedown::slide {

/// Two riders, and the pairs of their particles that may collide within one frame.
struct NearPair {
    std::size_t first = 0;
    std::size_t second = 0;
    std::vector<std::pair<std::uint8_t, std::uint8_t>> particles;
};

std::vector<NearPair> nearPairsOf(const Model& model, const Apron& apron);

/// Collides riders with each other. A sleeping rider is immovable until it is hit hard enough to wake.
void collideRiders(const Model& model, const std::vector<NearPair>& pairs, double time, Apron& apron);

/// Collides riders with the slide, the tarmac, the sill and the limousine. `bounds` is the slide's bounding box.
void collideWithWorld(const Model& model, const particles::Box& bounds, double time, bool keepContacts, Apron& apron);

/// Gap between two riders' nearest particles, in metres; negative if they overlap.
double gapBetween(const Rider& a, const Rider& b);

} // namespace shakedown::slide
