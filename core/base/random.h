#pragma once

#include <cstdint>

namespace shakedown {

/// SplitMix64 generator. Its state is one word, so it can be saved with a simulation's state. Unlike <random>'s
/// distributions, it gives the same numbers with every standard library.
class Random {
public:
    /// The streams of one seed are independent, so an extra draw from one stream does not change the others.
    explicit Random(std::uint64_t seed = 0, std::uint64_t stream = 0) : m_state(mixed(mixed(seed) + stream)) {}

    /// A uniform random number in [0, 1).
    double next() {
        m_state += 0x9E3779B97F4A7C15ULL;
        return static_cast<double>(mixed(m_state) >> 11U) * 0x1.0p-53;
    }
    double between(double low, double high) { return low + (high - low) * next(); }

    bool operator==(const Random&) const = default;

private:
    static constexpr std::uint64_t mixed(std::uint64_t word) {
        word = (word ^ (word >> 30U)) * 0xBF58476D1CE4E5B9ULL;
        word = (word ^ (word >> 27U)) * 0x94D049BB133111EBULL;
        return word ^ (word >> 31U);
    }

    std::uint64_t m_state;
};

} // namespace shakedown
