#pragma once

#include "core/base/random.h"
#include "core/base/value.h"

#include <glm/glm.hpp>

#include <array>
#include <functional>
#include <string>

namespace shakedown::testing {

/// Builds a small track whose answers are known, as an OBJ that is turned and moved by its seed. Seed 0 is neither.
/// The yard is 40 m square about the origin.
class Yard {
public:
    explicit Yard(std::uint64_t seed = 0);

    /// How high the ground is at each place, before the turn.
    std::function<double(double x, double z)> bank = [](double, double) { return 0; };

    void quad(const std::string& material, const std::array<glm::dvec3, 4>& corners);
    void floor(const std::string& material, glm::dvec2 low, glm::dvec2 high, double height = 0);
    /// One sheet. Going from `from` to `to` with z down the page, it faces the right.
    void wall(glm::dvec2 from, glm::dvec2 to, double top = 2, double bottom = -0.2,
              const std::string& material = "wall");
    void box(const std::string& material, glm::dvec2 low, glm::dvec2 high, double top, double bottom = 0);
    /// All four sides, with a gap of that width in the middle of the one at x = 20.
    void walls(double gap = 0, double top = 2, const std::string& material = "wall");
    /// Ground between the square of `inner` m about `centre` and that of `outer` m about the origin.
    void ring(const std::string& material, double inner, double outer, glm::dvec2 centre = {});

    [[nodiscard]] glm::dvec3 placed(const glm::dvec3& point) const;
    /// As a scene lists it.
    [[nodiscard]] std::string listed(const glm::dvec3& point) const;
    [[nodiscard]] const std::string& obj() const { return m_obj; }

private:
    double m_turn = 0;
    glm::dvec3 m_shift{};
    std::string m_obj;
};

} // namespace shakedown::testing
