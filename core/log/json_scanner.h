#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace shakedown {

/// JSON that cannot be read on.
class JsonFault : public std::runtime_error {
public:
    JsonFault(std::size_t at, const std::string& message) : std::runtime_error(message), m_at(at) {}
    /// Bytes into the text. At its very end, the text was only cut short.
    [[nodiscard]] std::size_t at() const { return m_at; }

private:
    std::size_t m_at;
};

/// Walks JSON as games write it: with NaN and Infinity, comments, a comma too many, bare keys and single quotes.
/// Numbers come as their own digits. Throws `JsonFault`.
class JsonScanner {
public:
    explicit JsonScanner(std::string_view text, std::size_t at = 0) : m_text(text), m_at(at) {}

    [[nodiscard]] std::size_t at() const { return m_at; }
    /// The first character of what comes next; 0 at the end.
    char peek();
    /// Steps into the array or object that comes next.
    void enter() { ++m_at; }
    /// Whether another item follows. If not, steps out past `close`, which is 0 for values that nothing encloses.
    bool nextItem(char close);
    /// With its colon. The view, as that of `scalar`, is good until the next call.
    std::string_view key();
    /// A string's content, or any other single value as it is written.
    std::string_view scalar();
    void skipValue();

    using Leaf = std::function<void(const std::string& path, std::string_view text)>;
    /// Calls `leaf` for each single value in the next one, with its dotted name after `path`. A null is empty.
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
