#include "sim/slide/look/costumes.h"

#include "core/draw/parts.h"

#include <array>

namespace shakedown::slide {
namespace {

constexpr Colour linen = rgb(0xf7f5ef);
constexpr Colour gold = rgb(0xf0b929);
constexpr Colour ink = rgb(0x1b1c20);
constexpr Colour crimson = rgb(0xd2302c);
constexpr std::array skins{rgb(0xf0c29c), rgb(0x9a6440), rgb(0xdba67a), rgb(0x6e4630)};

std::shared_ptr<const Mesh> kept(Mesh mesh) {
    return std::make_shared<const Mesh>(std::move(mesh));
}

/// A jacket for a person who is 1.8 m tall.
Mesh jacket(Colour cloth, Colour tie) {
    Mesh mesh;
    addPrism(mesh, {{-0.14F, 0.86F}, {-0.15F, 1.38F}, {-0.08F, 1.51F}, {0.07F, 1.51F}, {0.14F, 1.36F}, {0.13F, 0.86F}},
             0.2F, -0.2F, cloth);
    mesh.addQuad({0.078F, 1.512F, -0.09F}, {0.078F, 1.512F, 0.09F}, {0.148F, 1.36F, 0.065F}, {0.148F, 1.36F, -0.065F},
                 linen);
    mesh.addQuad({0.148F, 1.36F, -0.065F}, {0.148F, 1.36F, 0.065F}, {0.144F, 1.14F, 0.01F}, {0.144F, 1.14F, -0.01F},
                 linen);
    mesh.addTube({0.09F, 1.5F, 0}, 0.018F, {0.15F, 1.36F, 0}, 0.022F, 4, tie);
    mesh.addTube({0.15F, 1.37F, 0}, 0.022F, {0.145F, 1.12F, 0}, 0.034F, 4, tie);
    return mesh;
}

Mesh face(Colour skin, Colour hair) {
    Mesh mesh;
    mesh.addBall({0, 0, 0}, {0.125F, 0.14F, 0.118F}, 12, skin);
    mesh.addBall({-0.03F, 0.04F, 0}, {0.122F, 0.12F, 0.126F}, 12, hair);
    mesh.addTube({-0.01F, -0.2F, 0}, 0.055F, {0, -0.08F, 0}, 0.055F, 8, skin);
    mesh.addTube({0.11F, -0.01F, 0}, 0.028F, {0.16F, -0.025F, 0}, 0, 5, skin * 0.93F);
    for (const float z : {-0.047F, 0.047F})
        mesh.addBall({0.11F, 0.025F, z}, glm::vec3(0.017F), 6, ink);
    return mesh;
}

Costume dressed(std::string title, Mesh body, Mesh head, Colour sleeves, Colour trousers, Colour skin, Mesh prop = {}) {
    return {std::move(title),
            kept(std::move(body)),
            kept(std::move(head)),
            prop.vertices.empty() ? nullptr : kept(std::move(prop)),
            sleeves,
            trousers,
            skin};
}

Costume suit(Colour cloth, Colour tie, Colour skin, Colour hair) {
    return dressed("A man in a suit", jacket(cloth, tie), face(skin, hair), cloth, cloth * 0.85F, skin);
}

Costume courier() {
    constexpr Colour coat = rgb(0xc7a46a);
    Mesh head = face(skins[2], ink);
    head.addBox({0.1F, 0, -0.095F}, {0.135F, 0.05F, 0.095F}, ink);
    Mesh briefcase;
    briefcase.addBox({-0.23F, -0.16F, -0.06F}, {0.23F, 0.15F, 0.06F}, rgb(0x7a3f1d));
    briefcase.addBox({-0.235F, 0.05F, -0.065F}, {0.235F, 0.07F, 0.065F}, gold);
    briefcase.addTube({0, 0.15F, 0}, 0.018F, {0, 0.27F, 0}, 0.018F, 6, linen);
    return dressed("The man cuffed to a briefcase", jacket(coat, ink), head, coat, rgb(0x4a4038), skins[2], briefcase);
}

Costume general() {
    constexpr Colour olive = rgb(0x4f7a35);
    Mesh body = jacket(olive, ink);
    for (const float z : {-0.2F, 0.2F})
        body.addBox({-0.07F, 1.5F, z - 0.08F}, {0.07F, 1.54F, z + 0.08F}, gold);
    for (int medal = 0; medal < 3; ++medal) {
        const float z = -0.185F + 0.036F * static_cast<float>(medal);
        body.addBox({0.13F, 1.24F, z}, {0.152F, 1.34F, z + 0.033F}, std::array{crimson, gold, rgb(0x2f7fd0)}.at(medal));
    }
    body.addBox({-0.15F, 0.98F, -0.207F}, {0.142F, 1.04F, 0.207F}, rgb(0x5a361c));
    Mesh head = face(skins[0], rgb(0xd8d8d4));
    head.addBox({0.11F, -0.07F, -0.06F}, {0.135F, -0.04F, 0.06F}, linen);
    Mesh hat;
    hat.addTube({0, -0.05F, 0}, 0.13F, {0, 0.01F, 0}, 0.135F, 12, crimson);
    hat.addTube({0, 0.01F, 0}, 0.135F, {0.01F, 0.08F, 0}, 0.19F, 12, olive);
    hat.addBall({0.11F, -0.045F, 0}, {0.11F, 0.014F, 0.115F}, 10, ink);
    hat.addBall({0.15F, 0.02F, 0}, glm::vec3(0.03F), 6, gold);
    return dressed("The general", body, head, olive, olive * 0.85F, skins[0], hat);
}

Costume secretary() {
    constexpr Colour dress = rgb(0xe0408a);
    constexpr Colour hair = rgb(0x3a2214);
    Mesh body = jacket(dress, rgb(0x2f7fd0));
    body.addTube({0, 0.92F, 0}, 0.19F, {0.02F, 0.62F, 0}, 0.25F, 10, dress * 0.85F);
    for (Mesh::Vertex& vertex : body.vertices)
        vertex.position *= glm::vec3(0.88F, 1.68F / 1.8F, 0.86F);
    Mesh head = face(skins[1], hair);
    head.addBall({-0.06F, -0.04F, 0}, {0.11F, 0.15F, 0.145F}, 10, hair);
    Costume costume = dressed("The press secretary", body, head, dress, skins[1], skins[1]);
    costume.limbRadius = 0.058F;
    return costume;
}

Costume tubaPlayer() {
    Mesh body = jacket(crimson, gold);
    constexpr std::array<glm::vec3, 6> coil{{{0.16F, 1.58F, 0},
                                             {0.3F, 1.4F, 0.13F},
                                             {0.33F, 1.08F, 0.16F},
                                             {0.36F, 0.98F, 0},
                                             {0.38F, 1.1F, -0.13F},
                                             {0.42F, 1.5F, -0.13F}}};
    for (std::size_t i = 1; i < coil.size(); ++i) {
        const float radius = 0.022F * static_cast<float>(i);
        body.addTube(coil.at(i - 1), radius - 0.005F, coil.at(i), radius + 0.017F, 10, gold);
        body.addBall(coil.at(i - 1), glm::vec3(radius), 8, gold);
    }
    body.addTube(coil.back(), 0.127F, {0.46F, 1.72F, -0.13F}, 0.3F, 14, gold);
    body.addTube({0.46F, 1.72F, -0.13F}, 0.22F, {0.461F, 1.726F, -0.13F}, 0.22F, 14, gold * 0.45F);
    return dressed("The tuba player", body, face(skins[3], ink), crimson, linen, skins[3]);
}

Costume dog() {
    constexpr Colour fur = rgb(0xdf9a45);
    Mesh body;
    body.addBall({0.1F, 0.48F, 0}, {0.27F, 0.16F, 0.14F}, 10, fur);
    body.addBall({-0.15F, 0.49F, 0}, {0.23F, 0.135F, 0.125F}, 10, fur);
    body.addTube({-0.33F, 0.53F, 0}, 0.04F, {-0.55F, 0.74F, 0}, 0.015F, 6, fur);
    body.addTube({0.27F, 0.53F, 0}, 0.1F, {0.42F, 0.65F, 0}, 0.075F, 8, fur);
    body.addTube({0.34F, 0.585F, 0}, 0.098F, {0.37F, 0.61F, 0}, 0.095F, 8, crimson);
    Mesh head;
    head.addBall({0, 0, 0}, {0.11F, 0.1F, 0.095F}, 10, fur);
    head.addTube({0.05F, -0.02F, 0}, 0.06F, {0.2F, -0.035F, 0}, 0.042F, 8, linen);
    head.addBall({0.205F, -0.02F, 0}, glm::vec3(0.026F), 6, ink);
    for (const float z : {-1.0F, 1.0F}) {
        head.addBall({-0.03F, -0.03F, z * 0.1F}, {0.05F, 0.1F, 0.025F}, 8, fur * 0.55F);
        head.addBall({0.085F, 0.04F, z * 0.045F}, glm::vec3(0.016F), 6, ink);
    }
    Costume costume = dressed("The dog", body, head, fur, fur, linen);
    costume.limbRadius = 0.045F;
    return costume;
}

Costume lectern() {
    constexpr Colour wood = rgb(0x96552a);
    Mesh mesh;
    mesh.addBox({-0.28F, 0, -0.34F}, {0.28F, 0.1F, 0.34F}, wood * 0.8F);
    mesh.addBox({-0.17F, 0.1F, -0.24F}, {0.2F, 1, 0.24F}, wood);
    addPrism(mesh, {{-0.3F, 0.94F}, {-0.3F, 1.05F}, {0.29F, 1.24F}, {0.29F, 0.94F}}, 0.34F, -0.34F, wood * 1.12F);
    mesh.addTube({0.2F, 0.66F, 0}, 0.17F, {0.215F, 0.66F, 0}, 0.17F, 16, gold);
    mesh.addTube({0.2F, 0.66F, 0}, 0.13F, {0.225F, 0.66F, 0}, 0.13F, 16, rgb(0x24509a));
    mesh.addTube({0.2F, 1.2F, 0}, 0.012F, {0.05F, 1.4F, 0}, 0.012F, 4, ink);
    mesh.addBall({0.04F, 1.41F, 0}, glm::vec3(0.035F), 6, ink);
    return {"The lectern", kept(mesh)};
}

Costume cake() {
    constexpr Colour pink = rgb(0xff8fb5);
    Mesh mesh;
    mesh.addBox({-0.35F, 0, -0.47F}, {0.35F, 0.03F, 0.47F}, gold);
    mesh.addBox({-0.32F, 0.03F, -0.44F}, {0.32F, 0.34F, 0.44F}, linen);
    mesh.addBox({-0.325F, 0.14F, -0.445F}, {0.325F, 0.19F, 0.445F}, rgb(0x7a3f1d));
    mesh.addBox({-0.335F, 0.29F, -0.455F}, {0.335F, 0.36F, 0.455F}, pink);
    for (const float x : {-0.17F, 0.17F}) {
        for (const float z : {-0.28F, 0.0F, 0.28F}) {
            mesh.addTube({x, 0.36F, z}, 0.018F, {x, 0.47F, z}, 0.018F, 5, rgb(0x58b6f0));
            mesh.addBall({x, 0.49F, z}, {0.022F, 0.035F, 0.022F}, 6, gold);
        }
    }
    return {"The sheet cake", kept(mesh)};
}

Costume stair() {
    constexpr Colour alloy = rgb(0xd5dae0);
    Mesh mesh;
    for (const float z : {-0.31F, 0.31F}) {
        mesh.addTube({-0.38F, 0.02F, z}, 0.03F, {0.1F, 0.92F, z}, 0.03F, 6, alloy);
        mesh.addTube({0.42F, 0, z}, 0.03F, {0.42F, 0.92F, z}, 0.03F, 6, alloy);
        mesh.addTube({-0.27F, 0.22F, z}, 0.02F, {0.42F, 0.22F, z}, 0.02F, 6, alloy);
    }
    for (int step = 1; step <= 4; ++step) {
        const glm::vec3 nose(-0.43F + 0.125F * static_cast<float>(step), 0.23F * static_cast<float>(step), -0.33F);
        mesh.addBox(nose - glm::vec3(0, 0.03F, 0), nose + glm::vec3(step == 4 ? 0.39F : 0.22F, 0.02F, 0.66F), crimson);
    }
    return {"The folding stair", kept(mesh)};
}

Costume ball() {
    Mesh mesh;
    const Kind::Particle& particle = kinds()[Ball].particles.front();
    mesh.addBall(particle.position, glm::vec3(static_cast<float>(particle.radius)), 12, crimson);
    return {"A ball", kept(mesh)};
}

} // namespace

const Costume& costumeOf(KindNumber kind, std::size_t variant) {
    static const std::array suits{suit(rgb(0x2f4f96), crimson, skins[0], rgb(0x5a3a1e)),
                                  suit(rgb(0x3b3e47), rgb(0x58b6f0), skins[1], ink),
                                  suit(rgb(0x2b8a92), gold, skins[2], rgb(0xb9b9b4))};
    static const std::array others{courier(), general(), secretary(), tubaPlayer(), dog(),
                                   lectern(), cake(),    stair(),     ball()};
    return kind == Suit ? suits.at(variant % suits.size()) : others.at(kind - 1);
}

} // namespace shakedown::slide
