#include "core/draw/trees.h"

#include "core/base/random.h"

namespace shakedown {

void addTree(Mesh& mesh, glm::vec3 foot, int number) {
    constexpr glm::vec3 up(0, 1, 0);
    Random random(number);
    const auto height = static_cast<float>(random.between(6, 13));
    const auto shade = static_cast<float>(random.next());
    mesh.addTube(foot - up, height * 0.04F, foot + up * height * 0.6F, 0, 3, rgb(0x6b4c33));
    if (random.next() < 0.15) {
        mesh.addBall(foot + up * height * 0.48F, glm::vec3(0.27F, 0.3F, 0.27F) * height, 6,
                     glm::mix(rgb(0x74a53c), rgb(0xc9b043), shade * shade));
        return;
    }
    const Colour needles = glm::mix(rgb(0x265f3f), rgb(0x43854a), shade);
    mesh.addTube(foot + up * height * 0.17F, height * 0.25F, foot + up * height * 0.72F, 0, 6, needles);
    mesh.addTube(foot + up * height * 0.48F, height * 0.18F, foot + up * height, 0, 6, needles * 1.12F);
}

} // namespace shakedown
