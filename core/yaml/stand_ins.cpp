#include "core/yaml/stand_ins.h"

#include "core/base/text.h"

#include <QString>

namespace shakedown {
namespace {

// Neither of these bytes occurs in valid UTF-8.
constexpr char questionMark = '\xF8';
constexpr char backslash = '\xF9';

/// The surrogate that `escape`, the text after a backslash, names. Nothing unless it is `uD800` to `uDFFF`.
std::optional<char16_t> surrogateIn(std::string_view escape) {
    const QChar unit(escape.starts_with('u')
                         ? QByteArray::fromStdString(std::string(escape.substr(1, 4))).toUShort(nullptr, 16)
                         : 0);
    return unit.isSurrogate() ? std::optional(unit.unicode()) : std::nullopt;
}

} // namespace

std::string withStandIns(std::string text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view after = std::string_view(text).substr(at + 1);
        const char before = at == 0 ? '\n' : text[at - 1];
        if (text[at] == '\\') {
            text[at] = after.starts_with('_') || after.starts_with('N') || surrogateIn(after) ? backslash : '\\';
            at += after.starts_with('\\') ? 1 : 0;
        } else if (text[at] == '?' && (isLetter(before) || isDigit(before) || !isAscii(before) || before == ')')) {
            text[at] = questionMark;
        } else if (before == '\n') {
            const std::size_t content = std::min(text.find_first_not_of(" \t", at), text.size());
            if (content == text.size() || isSpace(text[content]) || (text[at] == '\t' && text[content] == '#'))
                text.replace(at, content - at, content - at, ' ');
        }
    }
    return text;
}

std::string withoutStandIns(const std::string& content, bool isDoubleQuoted) {
    std::string text;
    QString escaped; // The two halves of a surrogate pair are converted together.
    for (std::size_t at = 0; at < content.size(); ++at) {
        if (content[at] == backslash && isDoubleQuoted) {
            const auto surrogate = surrogateIn(std::string_view(content).substr(++at));
            escaped += QChar(surrogate.value_or(content[at] == '_' ? u'\u00A0' : u'\u0085'));
            at += surrogate ? 4 : 0;
            continue;
        }
        if (!escaped.isEmpty())
            text += std::exchange(escaped, {}).toStdString();
        text += content[at] == backslash ? '\\' : (content[at] == questionMark ? '?' : content[at]);
    }
    return text + escaped.toStdString();
}

} // namespace shakedown
