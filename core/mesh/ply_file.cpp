#include "core/mesh/ply_file.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>

namespace shakedown {

bool isPly(std::string_view start) {
    return start.starts_with("ply") &&
           trimmed(start.substr(0, std::min<std::size_t>(start.find_first_of("\r\n"), 20))) == "ply";
}

PlyFile::PlyFile(std::string_view bytes, const std::string& file) : m_words(bytes, file) {
    if (!m_words.nextLine() || m_words.word() != "ply")
        throw InputError({file, 1}, "a PLY file starts with the line `ply`, and this does not");
    const bool endsLinesInCr = bytes.substr(3).starts_with('\r') && !bytes.substr(3).starts_with("\r\n");
    for (std::string_view keyword; keyword != "end_header"; readHeaderLine(keyword)) {
        if (!m_words.nextLine())
            throw InputError(m_words.location(),
                             "the file is truncated: its header has no `end_header`; export or copy it again");
        keyword = m_words.word();
    }
    // If lines end in a lone CR, an LF byte just after the header is data, not part of the line break.
    const std::size_t read = bytes.size() - m_words.unread().size();
    m_binary = bytes.substr(endsLinesInCr && bytes[read - 1] == '\n' ? read - 1 : read);
}

void PlyFile::readHeaderLine(std::string_view keyword) {
    if (keyword == "format") {
        const std::string_view format = m_words.word();
        m_isText = format == "ascii";
        m_isBigEndian = format == "binary_big_endian";
        if (!m_isText && !m_isBigEndian && format != "binary_little_endian")
            m_words.refuse("the format must be ascii, binary_little_endian or binary_big_endian");
    } else if (keyword == "element") {
        Element& element = m_elements.emplace_back(Element{std::string(m_words.word())});
        const double count = m_words.number("the count of an element");
        if (!(count >= 0 && count < 1e15))
            m_words.refuse("the count of an element must be a whole number");
        element.count = static_cast<std::size_t>(count);
    } else if (keyword == "property") {
        if (m_elements.empty())
            m_words.refuse("a property must come after its element");
        const std::string_view first = m_words.word();
        const Type countType = first == "list" ? typeNamed(m_words.word()) : Type();
        const Type type = typeNamed(first == "list" ? m_words.word() : first);
        m_elements.back().properties.push_back({m_words.rest(), type, countType});
    }
}

PlyFile::Type PlyFile::typeNamed(std::string_view name) const {
    static const std::map<std::string_view, Type> types{
        {"char", {1, 'i'}},    {"int8", {1, 'i'}},   {"uchar", {1, 'u'}},  {"uint8", {1, 'u'}},  {"short", {2, 'i'}},
        {"int16", {2, 'i'}},   {"ushort", {2, 'u'}}, {"uint16", {2, 'u'}}, {"int", {4, 'i'}},    {"int32", {4, 'i'}},
        {"uint", {4, 'u'}},    {"uint32", {4, 'u'}}, {"int64", {8, 'i'}},  {"uint64", {8, 'u'}}, {"float", {4, 'f'}},
        {"float32", {4, 'f'}}, {"double", {8, 'f'}}, {"float64", {8, 'f'}}};
    if (!types.contains(name))
        m_words.refuse("PLY has no type " + inQuotes(name));
    return types.at(name);
}

void PlyFile::refuseTruncated(const Element& element) const {
    throw InputError(location(), "the file is truncated: its header promises " + std::to_string(element.count) +
                                     " of " + inQuotes(element.name) + ", and it holds " + std::to_string(m_rowsRead) +
                                     "; export or copy it again");
}

double PlyFile::nextValue(const Type& type, const Element& element) {
    if (m_isText)
        return m_words.number("a value of this row");
    if (m_binary.size() < type.bytes)
        refuseTruncated(element);
    std::array<char, 8> bytes{};
    std::copy_n(m_binary.begin(), type.bytes, bytes.begin());
    m_binary.remove_prefix(type.bytes);
    if (m_isBigEndian)
        std::reverse(bytes.begin(), bytes.begin() + type.bytes);
    const auto word = std::bit_cast<std::uint64_t>(bytes);
    if (type.kind == 'f')
        return type.bytes == 8 ? std::bit_cast<double>(word) : std::bit_cast<float>(static_cast<std::uint32_t>(word));
    const std::size_t spare = 64 - 8 * type.bytes;
    return type.kind == 'u' ? static_cast<double>(word)
                            : static_cast<double>(static_cast<std::int64_t>(word << spare) >> spare);
}

void PlyFile::readRows(const Element& element, const std::function<void(const Row&)>& take) {
    Row row(element.properties.size());
    for (m_rowsRead = 0; m_rowsRead < element.count && !row.empty(); ++m_rowsRead) {
        while (m_isText && (m_words.unread().starts_with('\n') || m_words.unread().starts_with('\r')))
            m_words.nextLine();
        if (m_isText && !m_words.nextLine())
            refuseTruncated(element);
        for (std::size_t i = 0; i < row.size(); ++i) {
            const Property& property = element.properties[i];
            const double count = property.countType.bytes == 0 ? 1 : nextValue(property.countType, element);
            for (row[i].clear(); static_cast<double>(row[i].size()) < count;)
                row[i].push_back(nextValue(property.type, element));
        }
        take(row);
    }
}

} // namespace shakedown
