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
        Type countType; ///< Type of a list's length. Its `bytes` is 0 if the property is not a list.
    };
    struct Element {
        std::string name;
        std::size_t count = 0;
        std::vector<Property> properties;
    };
    /// For each property, its single value or the values of its list.
    using Row = std::vector<Numbers>;

    /// Reads the header.
    PlyFile(std::string_view bytes, const std::string& file);

    [[nodiscard]] const std::vector<Element>& elements() const { return m_elements; }
    /// Calls `take` for each row of `element`. Elements must be read in file order.
    void readRows(const Element& element, const std::function<void(const Row&)>& take);
    /// Location of the last row read. The line is 0 in a binary file.
    [[nodiscard]] SourceLocation location() const {
        return {m_words.location().file, m_isText ? m_words.location().line : 0};
    }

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
