#pragma once

#include <functional>
#include <glm/glm.hpp>
#include <string>
#include <vector>

namespace shakedown::testing {

using Points = std::vector<glm::dvec3>;

/// A square of that side about the origin, with Y up and 50 points to the square metre.
Points scanOf(double side, const std::function<double(double x, double z)>& heightAt);
/// The same place with Z up, moved by `shift`.
Points withZUp(Points points, const glm::dvec3& shift = {});
/// A generated town's, in its own order.
Points scanOfTown(int seed, glm::dvec2 shift = {});

std::string xyzOf(const Points& points);
/// To the millimetre, in point format 2 for version 1.2 and 1.3, or 7 for 1.4. `records` are its one variable-length
/// record, with its head.
std::string lasOf(const Points& points, int minor = 2, const std::string& record = "");

template <class T>
std::string bytesOfValue(T value) {
    const auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(value);
    return {bytes.begin(), bytes.end()};
}

} // namespace shakedown::testing
