#pragma once

#include "core/base/diagnostic.h"

#include <cstring>
#include <glm/glm.hpp>
#include <string_view>

namespace shakedown {

/// Reads a text line by line and word by word, and tracks the line number for errors.
class WordReader {
public:
    WordReader(std::string_view text, std::string file);

    /// Moves to the next line, and returns false at the end. A trailing backslash continues a line.
    bool nextLine();
    /// The next word; empty at the end of the line.
    std::string_view word();
    /// What is left of the line, trimmed.
    std::string rest();
    /// Reads the next word as a number, which may be NaN or infinite. `what` names the value in an error.
    double number(std::string_view what);
    glm::dvec3 vertex() { return {number("a vertex's x"), number("a vertex's y"), number("a vertex's z")}; }
    [[nodiscard]] std::string_view unread() const { return m_text; }
    [[nodiscard]] SourceLocation location() const { return {m_file, m_lineNumber}; }
    /// Throws `InputError`. If the line has no line break, the message adds that the file seems truncated.
    [[noreturn]] void refuse(const std::string& message) const;

private:
    std::string_view takeLine();

    std::string_view m_text;
    std::string_view m_line;
    std::string m_joined;
    std::string m_file;
    int m_lineNumber = 0;
    bool m_lineEnded = true;
};

/// Reads a little-endian value at `offset`. Does not check bounds.
template <class T>
T valueAt(std::string_view bytes, std::size_t offset) {
    T value{};
    std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

} // namespace shakedown
