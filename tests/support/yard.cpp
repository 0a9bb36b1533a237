#include "tests/support/yard.h"

#include "core/base/numbers.h"

#include <cmath>

namespace shakedown::testing {

Yard::Yard(std::uint64_t seed) {
    Random random(seed);
    const double far = seed % 3 == 2 ? 4e5 : 50;
    if (seed > 0) {
        m_turn = random.between(0, 6.3);
        m_shift = glm::dvec3{random.between(-far, far), random.between(-50, 50), random.between(-far, far)};
    }
}

glm::dvec3 Yard::placed(const glm::dvec3& point) const {
    return m_shift + glm::dvec3(point.x * std::cos(m_turn) - point.z * std::sin(m_turn),
                                point.y + bank(point.x, point.z),
                                point.x * std::sin(m_turn) + point.z * std::cos(m_turn));
}

std::string Yard::listed(const glm::dvec3& point) const {
    const glm::dvec3 at = placed(point);
    return "[" + exactText(at.x) + ", " + exactText(at.y) + ", " + exactText(at.z) + "]";
}

void Yard::quad(const std::string& material, const std::array<glm::dvec3, 4>& corners) {
    m_obj += "usemtl " + material + "\n";
    for (const glm::dvec3& corner : corners)
        m_obj += "v " + fixedText(placed(corner).x, 5) + " " + fixedText(placed(corner).y, 5) + " " +
                 fixedText(placed(corner).z, 5) + "\n";
    m_obj += "f -4 -3 -2 -1\n";
}

void Yard::floor(const std::string& material, glm::dvec2 low, glm::dvec2 high, double height) {
    quad(material,
         {{{low.x, height, low.y}, {low.x, height, high.y}, {high.x, height, high.y}, {high.x, height, low.y}}});
}

void Yard::wall(glm::dvec2 from, glm::dvec2 to, double top, double bottom, const std::string& material) {
    quad(material, {{{from.x, bottom, from.y}, {to.x, bottom, to.y}, {to.x, top, to.y}, {from.x, top, from.y}}});
}

void Yard::box(const std::string& material, glm::dvec2 low, glm::dvec2 high, double top, double bottom) {
    const std::array<glm::dvec2, 4> plan{{low, {low.x, high.y}, high, {high.x, low.y}}};
    for (std::size_t side = 0; side < 4; ++side)
        wall(plan.at(side), plan.at((side + 1) % 4), top, bottom, material);
    floor(material, low, high, top);
}

void Yard::walls(double gap, double top, const std::string& material) {
    const std::array<glm::dvec2, 6> corners{
        {{20, gap / 2}, {20, 20}, {-20, 20}, {-20, -20}, {20, -20}, {20, -gap / 2}}};
    for (std::size_t i = 1; i < corners.size(); ++i)
        wall(corners.at(i - 1), corners.at(i), top, -0.2, material);
}

void Yard::ring(const std::string& material, double inner, double outer, glm::dvec2 centre) {
    const glm::dvec2 low = centre - inner / 2;
    const glm::dvec2 high = centre + inner / 2;
    const double edge = outer / 2;
    floor(material, {-edge, -edge}, {low.x, edge});
    floor(material, {high.x, -edge}, {edge, edge});
    floor(material, {low.x, -edge}, {high.x, low.y});
    floor(material, {low.x, high.y}, {high.x, edge});
}

} // namespace shakedown::testing
