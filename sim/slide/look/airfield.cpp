#include "sim/slide/look/airfield.h"

#include "core/draw/parts.h"
#include "core/draw/trees.h"

#include <glm/gtc/matrix_transform.hpp>

#include <array>
#include <cmath>
#include <numbers>

namespace shakedown::slide {
namespace {

constexpr Colour white = rgb(0xf3f4f2);
constexpr Colour livery = rgb(0x24509a);
constexpr Colour tyre = rgb(0x1d1f23);
constexpr Colour chrome = rgb(0xc4c9d0);
constexpr Colour pane = rgb(0x27394d);

Mesh tarmacMesh() {
    Mesh mesh;
    addPatch(mesh, {-900, -900}, {900, 900}, -0.3F, rgb(0x8db25f));
    addPatch(mesh, {-48, -64}, {64, 48}, -0.02F, rgb(0x55585f));
    for (int x = -6; x < 8; ++x) {
        for (int z = -8; z < 6; ++z) {
            const glm::vec2 corner = glm::vec2(x, z) * 8.0F;
            addPatch(mesh, corner + 0.04F, corner + 7.96F, 0,
                     rgb(0x74777e) * (1 - 0.025F * static_cast<float>((x * 5 + z * 11 + 200) % 3)));
        }
    }
    addPatch(mesh, {-3.45F, -64}, {-3.15F, 48}, 0.012F, rgb(0xe9c33c));
    for (int metres = 10; metres <= 30; ++metres) { // A ruler for the range, with a long mark each 5 m.
        const auto x = static_cast<float>(metres);
        addPatch(mesh, {x - 0.05F, 4.2F}, {x + 0.05F, metres % 5 == 0 ? 5.6F : 4.7F}, 0.012F, white);
    }
    return mesh;
}

/// The airliner's body: an oval tube along z, whose widest part touches the top of the slide.
class Fuselage {
public:
    explicit Fuselage(float sill) : m_sill(sill), m_centre(-3.3F, sill - 1.3F, 0) {}

    [[nodiscard]] Mesh mesh() const {
        Mesh mesh;
        addSkin(mesh);
        for (int window = -42; window <= 8; ++window) {
            const float z = 0.85F * static_cast<float>(window);
            if (std::abs(z) > 1.5F)
                addPanel(mesh, {z - 0.16F, z + 0.16F}, {m_sill + 0.65F, m_sill + 1.15F}, 0.03F, pane);
            addPanel(mesh, {z - 0.16F, z + 0.16F}, {m_sill - 2.1F, m_sill - 1.6F}, 0.03F, pane);
        }
        addPanel(mesh, {-0.92F, 0.92F}, {m_sill - 0.1F, m_sill + 2.05F}, 0.03F, livery);
        addPanel(mesh, {-0.8F, 0.8F}, {m_sill, m_sill + 1.95F}, 0.06F, rgb(0x15171c));
        addPanel(mesh, {-2.5F, -1}, {m_sill, m_sill + 1.95F}, 0.3F, white * 0.96F); // The open door.
        addPanel(mesh, {-1.92F, -1.58F}, {m_sill + 0.7F, m_sill + 1.2F}, 0.33F, pane);
        mesh.addBox({-1.2F, m_sill - 0.12F, -1}, {0.1F, m_sill, 1}, chrome);
        addWingsAndWheels(mesh);
        return mesh;
    }

private:
    static constexpr glm::vec2 radii{3.3F, 4.1F};

    void addSkin(Mesh& mesh) const {
        constexpr int sides = 40;
        // Each ring's z, its size, and how far its centre is raised.
        constexpr std::array<glm::vec3, 12> rings{{{-58, 0.05F, 2.6F},
                                                   {-50, 0.5F, 1.7F},
                                                   {-42, 0.9F, 0.4F},
                                                   {-37, 1, 0},
                                                   {7.5F, 1, 0},
                                                   {9.5F, 0.95F, -0.2F},
                                                   {11.5F, 0.82F, -0.55F},
                                                   {13, 0.65F, -0.95F},
                                                   {13.7F, 0.53F, -1.25F},
                                                   {15, 0.36F, -1.55F},
                                                   {15.8F, 0.18F, -1.7F},
                                                   {16.1F, 0, -1.75F}}};
        const auto at = [&](std::size_t ring, int side) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / sides;
            const glm::vec3& shape = rings.at(ring);
            return m_centre +
                   glm::vec3(glm::vec2(std::cos(angle), std::sin(angle)) * radii * shape.y + glm::vec2(0, shape.z),
                             shape.x);
        };
        for (std::size_t ring = 0; ring + 1 < rings.size(); ++ring) {
            for (int side = 0; side < sides; ++side) {
                const bool windscreen = ring == 7 && side > 2 && side < 17;
                const Colour belly = side == 22 || side == 37 ? rgb(0xd9ab3a) : livery;
                const Colour upper = windscreen ? pane : white;
                mesh.addQuad(at(ring, side), at(ring, side + 1), at(ring + 1, side + 1), at(ring + 1, side),
                             side >= 22 && side < 38 ? belly : upper);
            }
        }
    }

