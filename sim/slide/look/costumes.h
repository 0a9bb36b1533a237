#pragma once

#include "core/draw/mesh.h"
#include "sim/slide/kinds.h"

#include <memory>

namespace shakedown::slide {

/// How one kind of rider looks. What it lacks is null.
struct Costume {
    std::string title;
    std::shared_ptr<const Mesh> body; ///< Where the kind's particles stand.
    std::shared_ptr<const Mesh> head; ///< About its own particle, as is the prop.
    std::shared_ptr<const Mesh> prop;
    Colour sleeves{};
    Colour trousers{};
    Colour skin{};
    float limbRadius = 0.072F;
};

/// Suits differ by `variant`.
const Costume& costumeOf(KindNumber kind, std::size_t variant);

} // namespace shakedown::slide
