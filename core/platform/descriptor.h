#pragma once

#include <string_view>
#include <utility>

namespace shakedown {

/// Owns a file descriptor, which is negative if the call that should have opened it failed.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : m_number(number) {}
    Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(m_number, other.m_number);
        return *this;
    }
    ~Descriptor();

    [[nodiscard]] int number() const { return m_number; }
    explicit operator bool() const { return m_number >= 0; }
    /// Writes all of `bytes`. False, with `errno` set, on failure.
    [[nodiscard]] bool writeAll(std::string_view bytes) const;

private:
    int m_number;
};

} // namespace shakedown
