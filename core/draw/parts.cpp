#include "core/draw/parts.h"

#include <algorithm>

namespace shakedown {

void addPrism(Mesh& mesh, const std::vector<glm::vec2>& outline, float near, float far, Colour colour) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::vec2 next = outline[(i + 1) % outline.size()];
        mesh.addQuad({outline[i], near}, {next, near}, {next, far}, {outline[i], far}, colour);
    }
    for (const float z : {near, far})
        for (std::size_t i = 1; i + 2 < outline.size(); i += 2)
            mesh.addQuad({outline[0], z}, {outline[i], z}, {outline[i + 1], z}, {outline[i + 2], z}, colour);
}

void addPatch(Mesh& mesh, glm::vec2 low, glm::vec2 high, float height, Colour colour) {
    mesh.addQuad({low.x, height, low.y}, {high.x, height, low.y}, {high.x, height, high.y}, {low.x, height, high.y},
                 colour);
}

Colour alarmColour(double share) {
    const float doubled = 2 * static_cast<float>(share >= 0 ? std::min(share, 1.0) : 0);
    return doubled < 1 ? glm::mix(rgb(0x4aa8f0), rgb(0xffd84a), doubled)
                       : glm::mix(rgb(0xffd84a), rgb(0xf0322c), doubled - 1);
}

} // namespace shakedown
