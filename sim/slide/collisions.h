#pragma once

#include "sim/slide/apron.h"

namespace shakedown::slide {

/// Two riders, and those of their particles that may meet within a frame.
struct NearPair {
    std::size_t first = 0;
    std::size_t second = 0;
    std::vector<std::pair<std::uint8_t, std::uint8_t>> particles;
};

std::vector<NearPair> nearPairsOf(const Model& model, const Apron& apron);

/// A sleeping rider is as still as the tarmac, until it is hit hard enough to wake.
void collideRiders(const Model& model, const std::vector<NearPair>& pairs, double time, Apron& apron);

/// With the slide, the tarmac, the sill and the limousine. `bounds` are the slide's.
void collideWithWorld(const Model& model, const particles::Box& bounds, double time, bool keepContacts, Apron& apron);

/// m between their nearest particles; negative if they overlap.
double gapBetween(const Rider& a, const Rider& b);

} // namespace shakedown::slide
