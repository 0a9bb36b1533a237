#include "sim/hose/look/station.h"

#include "core/draw/parts.h"
#include "core/draw/trees.h"
#include "sim/hose/layout.h"

#include <algorithm>

namespace shakedown::hose {
namespace {

constexpr Colour brandRed = rgb(0xd8382e);
constexpr Colour enamel = rgb(0xf4f2ec);
constexpr Colour rubber = rgb(0x22252a);
constexpr Colour steel = rgb(0xc4c9d0);
constexpr Colour glass = rgb(0x2c4258);

constexpr glm::vec3 signCentre(-4.0F, 2.15F, -2.2F);
constexpr float pumpFront = static_cast<float>(pumpBox.high.z);

Mesh groundMesh() {
    Mesh mesh;
    addPatch(mesh, {-900, -900}, {900, 900}, -0.2F, rgb(0x86b35a));
    addPatch(mesh, {-900, 9}, {900, 17}, -0.06F, rgb(0x4a4d55));
    for (int dash = -20; dash < 20; ++dash)
        addPatch(mesh, {static_cast<float>(dash) * 6, 12.9F}, {static_cast<float>(dash) * 6 + 3, 13.1F}, -0.03F,
                 enamel);
    addPatch(mesh, {-12, -15}, {15, 9}, -0.004F, rgb(0x8f8e8b)); // Shows in the joints between the slabs.
    for (int x = -4; x < 5; ++x) {
        for (int z = -5; z < 3; ++z) {
            const glm::vec2 corner = glm::vec2(x, z) * 3.0F;
            addPatch(mesh, corner + 0.02F, corner + 2.98F, 0,
                     rgb(0xbdbab2) * (1 - 0.018F * static_cast<float>((x * 7 + z * 13 + 99) % 4)));
        }
    }
    for (const float z : {0.9F, -2.5F})
        addPatch(mesh, {1.2F, z}, {6.4F, z + 0.1F}, 0.006F, rgb(0xf0c840));
    return mesh;
}

Mesh pumpMesh() {
    const glm::vec3 low = pumpBox.low;
    const glm::vec3 high = pumpBox.high;
    Mesh mesh;
    mesh.addBox({low.x - 0.75F, 0, low.z - 0.06F}, {high.x + 0.02F, 0.1F, high.z + 0.06F}, rgb(0xd9d6cc));
    mesh.addBox(low, {high.x, 0.95F, high.z}, brandRed);
    mesh.addBox({low.x, 0.95F, low.z}, {high.x, 1.72F, high.z}, enamel);
    mesh.addBox({low.x - 0.03F, 1.72F, low.z - 0.03F}, high + glm::vec3(0.03F, 0, 0.03F), brandRed);
    mesh.addBox({low.x - 0.005F, 0.62F, low.z - 0.005F}, {high.x + 0.005F, 0.72F, high.z + 0.005F}, enamel);
    mesh.addBox({low.x + 0.07F, 1.2F, high.z}, {high.x - 0.07F, 1.66F, high.z + 0.01F}, rubber);
    for (int grade = 0; grade < 3; ++grade) {
        const float x = low.x + 0.13F + 0.21F * static_cast<float>(grade);
        mesh.addBox({x, 1.01F, high.z}, {x + 0.17F, 1.13F, high.z + 0.02F},
                    rgb(std::array{0xf0c840U, 0x3c9a5fU, 0x2f7fd0U}.at(grade)));
    }
    mesh.addBall({(low.x + high.x) / 2, 2.13F, 0}, {0.22F, 0.22F, 0.09F}, 14, enamel);
    mesh.addBall({(low.x + high.x) / 2, 2.13F, 0}, {0.13F, 0.13F, 0.105F}, 14, brandRed);
    mesh.addTube({high.x, outlet.y, 0}, 0.07F, outlet, 0.05F, 10, steel);
    mesh.addTube({low.x - 0.5F, 0, 0}, 0.08F, {low.x - 0.5F, 0.95F, 0}, 0.08F, 10, rgb(0xf0c840));
    return mesh;
}

Mesh signMesh() {
    Mesh mesh;
    const auto board = [&](glm::vec2 low, glm::vec2 high, float depth, Colour colour) {
        mesh.addBox(signCentre + glm::vec3(low, -0.1F), signCentre + glm::vec3(high, depth), colour);
    };
    for (const float side : {-0.75F, 0.65F})
        board({side, -signCentre.y}, {side + 0.1F, 0}, -0.01F, steel);
    board({-1.1F, -0.55F}, {1.1F, 0.55F}, 0, enamel);
    board({-1.0F, -0.45F}, {1.0F, 0.45F}, 0.01F, rubber);
    board({-1.1F, 0.55F}, {1.1F, 1.3F}, 0, brandRed);
    // The sign's logo is a drop of fuel.
    mesh.addBall(signCentre + glm::vec3(0, 0.83F, 0), {0.19F, 0.19F, 0.05F}, 14, enamel);
    const glm::vec3 point = signCentre + glm::vec3(0, 1.22F, 0.02F);
    mesh.addQuad(point, point + glm::vec3(-0.17F, -0.31F, 0), point + glm::vec3(0, -0.4F, 0),
                 point + glm::vec3(0.17F, -0.31F, 0), enamel);
    return mesh;
}

Mesh carMesh() {
    constexpr Colour paint = rgb(0x2f8fe0);
    const auto near = static_cast<float>(carBody.high.z);
    const auto far = static_cast<float>(carBody.low.z);
    Mesh mesh;
    addPrism(mesh,
             {{1.66F, 0.28F},
              {1.6F, 0.6F},
              {1.66F, 0.92F},
              {2.3F, 0.96F},
              {4.7F, 0.95F},
              {5.7F, 0.8F},
              {5.8F, 0.55F},
              {5.74F, 0.28F}},
             near, far, paint);
    addPrism(mesh, {{2.3F, 0.95F}, {2.8F, 1.41F}, {4.15F, 1.41F}, {4.75F, 0.95F}}, near - 0.1F, far + 0.1F, glass);
    addPrism(mesh, {{2.74F, 1.39F}, {2.85F, 1.46F}, {4.1F, 1.46F}, {4.22F, 1.39F}}, near - 0.08F, far + 0.08F, paint);
    for (const float z : {near, far}) {
        const float out = z == near ? 1 : -1;
        const float pillars = z - out * 0.11F;
        for (const auto& [foot, head] : {std::pair(2.32F, 2.8F), std::pair(3.5F, 3.5F), std::pair(4.73F, 4.15F)})
            mesh.addTube({foot, 0.94F, pillars}, 0.05F, {head, 1.42F, pillars}, 0.045F, 6, paint);
        for (const float x : {2.55F, 4.95F}) {
            mesh.addTube({x, 0.36F, z - out * 0.1F}, 0.41F, {x, 0.36F, z + out * 0.004F}, 0.41F, 18, rgb(0x14161a));
            mesh.addTube({x, 0.33F, z - out * 0.2F}, 0.33F, {x, 0.33F, z + out * 0.03F}, 0.33F, 18, rubber * 1.4F);
            mesh.addTube({x, 0.33F, z}, 0.2F, {x, 0.33F, z + out * 0.045F}, 0.18F, 12, steel);
        }
        for (const float x : {2.95F, 3.65F})
            mesh.addTube({x, 0.82F, z}, 0.02F, {x + 0.16F, 0.82F, z}, 0.02F, 6, steel);
        mesh.addBox({1.59F, 0.68F, z + out * 0.005F}, {1.76F, 0.82F, z - out * 0.4F}, brandRed);
        mesh.addBox({5.6F, 0.6F, z + out * 0.005F}, {5.79F, 0.73F, z - out * 0.35F}, rgb(0xfff3c4));
    }
    for (const float x : {1.54F, 5.7F})
        mesh.addBox({x, 0.32F, far - 0.02F}, {x + 0.17F, 0.47F, near + 0.02F}, steel);
    const glm::vec3 filler(seat.x, seat.y - 0.06, near);
    mesh.addTube(filler, 0.085F, filler + glm::vec3(0, 0, 0.008F), 0.085F, 12, rubber);
    mesh.addBox(filler + glm::vec3(0.09F, -0.09F, 0), filler + glm::vec3(0.105F, 0.09F, 0.16F), paint);
    return mesh;
}

Mesh shopMesh() {
    Mesh mesh;
    mesh.addBox({5, 0, -14.5F}, {15, 3.0F, -9}, enamel);
    mesh.addBox({4.7F, 2.6F, -14.8F}, {15.3F, 3.2F, -8.5F}, brandRed);
    for (int pane = 0; pane < 5; ++pane) {
        const float x = 5.5F + 1.85F * static_cast<float>(pane);
        mesh.addBox({x, pane == 1 ? 0.05F : 0.8F, -9}, {x + 1.6F, 2.4F, -8.97F}, glass * 1.5F);
    }
    return mesh;
}

Mesh woodMesh() {
    Mesh mesh;
    for (int number = 0; number < 46; ++number) {
        const float angle = 2.7F + 0.088F * static_cast<float>(number);
        const auto distance = static_cast<float>(62 + number * 37 % 41);
        addTree(mesh, {distance * std::cos(angle), -0.2F, std::min(distance * std::sin(angle), 6.0F)}, number);
    }
    return mesh;
}

/// Draws `text` as seven-segment digits that end at `right` and face +z.
void addNumber(const std::string& text, glm::vec3 right, float height, Colour colour, Strokes& strokes) {
    constexpr std::array<unsigned, 10> lit{0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
    constexpr std::array<glm::vec4, 7> segments{{{0, 1, 1, 1},
                                                 {1, 1, 1, 0.5F},
                                                 {1, 0.5F, 1, 0},
                                                 {0, 0, 1, 0},
                                                 {0, 0, 0, 0.5F},
                                                 {0, 0.5F, 0, 1},
                                                 {0, 0.5F, 1, 0.5F}}};
    const glm::vec2 size(height * 0.5F, height);
    for (const char c : std::string(text.rbegin(), text.rend())) {
        right.x -= c == '.' ? 0 : size.x;
        if (c == '.')
            strokes.lines.push_back(
                {right - glm::vec3(height * 0.03F, 0, 0), right + glm::vec3(height * 0.03F, 0, 0), colour});
        for (std::size_t i = 0; c >= '0' && c <= '9' && i < segments.size(); ++i)
            if (const glm::vec4 ends = segments.at(i) * glm::vec4(size, size); (lit.at(c - '0') >> i & 1U) != 0)
                strokes.lines.push_back(
                    {right + glm::vec3(ends.x, ends.y, 0), right + glm::vec3(ends.z, ends.w, 0), colour});
        right.x -= height * 0.24F;
    }
}

const About aboutPump{"The pump", {"price", "pressure", "gallons", "bill", "pumped.", "spilt."}};
const About aboutSign{"The sign", {"price", "pressure", "thrust"}};

} // namespace

const std::vector<Shape>& stationShapes() {
    const auto shape = [](const char* id, Mesh mesh, About about, Shape::Finish finish = Shape::Finish::Solid) {
        return Shape{.id = id,
                     .layer = finish == Shape::Finish::Ground ? "Ground" : "Station",
                     .mesh = std::make_shared<const Mesh>(std::move(mesh)),
                     .finish = finish,
                     .about = std::move(about)};
    };
    static const std::vector<Shape> shapes{
        shape("ground", groundMesh(), {"The ground", {"spilt.", "jet.reach"}}, Shape::Finish::Ground),
        shape("pump", pumpMesh(), aboutPump),
        shape("sign", signMesh(), aboutSign),
        shape("car", carMesh(), {"The car", {"state", "pumped."}}),
        shape("shop", shopMesh(), {"The shop"}),
        shape("trees", woodMesh(), {"A tree"})};
    return shapes;
}

void addDisplays(double price, double bill, double gallons, Drawing& drawing) {
    constexpr Colour glow = rgb(0xffd23c);
    Strokes sign{"price", "Station", {}, 0.035F, false, aboutSign};
    addNumber(fixedText(price, 2), signCentre + glm::vec3(price < 10 ? 0.72F : 0.9F, -0.27F, 0.06F), 0.54F, glow, sign);
    Strokes meter{"meter", "Station", {}, 0.009F, false, aboutPump};
    const auto right = static_cast<float>(pumpBox.high.x) - 0.12F;
    addNumber(fixedText(std::fmod(bill, 1000), 2), {right, 1.47F, pumpFront + 0.03F}, 0.14F, glow, meter);
    addNumber(fixedText(std::fmod(gallons, 1000), 2), {right, 1.26F, pumpFront + 0.03F}, 0.14F, enamel, meter);
    drawing.strokes.push_back(std::move(sign));
    drawing.strokes.push_back(std::move(meter));
}

Mesh nozzleMesh() {
    constexpr Colour cover = rgb(0x22b35e);
    Mesh mesh;
    mesh.addTube({-0.1F, 0, 0}, 0.036F, {-0.03F, 0, 0}, 0.04F, 10, steel);
    mesh.addTube({-0.03F, 0, 0}, 0.04F, {0.08F, 0.025F, 0}, 0.042F, 10, cover);
    mesh.addBox({0.06F, -0.035F, -0.042F}, {0.16F, 0.085F, 0.042F}, cover);
    mesh.addTube({0.15F, 0.04F, 0}, 0.024F, {0.24F, 0.032F, 0}, 0.019F, 8, steel);
    mesh.addTube({0.235F, 0.033F, 0}, 0.019F, {0.3F, 0, 0}, 0.018F, 8, steel);
    const std::array<glm::vec3, 4> guard{
        {{-0.04F, -0.02F, 0}, {-0.03F, -0.115F, 0}, {0.11F, -0.115F, 0}, {0.13F, -0.03F, 0}}};
    for (std::size_t i = 1; i < guard.size(); ++i)
        mesh.addTube(guard.at(i - 1), 0.011F, guard.at(i), 0.011F, 6, rubber);
    mesh.addTube({0.09F, -0.03F, 0}, 0.009F, {-0.01F, -0.075F, 0}, 0.009F, 6, steel);
    return mesh;
}

} // namespace shakedown::hose