    /// Adds a panel on the door's side, between two values of z and two heights, `proud` metres out from the skin.
    void addPanel(Mesh& mesh, glm::vec2 along, glm::vec2 heights, float proud, Colour colour) const {
        constexpr int steps = 6;
        for (int step = 0; step <= steps; ++step) {
            const float y = glm::mix(heights.x, heights.y, static_cast<float>(step) / steps);
            const float share = (y - m_centre.y) / radii.y;
            for (const float z : {along.x, along.y})
                mesh.vertices.push_back({{m_centre.x + radii.x * std::sqrt(1 - share * share) + proud, y, z}, colour});
        }
        mesh.joinGrid(steps + 1, 2);
    }

    void addWingsAndWheels(Mesh& mesh) const {
        const glm::vec3 root = m_centre - glm::vec3(0, 2.2F, 0);
        for (const float side : {-1.0F, 1.0F}) {
            const auto at = [&](float out, float up, float z) { return root + glm::vec3(side * out, up, z); };
            for (const float thickness : {0.5F, -0.4F}) {
                mesh.addQuad(at(2, 0, -11), at(34, 3, -31), at(34, 3.1F, -32), at(2, thickness, -16), white * 0.93F);
                mesh.addQuad(at(2, thickness, -16), at(34, 3.1F, -32), at(34, 3, -34), at(2, 0, -26), white * 0.9F);
            }
            mesh.addQuad(at(1, 4.4F, -48), at(13, 5, -56), at(13, 5, -58.5F), at(0, 4.4F, -56), white);
            for (const glm::vec3& mouth : {at(11, -0.9F, -12.5F), at(21, 0.1F, -18.8F)}) {
                mesh.addTube(mouth, 1.3F, mouth - glm::vec3(0, 0, 0.35F), 1.42F, 20, chrome);
                mesh.addTube(mouth - glm::vec3(0, 0, 0.35F), 1.42F, mouth - glm::vec3(0, 0, 5), 1.1F, 20, livery);
                mesh.addTube(mouth, 1.12F, mouth + glm::vec3(0, 0, 0.02F), 1.12F, 20, tyre);
                mesh.addTube(mouth, 0.36F, mouth + glm::vec3(0, 0, 0.5F), 0, 12, chrome);
                mesh.addBox(mouth + glm::vec3(-0.15F, 1, -6), mouth + glm::vec3(0.15F, 1.7F, -1.5F), white);
            }
            for (const glm::vec2 leg : {glm::vec2(0, 9), glm::vec2(4, -19), glm::vec2(4, -20.6F)}) {
                const glm::vec3 axle(m_centre.x + side * leg.x, 0.65F, leg.y);
                mesh.addTube(axle, 0.16F, {axle.x, root.y, axle.z}, 0.22F, 8, chrome);
                for (const float out : {-1.0F, 1.0F})
                    mesh.addTube(axle + glm::vec3(out * 0.2F, 0, 0), 0.65F, axle + glm::vec3(out * 0.62F, 0, 0), 0.65F,
                                 16, tyre);
            }
        }
        mesh.addQuad(m_centre + glm::vec3(0, 3.9F, -41), m_centre + glm::vec3(0, 16, -53),
                     m_centre + glm::vec3(0, 16, -57.5F), m_centre + glm::vec3(0, 3, -54), livery);
    }

