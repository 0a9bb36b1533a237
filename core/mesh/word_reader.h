#pragma once

#include "core/base/diagnostic.h"

#include <cstring>
#include <glm/glm.hpp>
#include <string_view>

namespace shakedown {

/// Goes through a text by lines, and through each line by words, knowing where it is.
class WordReader {
public:
    WordReader(std::string_view text, std::string file);

    /// False at the end. A line that ends in a backslash goes on in the next.
    bool nextLine();
    /// Empty at the end of the line.
    std::string_view word();
    /// What is left of the line, trimmed.
    std::string rest();
    /// `what` names it if it is missing or is no number. NaN and infinity are numbers here.
    double number(std::string_view what);
    glm::dvec3 vertex() { return {number("a vertex's x"), number("a vertex's y"), number("a vertex's z")}; }
    [[nodiscard]] std::string_view unread() const { return m_text; }
    [[nodiscard]] SourceLocation place() const { return {m_file, m_lineNumber}; }
    /// On a last line with no end, it adds that the file seems to be cut off.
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

/// A little-endian value. The bytes must be there.
template <class T>
T valueAt(std::string_view bytes, std::size_t offset) {
    T value{};
    std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

} // namespace shakedown
