#pragma once

#include <cmath>
#include <numbers>

/// Maths functions made of basic arithmetic. libm's differ in the last bit between CPUs, which would change run hashes.
namespace shakedown::portable {

constexpr double pi = std::numbers::pi;

/// Accurate to 1e-13 for angles up to 100 rad.
inline double sin(double angle) {
    double x = angle;
    if (!(std::abs(x) <= pi / 2)) {
        x -= 2 * pi * std::floor(x / (2 * pi) + 0.5);
        if (std::abs(x) > pi / 2)
            x = std::copysign(pi, x) - x;
    }
    const double square = x * x;
    double sum = 1;
#pragma GCC unroll 8
    for (int n = 16; n >= 2; n -= 2) // The Taylor series to x^17, by Horner's rule.
        sum = 1 - square * (1.0 / (n * (n + 1))) * sum;
    return x * sum;
}

inline double cos(double angle) {
    const double half = sin(angle / 2);
    return 1 - 2 * half * half;
}

/// Accurate to 1e-9 rad. Returns 0 if `x` and `y` are both 0.
inline double atan2(double y, double x) {
    const double larger = std::fmax(std::abs(x), std::abs(y));
    double tangent = larger > 0 ? std::fmin(std::abs(x), std::abs(y)) / larger : 0;
    for (int halving = 0; halving < 2; ++halving)
        tangent /= 1 + std::sqrt(1 + tangent * tangent);
    double sum = 0;
    for (int n = 13; n >= 1; n -= 2)
        sum = 1.0 / n - tangent * tangent * sum;
    double angle = 4 * tangent * sum;
    angle = std::abs(y) > std::abs(x) ? pi / 2 - angle : angle;
    angle = x < 0 ? pi - angle : angle;
    return y < 0 ? -angle : angle;
}

/// Rises from 0 to 1 as `x` does, with zero slope at both ends.
inline double smoothStep(double x) {
    const double t = x < 0 ? 0 : (x > 1 ? 1 : x);
    return t * t * (3 - 2 * t);
}

} // namespace shakedown::portable
