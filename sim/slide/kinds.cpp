#include "sim/slide/kinds.h"

#include <array>

namespace shakedown::slide {
namespace {

Link linkIn(const Kind& kind, std::uint32_t a, std::uint32_t b, double minimumShare = 0) {
    const double length = glm::distance(kind.particles[a].position, kind.particles[b].position);
    return {a, b, minimumShare > 0 ? length * minimumShare : length, 0, minimumShare > 0};
}

particles::RigidShape trunkOf(const Kind& kind, std::initializer_list<std::uint32_t> numbers) {
    std::vector<particles::RigidShape::Member> members;
    for (const std::uint32_t number : numbers)
        members.push_back({number, kind.particles[number].position, kind.particles[number].mass});
    return particles::RigidShape(std::move(members));
}

/// `middle` is the head, neck and pelvis, and `left` the shoulder, elbow, hand, hip, knee and foot.
Kind jointed(std::string name, double mass, double size, const std::array<glm::dvec3, 3>& middle,
             const std::array<glm::dvec3, 6>& left) {
    constexpr std::array<std::pair<double, double>, 9> sharesAndRadii{{{0.08, 0.13},
                                                                       {0.13, 0.15},
                                                                       {0.13, 0.15},
                                                                       {0.07, 0.1},
                                                                       {0.04, 0.07},
                                                                       {0.03, 0.06},
                                                                       {0.08, 0.11},
                                                                       {0.065, 0.08},
                                                                       {0.045, 0.07}}};
    Kind kind{.name = std::move(name)};
    for (std::size_t part = 0; part < sharesAndRadii.size(); ++part) {
        const auto [share, radius] = sharesAndRadii.at(part);
        const glm::dvec3 position = part < 3 ? middle.at(part) : left.at(part - 3);
        kind.particles.push_back({position, mass * share, radius * size});
        if (part >= 3)
            kind.particles.push_back({position * glm::dvec3(1, 1, -1), mass * share, radius * size});
    }

    const auto bone = [&](std::uint32_t a, std::uint32_t b, double minimumShare = 0) {
        kind.bones.push_back(linkIn(kind, a, b, minimumShare));
    };
    const auto spring = [&](std::uint32_t a, std::uint32_t b) { kind.pose.push_back(linkIn(kind, a, b)); };
    kind.trunk = trunkOf(kind, {Neck, Pelvis, Shoulder, Shoulder + 1, Hip, Hip + 1});
    bone(Head, Neck);
    bone(Head, Pelvis, 0.93);
    spring(Head, Pelvis);
    spring(Knee, Knee + 1);
    spring(Foot, Foot + 1);
    for (std::uint32_t side = 0; side < 2; ++side) {
        bone(Shoulder + side, Elbow + side);
        bone(Hip + side, Knee + side);
        bone(Elbow + side, Hand + side);
        bone(Knee + side, Foot + side);
        bone(Head, Shoulder + side, 0.85);
        bone(Shoulder + side, Hand + side, 0.5);
        bone(Hip + side, Foot + side, 0.6);
        bone(Neck, Knee + side, 0.7);
        spring(Head, Shoulder + side);
        spring(Elbow + side, Pelvis);
        spring(Elbow + side, Neck);
        spring(Hand + side, Shoulder + side);
        spring(Hand + side, Pelvis);
        spring(Knee + side, Pelvis);
        spring(Knee + side, Neck);
        spring(Foot + side, Hip + side);
        spring(Foot + side, Pelvis);
    }
    bone(Knee, Knee + 1, 0.6);
    return kind;
}

Kind person(std::string name, double mass, double height, glm::dvec3 hand = {0.12, 0.88, -0.3}) {
    std::array<glm::dvec3, 3> middle{{{0.02, 1.66, 0}, {0.08, 1.38, 0}, {-0.09, 1.0, 0}}};
    std::array<glm::dvec3, 6> left{
        {{-0.03, 1.44, -0.2}, {-0.05, 1.14, -0.29}, hand, {0.02, 0.92, -0.12}, {0.07, 0.5, -0.12}, {0, 0.07, -0.13}}};
    const double size = height / 1.8;
    for (glm::dvec3& position : middle)
        position *= size;
    for (glm::dvec3& position : left)
        position *= size;
    return jointed(std::move(name), mass, size, middle, left);
}

Kind carrying(Kind kind, const Kind::Particle& prop, std::initializer_list<std::uint32_t> holders) {
    kind.particles.push_back(prop);
    for (const std::uint32_t holder : holders)
        kind.bones.push_back(linkIn(kind, holder, Prop));
    return kind;
}

Kind withATuba(const Kind& player) {
    Kind kind = carrying(player, {{0.36, 1.25, 0}, 12, 0.24}, {Hand, Hand + 1});
    kind.trunk = trunkOf(kind, {Neck, Pelvis, Shoulder, Shoulder + 1, Hip, Hip + 1, Prop});
    return kind;
}

Kind wearingAHat(Kind kind) {
    kind.particles.push_back({kind.particles[Head].position + glm::dvec3(0, 0.13, 0), 0.4, 0.06});
    kind.hat = linkIn(kind, Head, Prop);
    kind.pose.push_back(linkIn(kind, Neck, Prop)); // Last, so that it can be left out once the hat is off.
    return kind;
}

/// Makes a rigid kind: a ball at each of four side-view corners, on both sides. No edge may leave room for a rail
/// between its two balls, because the rail would be clamped there and would fling the rider away.
Kind rigid(std::string name, double mass, double radius, double halfWidth, const std::array<glm::dvec2, 4>& corners) {
    Kind kind{.name = std::move(name), .rigid = true};
    for (const glm::dvec2& corner : corners)
        for (const double z : {-halfWidth, halfWidth})
            kind.particles.push_back({{corner, z}, mass / 8, radius});
    kind.trunk = trunkOf(kind, {0, 1, 2, 3, 4, 5, 6, 7});
    return kind;
}

} // namespace

const std::vector<Kind>& kinds() {
    static const std::vector<Kind> all{
        person("suit", 80, 1.8),
        carrying(person("courier", 76, 1.8), {{0.12, 0.62, 0.34}, 5, 0.16}, {Hand + 1}),
        wearingAHat(person("general", 95, 1.8)),
        person("secretary", 62, 1.68),
        withATuba(person("tuba", 85, 1.8, {0.25, 1.1, -0.22})),
        jointed("dog", 24, 0.7, {{{0.48, 0.68, 0}, {0.28, 0.54, 0}, {-0.28, 0.52, 0}}},
                {{{0.24, 0.42, -0.1},
                  {0.21, 0.23, -0.11},
                  {0.25, 0.042, -0.11},
                  {-0.25, 0.42, -0.1},
                  {-0.31, 0.23, -0.11},
                  {-0.27, 0.049, -0.11}}}),
        rigid("lectern", 30, 0.18, 0.16, {{{-0.1, 0.18}, {0.1, 0.18}, {0.12, 1.04}, {-0.12, 0.96}}}),
        rigid("cake", 14, 0.12, 0.33, {{{-0.22, 0.12}, {0.22, 0.12}, {0.22, 0.3}, {-0.22, 0.3}}}),
        rigid("stair", 22, 0.16, 0.19, {{{-0.22, 0.16}, {0.26, 0.16}, {0.26, 0.79}, {0.12, 0.79}}}),
        Kind{.name = "ball", .particles = {{{0, 0.12, 0}, 1, 0.12}}}};
    return all;
}

} // namespace shakedown::slide
