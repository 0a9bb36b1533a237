#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace shakedown {

/// A JSON syntax error, after which the scanner cannot continue.
class JsonFault : public std::runtime_error {
public:
    JsonFault(std::size_t at, const std::string& message) : std::runtime_error(message), m_at(at) {}
    /// Byte offset of the error. An offset at the end of the text means that the text was only truncated.
    [[nodiscard]] std::size_t at() const { return m_at; }

private:
    std::size_t m_at;
};

/// Scans the loose JSON that games write: NaN and Infinity, comments, trailing commas, bare keys and single quotes.
/// Numbers are returned as text, so no digit is lost. Throws `JsonFault`.
class JsonScanner {
public:
    explicit JsonScanner(std::string_view text, std::size_t at = 0) : m_text(text), m_at(at) {}

    [[nodiscard]] std::size_t at() const { return m_at; }
    /// The first character of the next token; 0 at the end of the text.
    char peek();
    /// Steps into the array or object that comes next.
    void enter() { ++m_at; }
    /// Whether another item follows. If not, moves past the bracket `close`. Pass 0 for top-level values.
    bool nextItem(char close);
    /// Reads a key and its colon. The view, like that of `scalar`, is valid until the next call.
    std::string_view key();
    /// A string's content, or any other single value as it is written.
    std::string_view scalar();
    void skipValue();

    using Leaf = std::function<void(const std::string& path, std::string_view text)>;
    /// Reads the next value, and calls `leaf` for each scalar in it, named by `path` plus dotted keys. A null is empty.
    void flatten(std::string& path, const Leaf& leaf, std::size_t depth = 0);

private:
    [[noreturn]] void fail(const std::string& expected) const;
    std::string_view quoted();
    void unescape();

    std::string_view m_text;
    std::size_t m_at;
    std::string m_decoded;
};

} // namespace shakedown
