#include "core/base/encoding.h"

#include "core/base/files.h"
#include "core/base/text.h"

#include <QByteArrayView>
#include <algorithm>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>

namespace shakedown {
namespace {

constexpr std::string_view replacementCharacter = "\uFFFD";
constexpr auto encodingAdvice = "some of its letters cannot be read; name the file's code page, with `encoding: "
                                "windows-1252` in the scene or --encoding windows-1252";

/// Unicode has 256 variation selectors, in two blocks.
UChar32 selectorOf(int byte) {
    return byte < 16 ? 0xFE00 + byte : 0xE0100 + byte - 16;
}

/// The original value of the undecoded byte at the start of `text`, and the length of its replacement in `text`.
std::optional<std::pair<char, std::size_t>> undecodedByteAt(std::string_view text) {
    const UChar32 selector = icu::UnicodeString::fromUTF8(text.substr(replacementCharacter.size(), 4)).char32At(0);
    const int byte = selector < selectorOf(16) ? selector - selectorOf(0) : selector - selectorOf(16) + 16;
    if (byte < 0 || byte > 255 || selectorOf(byte) != selector)
        return std::nullopt;
    return std::pair(static_cast<char>(byte), replacementCharacter.size() + U8_LENGTH(selector));
}

void keepUndecodedBytes(const void* /*context*/, UConverterToUnicodeArgs* arguments, const char* bytes, int32_t count,
                        UConverterCallbackReason reason, UErrorCode* status) {
    if (reason > UCNV_IRREGULAR) // The converter is being reset or closed.
        return;
    icu::UnicodeString text;
    for (const char byte : std::string_view(bytes, count))
        text.append(u'\uFFFD').append(selectorOf(static_cast<unsigned char>(byte)));
    *status = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(arguments, text.getBuffer(), text.length(), 0, status);
}

bool isValidUtf8(std::string_view bytes) {
    return QByteArrayView(bytes.data(), std::ssize(bytes)).isValidUtf8();
}

int lineAt(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    return static_cast<int>(std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'))) + 1;
}

} // namespace

void requireKnownEncoding(const std::string& encoding, const SourceLocation& location) {
    UErrorCode status = U_ZERO_ERROR;
    if (ucnv_countAliases(encoding.c_str(), &status) == 0 ||
        icu::LocalUConverterPointer(ucnv_open(encoding.c_str(), &status)).isNull())
        throw InputError(location, "there is no encoding " + inQuotes(encoding) +
                                       "; give a name such as utf-8, windows-1252, shift_jis or utf-16le");
}

TextDecoder::TextDecoder(std::string_view start, const std::string& encoding, std::string file)
    : m_file(std::move(file)) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t markLength = 0;
    start = start.substr(0, 4);
    const char* marked = start.empty() ? nullptr
                                       : ucnv_detectUnicodeSignature(start.data(), static_cast<int32_t>(start.size()),
                                                                     &markLength, &status);
    m_byteOrderMark = start.substr(0, markLength);
    m_bytesToSkip = markLength;
    m_encoding = lowered(marked ? marked : encoding);
    if (m_encoding.empty())
        m_encoding = "utf-8";
    m_converter.reset(ucnv_open(m_encoding.c_str(), &status), ucnv_close);
    if (!m_converter)
        throw InputError({m_file}, "there is no encoding " + inQuotes(m_encoding));
    m_isUtf8 = ucnv_getType(m_converter.get()) == UCNV_UTF8;
    ucnv_setToUCallBack(m_converter.get(), keepUndecodedBytes, nullptr, nullptr, nullptr, &status);
    ucnv_setFromUCallBack(m_converter.get(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
}

std::string_view TextDecoder::decode(std::string_view bytes, bool isLast) {
    bytes.remove_prefix(std::min(std::exchange(m_bytesToSkip, 0), bytes.size()));
    UErrorCode status = U_ZERO_ERROR;
    if (m_isUtf8 && ucnv_toUCountPending(m_converter.get(), &status) == 0 && isValidUtf8(bytes))
        return bytes; // Converting would only copy the bytes.
    m_text.clear();
    std::u16string units(16'384, u'\0');
    const char* next = bytes.data();
    std::size_t carried = 0; // Half a surrogate pair, from the end of a full buffer.
    do {
        status = U_ZERO_ERROR;
        char16_t* end = units.data() + carried;
        const char* limit = next + std::min<std::ptrdiff_t>(bytes.end() - next, INT32_MAX); // ICU's limit for one call.
        ucnv_toUnicode(m_converter.get(), &end, units.data() + units.size(), &next, limit, nullptr,
                       static_cast<UBool>(isLast && limit == bytes.end()), &status);
        carried = status == U_BUFFER_OVERFLOW_ERROR && U16_IS_LEAD(end[-1]) ? 1 : 0;
        icu::UnicodeString(0, units.data(), static_cast<int32_t>(end - units.data() - carried)).toUTF8String(m_text);
        if (carried > 0)
            units[0] = end[-1];
    } while (status == U_BUFFER_OVERFLOW_ERROR || (U_SUCCESS(status) != 0 && next != bytes.end()));
    m_metUndecodedBytes = m_metUndecodedBytes || findUndecodedByte(m_text) != std::string_view::npos;
    return m_text;
}

std::string_view TextDecoder::decodeAll(std::string_view bytes, std::vector<Diagnostic>& notices) {
    const std::string_view text = decode(bytes, true);
    if (m_metUndecodedBytes)
        noteUndecodedBytes(text, m_file, notices);
    return text;
}

std::string TextDecoder::encode(std::string_view text) const {
    std::string bytes = m_byteOrderMark;
    while (!text.empty()) {
        const std::size_t undecoded = std::min(findUndecodedByte(text), text.size());
        const icu::UnicodeString piece = icu::UnicodeString::fromUTF8(text.substr(0, undecoded));
        std::string encoded(UCNV_GET_MAX_BYTES_FOR_STRING(piece.length(), ucnv_getMaxCharSize(m_converter.get())),
                            '\0');
        UErrorCode status = U_ZERO_ERROR;
        const int32_t length =
            piece.extract(encoded.data(), static_cast<int32_t>(encoded.size()), m_converter.get(), status);
        if (U_FAILURE(status) != 0)
            throw InputError({m_file},
                             "the file is in " + m_encoding + ", which cannot hold the new text; save it as UTF-8");
        bytes.append(encoded, 0, length);
        text.remove_prefix(undecoded);
        if (const auto byte = text.empty() ? std::nullopt : undecodedByteAt(text)) {
            bytes += byte->first;
            text.remove_prefix(byte->second);
        }
    }
    return bytes;
}

std::string decodeText(std::string_view bytes, const std::string& file, const std::string& encoding) {
    std::string text(TextDecoder(bytes, encoding, file).decode(bytes, true));
    if (const auto zero = text.find('\0'); zero != std::string::npos)
        throw InputError({file, lineAt(text, zero)},
                         "this is binary data, not text; if it is UTF-16 with no byte-order mark, give `encoding: "
                         "utf-16le` in the scene, or --encoding utf-16le");
    return text;
}

std::string validUtf8(std::string_view bytes) {
    return std::string(TextDecoder("", "", "").decode(bytes, true));
}

std::size_t findUndecodedByte(std::string_view text) {
    std::size_t at = text.find(replacementCharacter);
    while (at != std::string_view::npos && !undecodedByteAt(text.substr(at)))
        at = text.find(replacementCharacter, at + 1);
    return at;
}

Diagnostic encodingNotice(const SourceLocation& location) {
    return {location, "line " + std::to_string(location.line) + " is in another encoding, so " + encodingAdvice};
}

bool isEncodingNotice(const Diagnostic& notice) {
    return notice.message.ends_with(encodingAdvice);
}

void noteUndecodedBytes(std::string_view text, const std::string& file, std::vector<Diagnostic>& notices) {
    if (const std::size_t at = findUndecodedByte(text); at != std::string_view::npos)
        notices.push_back(encodingNotice({file, lineAt(text, at)}));
}

std::string Encodings::of(const std::string& file) const {
    const auto named = std::ranges::find_if(byFile, [&](const auto& entry) { return isSameFile(entry.first, file); });
    return named == byFile.end() ? forAll : named->second;
}

std::string Encodings::of(const std::string& file, std::string_view bytes) const {
    return file == sceneFile && isValidUtf8(bytes) ? Encodings{"", byFile}.of(file) : of(file);
}

} // namespace shakedown
