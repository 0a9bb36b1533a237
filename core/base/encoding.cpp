#include "core/base/encoding.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"

#include <QString>
#include <QStringDecoder>
#include <QStringEncoder>

#include <algorithm>

namespace shakedown {
namespace {

constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";
constexpr std::string_view littleMark = "\xFF\xFE";
constexpr std::string_view bigMark = "\xFE\xFF";

// Windows-1252 is Latin-1 but for the 32 bytes from 0x80. Qt 6 knows it only when built with ICU.
constexpr char16_t firstWindowsByte = 0x80;
constexpr std::u16string_view windowsLetters = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";

QByteArrayView viewOf(std::string_view bytes) {
    return {bytes.data(), static_cast<qsizetype>(bytes.size())};
}

std::optional<std::string> decoded(std::string_view bytes, QStringConverter::Encoding encoding) {
    QStringDecoder decoder(encoding, QStringConverter::Flag::Stateless | QStringConverter::Flag::ConvertInitialBom);
    const QString text = decoder(viewOf(bytes));
    return decoder.hasError() ? std::nullopt : std::optional(text.toStdString());
}

std::string toWindows(QString text, const std::string& file) {
    for (QChar& letter : text) {
        if (const auto index = windowsLetters.find(letter.unicode()); index != std::u16string_view::npos)
            letter = static_cast<char16_t>(firstWindowsByte + index);
        else if (letter.unicode() > 0xFF)
            throw InputError({file}, "the file is in Windows-1252, which cannot hold the new text; save it as UTF-8");
    }
    return text.toLatin1().toStdString();
}

DecodedText decodeByMark(std::string_view bytes, const std::string& file) {
    if (bytes.starts_with(littleMark) || bytes.starts_with(bigMark)) {
        const bool little = bytes.starts_with(littleMark);
        auto text = decoded(bytes.substr(2), little ? QStringConverter::Utf16LE : QStringConverter::Utf16BE);
        if (!text || bytes.size() % 2 != 0)
            throw InputError({file}, "the file is marked as UTF-16 but is not; save it as UTF-8");
        return {std::move(*text), little ? Encoding::Utf16Little : Encoding::Utf16Big};
    }
    const bool marked = bytes.starts_with(utf8Mark);
    if (auto text = decoded(bytes.substr(marked ? utf8Mark.size() : 0), QStringConverter::Utf8))
        return {std::move(*text), marked ? Encoding::Utf8WithMark : Encoding::Utf8};
    if (marked)
        throw InputError({file}, "the file is marked as UTF-8 but is not; save it again as UTF-8");
    return {fromWindows(bytes), Encoding::Windows1252};
}

} // namespace

bool isUtf8(std::string_view bytes) {
    return std::ranges::all_of(bytes, isAscii) || decoded(bytes, QStringConverter::Utf8);
}

std::string fromWindows(std::string_view bytes) {
    QString text = QString::fromLatin1(viewOf(bytes));
    for (QChar& letter : text)
        if (const auto index = static_cast<std::size_t>(letter.unicode() - firstWindowsByte); index < 32)
            letter = windowsLetters[index];
    return text.toStdString();
}

std::string fromUtf8OrWindows(std::string_view bytes) {
    return isUtf8(bytes) ? std::string(bytes) : fromWindows(bytes);
}

DecodedText decodeText(std::string_view bytes, const std::string& file) {
    DecodedText result = decodeByMark(bytes, file);
    if (const auto zero = result.text.find('\0'); zero != std::string::npos) {
        const auto line = std::count(result.text.data(), result.text.data() + zero, '\n') + 1;
        throw InputError({file, static_cast<int>(line)}, "this is binary data, not text; save the file as UTF-8 text");
    }
    return result;
}

std::string encodeText(std::string_view text, Encoding encoding, const std::string& file) {
    if (encoding == Encoding::Utf8 || encoding == Encoding::Utf8WithMark)
        return std::string(encoding == Encoding::Utf8 ? "" : utf8Mark).append(text);
    const QString wide = QString::fromUtf8(viewOf(text));
    if (encoding == Encoding::Windows1252)
        return toWindows(wide, file);
    const bool little = encoding == Encoding::Utf16Little;
    QStringEncoder encoder(little ? QStringConverter::Utf16LE : QStringConverter::Utf16BE);
    return std::string(little ? littleMark : bigMark) + QByteArray(encoder(wide)).toStdString();
}

} // namespace shakedown
