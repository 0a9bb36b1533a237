#pragma once

#include "core/base/value.h"
#include "core/mesh/word_reader.h"

#include <functional>

namespace shakedown {

bool isPly(std::string_view start);

/// The rows of a PLY file, in text or in either byte order.
class PlyFile {
public:
    struct Type {
        std::size_t bytes = 0;
        char kind = 'i'; ///< `i`, `u` or `f`.
    };
    struct Property {
        std::string name;
        Type type;
        Type countType; ///< Of no bytes, unless it is a list.
    };
    struct Element {
        std::string name;
        std::size_t count = 0;
        std::vector<Property> properties;
    };
    /// The values of each property: one, or those of its list.
    using Row = std::vector<Numbers>;

    /// Reads the header.
    PlyFile(std::string_view bytes, const std::string& file);

    [[nodiscard]] const std::vector<Element>& elements() const { return m_elements; }
    /// Call it for each element in turn.
    void readRows(const Element& element, const std::function<void(const Row&)>& take);
    /// Of the last row. A binary file has no lines.
    [[nodiscard]] SourceLocation place() const { return {m_words.place().file, m_isText ? m_words.place().line : 0}; }

private:
    void readHeaderLine(std::string_view keyword);
    [[nodiscard]] Type typeNamed(std::string_view name) const;
    double nextValue(const Type& type, const Element& element);
    [[noreturn]] void refuseTruncated(const Element& element) const;

    WordReader m_words;
    std::string_view m_binary;
    std::vector<Element> m_elements;
    bool m_isText = true;
    bool m_isBigEndian = false;
    std::size_t m_rowsRead = 0;
};

} // namespace shakedown
