#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace shakedown {

/// `word` as 16 hexadecimal digits.
inline std::string hexadecimalOf(std::uint64_t word) {
    std::string digits;
    for (int shift = 60; shift >= 0; shift -= 4)
        digits += "0123456789abcdef"[(word >> static_cast<unsigned>(shift)) & 15U];
    return digits;
}

/// A fast 64-bit digest for telling runs apart. It is not cryptographic.
class Hash {
public:
    void addWord(std::uint64_t word) { m_state = std::rotl(m_state ^ word, 27) * 0x9E3779B97F4A7C15ULL + 1; }
    void add(double number) { addWord(std::bit_cast<std::uint64_t>(number)); }
    void add(std::string_view text) {
        addWord(text.size());
        for (const char c : text)
            addWord(static_cast<unsigned char>(c));
    }

    [[nodiscard]] std::uint64_t value() const { return m_state; }
    [[nodiscard]] std::string text() const { return hexadecimalOf(m_state); }

private:
    std::uint64_t m_state = 0x243F6A8885A308D3ULL;
};

} // namespace shakedown
