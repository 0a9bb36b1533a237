#pragma once

#include "core/base/value.h"

#include <glm/glm.hpp>

namespace shakedown {

/// Only a capture may use `X` or a negative axis.
enum class UpAxis { Guess, Y, Z, X, MinusY, MinusZ, MinusX };

/// The axes' names in scenes and on the command line, in the order of `UpAxis`, starting at `y`.
const Texts& upAxisNames();
std::string upAxisName(UpAxis up);
/// Returns `Guess` for an unknown name.
UpAxis upAxisNamed(const std::string& name);
/// The axis as a message writes it: `Z`, or `−Y`.
std::string upAxisLabel(UpAxis up);

/// Converts between a file's coordinates and ours, which are Y up, in metres, and relative to an origin near the data.
struct Space {
    glm::dvec3 origin{}; ///< Our origin, in the file's coordinates.
    double scale = 1;    ///< Metres in one of the file's units.
    UpAxis up = UpAxis::Y;

    /// Which of the file's coordinates is the height: 0, 1 or 2.
    [[nodiscard]] int heightAxis() const { return up == UpAxis::Guess ? 1 : static_cast<int>(up) % 3; }
    /// −1 if the height coordinate grows downwards, and otherwise 1.
    [[nodiscard]] double heightSign() const { return up >= UpAxis::MinusY ? -1 : 1; }
    /// −1 if the second horizontal coordinate runs against our z, and otherwise 1. The first is always our x.
    [[nodiscard]] double rowSign() const { return heightAxis() == 1 ? heightSign() : -heightSign(); }
    /// The two horizontal coordinates of a point in the file's coordinates, in the order x, y, z.
    [[nodiscard]] glm::dvec2 levelOf(const glm::dvec3& point) const {
        return {heightAxis() == 0 ? point.y : point.x, heightAxis() == 2 ? point.y : point.z};
    }
    /// The point, in the file's coordinates, with these horizontal coordinates and this height.
    [[nodiscard]] glm::dvec3 pointAt(glm::dvec2 level, double height = 0) const;

    /// A point of the file, turned and scaled about the file's zero so that Y is up and a unit is a metre.
    [[nodiscard]] glm::dvec3 upright(const glm::dvec3& point) const {
        const glm::dvec2 level = levelOf(point);
        return glm::dvec3(level.x, heightSign() * point[heightAxis()], rowSign() * level.y) * scale;
    }
    /// The inverse of `upright`.
    [[nodiscard]] glm::dvec3 fromUpright(const glm::dvec3& point) const {
        return pointAt({point.x, rowSign() * point.z}, heightSign() * point.y) / scale;
    }
    [[nodiscard]] glm::vec3 fromFile(const glm::dvec3& point) const { return upright(point - origin); }
    [[nodiscard]] glm::dvec3 toFile(const glm::vec3& point) const { return origin + fromUpright(point); }
    [[nodiscard]] double heightInFile(double y) const { return heightSign() * y / scale + origin[heightAxis()]; }
    [[nodiscard]] float heightFromFile(double height) const {
        return static_cast<float>((height - origin[heightAxis()]) * scale * heightSign());
    }
    /// Like `toFile`, but as a list, and rounded to the millimetre.
    [[nodiscard]] Numbers listed(const glm::vec3& point) const;
    /// Formats a point as `(12.5, 0, -3)`, in the file's coordinates and to a tenth of a metre.
    [[nodiscard]] std::string text(const glm::vec3& point) const;
};

} // namespace shakedown
