#pragma once

#include "core/draw/mesh.h"
#include "sim/slide/kinds.h"

#include <memory>

namespace shakedown::slide {

/// How one kind of rider looks. A mesh that the kind does not have is null.
struct Costume {
    std::string title;
    std::shared_ptr<const Mesh> body; ///< In the same coordinates as the kind's particles.
    std::shared_ptr<const Mesh> head; ///< Relative to the head's particle; `prop` is relative to its own.
    std::shared_ptr<const Mesh> prop;
    Colour sleeves{};
    Colour trousers{};
    Colour skin{};
    float limbRadius = 0.072F;
};

/// `variant` chooses among the costumes for `Suit`. Other kinds ignore it.
const Costume& costumeOf(KindNumber kind, std::size_t variant);

} // namespace shakedown::slide