    float m_sill;
    glm::vec3 m_centre;
};

/// The rigid curve at the foot of the slide, and the cushion at its top.
Mesh runOutMesh(const Site& site) {
    constexpr int steps = 8;
    constexpr auto width = static_cast<float>(halfWidth);
    constexpr auto radius = static_cast<float>(railRadius);
    const glm::vec3 across(0, 0, width);
    const glm::vec3 centre = site.runOutCentre;
    const auto at = [&](int step, double above) {
        const glm::dvec3 out = glm::mix(-site.normal, (site.end - site.runOutCentre) / site.runOutRadius,
                                        static_cast<double>(step) / steps);
        return centre + glm::vec3(glm::normalize(out) * (site.runOutRadius - above));
    };
    Mesh mesh;
    for (int step = 0; step < steps && site.runOutEnd.y > site.downhill.y + 1e-3; ++step) {
        mesh.addQuad(at(step, 0) - across, at(step, 0) + across, at(step + 1, 0) + across, at(step + 1, 0) - across,
                     laneSilver);
        for (const glm::vec3& side : {-across, across})
            mesh.addTube(at(step, railHeight) + side, radius, at(step + 1, railHeight) + side, radius, 10, railYellow);
    }
    for (const glm::vec3& side : {-across, across})
        mesh.addBall(at(steps, railHeight) + side, glm::vec3(radius * 1.02F), 12, railYellow);
    for (const glm::vec3& over : {at(0, 0), at(steps, 0) - glm::vec3(0.15F, 0, 0)}) {
        const float half = over.y / 2 - 0.03F;
        const glm::vec3 middle(over.x - half * 0.3F, half, 0);
        mesh.addTube(middle - across * 1.2F, half * 0.88F, middle + across * 1.2F, half * 0.88F, 14, railYellow);
    }
    const glm::vec3 top = site.top;
    mesh.addBox(top + glm::vec3(-0.3F, -0.3F, -width), glm::vec3(0.08F, site.sill.high.y - 0.12, width), laneSilver);
    return mesh;
}

/// The limousine is modelled along x. Its pose then turns it to stand across the riders' path.
Mesh limousineMesh() {
    constexpr Colour paint = rgb(0x23262e);
    Mesh mesh;
    addPrism(mesh,
             {{-3.55F, 0.26F},
              {-3.6F, 0.62F},
              {-3.52F, 0.92F},
              {-2.4F, 0.95F},
              {2.2F, 0.95F},
              {3.5F, 0.88F},
              {3.6F, 0.6F},
              {3.55F, 0.26F}},
             0, -1.9F, paint);
    addPrism(mesh, {{-2.55F, 0.95F}, {-2.2F, 1.4F}, {1.55F, 1.4F}, {2.1F, 0.95F}}, -0.1F, -1.8F, rgb(0x6f93b3));
    addPrism(mesh, {{-2.27F, 1.38F}, {-2.15F, 1.46F}, {1.5F, 1.46F}, {1.62F, 1.38F}}, -0.08F, -1.82F, paint);
    for (const auto& [z, out] : {std::pair(0.0F, 1.0F), std::pair(-1.9F, -1.0F)}) {
        for (const float x : {-2.2F, -1.25F, -0.3F, 0.65F, 1.55F})
            mesh.addTube({x * (std::abs(x) > 1.5F ? 1.22F : 1), 0.94F, z - out * 0.11F}, 0.06F,
                         {x, 1.42F, z - out * 0.11F}, 0.06F, 6, paint);
        for (const float x : {-2.4F, 2.6F}) {
            mesh.addTube({x, 0.36F, z - out * 0.2F}, 0.36F, {x, 0.36F, z + out * 0.03F}, 0.36F, 18, tyre * 0.7F);
            mesh.addTube({x, 0.36F, z}, 0.22F, {x, 0.36F, z + out * 0.05F}, 0.2F, 12, chrome);
        }
        mesh.addTube({-3.5F, 0.8F, z}, 0.018F, {3.45F, 0.8F, z}, 0.018F, 4, chrome);
        mesh.addBox({3.45F, 0.62F, z - out * 0.05F}, {3.61F, 0.78F, z - out * 0.42F}, rgb(0xfff3c4));
        mesh.addBox({-3.62F, 0.66F, z - out * 0.05F}, {-3.5F, 0.82F, z - out * 0.4F}, rgb(0xd8382e));
        const glm::vec3 mast(3.2F, 1.4F, z - out * 0.15F);
        mesh.addTube(mast - glm::vec3(0, 0.55F, 0), 0.012F, mast, 0.012F, 4, chrome);
        mesh.addBox(mast - glm::vec3(0.36F, 0.24F, 0.005F), mast + glm::vec3(0, 0, 0.005F),
                    out > 0 ? rgb(0xd8382e) : livery);
    }
    mesh.addBox({3.5F, 0.45F, -1.35F}, {3.63F, 0.82F, -0.55F}, chrome);
    for (const float x : {-3.68F, 3.52F})
        mesh.addBox({x, 0.28F, -1.92F}, {x + 0.16F, 0.43F, 0.02F}, chrome);
    return mesh;
}

Mesh horizonMesh() {
    Mesh mesh;
    for (int number = 0; number < 70; ++number) {
        const float angle = 2.4F + 0.065F * static_cast<float>(number);
        const auto distance = static_cast<float>(170 + number * 29 % 70);
        addTree(mesh, {distance * std::cos(angle), -0.3F, distance * std::sin(angle)}, number);
    }
    return mesh;
}

} // namespace

std::vector<Shape> airfieldShapes(const Site& site) {
    const auto shared = [](Mesh mesh) { return std::make_shared<const Mesh>(std::move(mesh)); };
    static const auto tarmac = shared(tarmacMesh());
    static const auto limousine = shared(limousineMesh());
    static const auto horizon = shared(horizonMesh());
    return {
        {.id = "tarmac",
         .layer = "Ground",
         .mesh = tarmac,
         .finish = Shape::Finish::Ground,
         .about = {"The tarmac", {"heap."}}},
        {.id = "trees", .layer = "Ground", .mesh = horizon, .about = {"A tree"}},
        {.id = "airliner",
         .layer = "Airliner",
         .mesh = shared(Fuselage(static_cast<float>(site.sill.high.y)).mesh()),
         .about = {"The airliner", {"shoved"}}},
        {.id = "run-out", .layer = "Slide", .mesh = shared(runOutMesh(site)), .about = {"The run-out", {"latest."}}},
        {.id = "limousine",
         .layer = "Limousine",
         .mesh = limousine,
         .pose = poseFacing({site.limousine[0].low.x, 0, 0}, {0, 0, 1}),
         .about = {"The limousine", {"latest.distance"}}}};
}

} // namespace shakedown::slide
