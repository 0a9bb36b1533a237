#pragma once

#include "core/base/value.h"

#include <glm/glm.hpp>

namespace shakedown {

/// Only a capture may have one of the last four.
enum class UpAxis { Guess, Y, Z, X, MinusY, MinusZ, MinusX };

/// As a scene and the command line spell them, in the order above, from `y`.
const Texts& upAxisNames();
std::string upAxisName(UpAxis up);
/// `Guess` for any other name.
UpAxis upAxisNamed(const std::string& name);
/// For a sentence: `Z`, or `−Y`.
std::string upAxisLabel(UpAxis up);

/// Between a file's own coordinates and ours: Y up, in metres, about an origin near the data.
struct Space {
    glm::dvec3 origin{}; ///< In the file's.
    double scale = 1;    ///< Metres in one of the file's units.
    UpAxis up = UpAxis::Y;

    /// Which of the file's coordinates is the height: 0, 1 or 2.
    [[nodiscard]] int heightAxis() const { return up == UpAxis::Guess ? 1 : static_cast<int>(up) % 3; }
    /// −1 if that coordinate grows downwards, and otherwise 1.
    [[nodiscard]] double heightSign() const { return up >= UpAxis::MinusY ? -1 : 1; }
    /// −1 if the second level coordinate runs against our z, and otherwise 1. The first is always our x.
    [[nodiscard]] double rowSign() const { return heightAxis() == 1 ? heightSign() : -heightSign(); }
    /// The two coordinates of a point of the file that are not its height, in the order x, y, z.
    [[nodiscard]] glm::dvec2 levelOf(const glm::dvec3& point) const {
        return {heightAxis() == 0 ? point.y : point.x, heightAxis() == 2 ? point.y : point.z};
    }
    /// The point of the file with those coordinates.
    [[nodiscard]] glm::dvec3 pointAt(glm::dvec2 level, double height = 0) const;

    /// A point of the file, turned and scaled about the file's zero so that Y is up and a unit is a metre.
    [[nodiscard]] glm::dvec3 upright(const glm::dvec3& point) const {
        const glm::dvec2 level = levelOf(point);
        return glm::dvec3(level.x, heightSign() * point[heightAxis()], rowSign() * level.y) * scale;
    }
    /// The other way.
    [[nodiscard]] glm::dvec3 fromUpright(const glm::dvec3& point) const {
        return pointAt({point.x, rowSign() * point.z}, heightSign() * point.y) / scale;
    }
    [[nodiscard]] glm::vec3 fromFile(const glm::dvec3& point) const { return upright(point - origin); }
    [[nodiscard]] glm::dvec3 toFile(const glm::vec3& point) const { return origin + fromUpright(point); }
    [[nodiscard]] double heightInFile(double y) const { return heightSign() * y / scale + origin[heightAxis()]; }
    [[nodiscard]] float heightFromFile(double height) const {
        return static_cast<float>((height - origin[heightAxis()]) * scale * heightSign());
    }
    /// As `toFile`, to the millimetre.
    [[nodiscard]] Numbers listed(const glm::vec3& point) const;
    /// `(12.5, 0, -3)`, in the file's coordinates and to a tenth of a metre.
    [[nodiscard]] std::string text(const glm::vec3& point) const;
};

} // namespace shakedown
