// The one place where bytes become text, and text becomes bytes again. ICU does the work.
#pragma once

#include "core/base/diagnostic.h"

#include <map>
#include <memory>
#include <string_view>
#include <vector>

struct UConverter;

namespace shakedown {

/// Converts a file's bytes to UTF-8, whole or in pieces. The encoding comes from the byte-order mark if there is one,
/// else from `encoding`, and defaults to UTF-8.
///
/// A byte that is invalid in the encoding (an "undecoded byte") becomes U+FFFD plus an invisible variation selector
/// that holds its value. So names that differ only in such bytes stay different, and `encode` can restore the bytes.
class TextDecoder {
public:
    /// `start` is the first bytes of the file. Throws `InputError` for an unknown `encoding`.
    TextDecoder(std::string_view start, const std::string& encoding, std::string file);

    /// Decodes the next `bytes`, dropping any byte-order mark. Unless `isLast`, an incomplete character at the end is
    /// kept for the next call. The view is valid until that call, and only while `bytes` is valid.
    std::string_view decode(std::string_view bytes, bool isLast);
    /// Decodes a whole file at once. Adds a notice if it has undecoded bytes.
    std::string_view decodeAll(std::string_view bytes, std::vector<Diagnostic>& notices);
    /// Converts `text` back to the file's encoding and byte-order mark. Throws if the encoding lacks a character.
    [[nodiscard]] std::string encode(std::string_view text) const;

    /// The encoding's name in lower case, such as `utf-8`.
    [[nodiscard]] const std::string& encoding() const { return m_encoding; }
    [[nodiscard]] bool hasByteOrderMark() const { return !m_byteOrderMark.empty(); }
    [[nodiscard]] bool metUndecodedBytes() const { return m_metUndecodedBytes; }

private:
    std::string m_file;
    std::string m_encoding;
    std::string m_byteOrderMark;
    std::shared_ptr<UConverter> m_converter;
    std::size_t m_bytesToSkip = 0;
    bool m_isUtf8 = false;
    bool m_metUndecodedBytes = false;
    std::string m_text;
};

/// Decodes a whole file to UTF-8. Throws `InputError` for binary data.
std::string decodeText(std::string_view bytes, const std::string& file, const std::string& encoding = "");
/// Makes valid UTF-8 of bytes that should already be UTF-8 and come from no file, such as a program's output.
std::string validUtf8(std::string_view bytes);

/// Throws `InputError` at `location` if ICU does not know `encoding`.
void requireKnownEncoding(const std::string& encoding, const SourceLocation& location);

/// The offset in `text` of its first undecoded byte, or `npos`.
std::size_t findUndecodedByte(std::string_view text);
/// The notice that the line at `location` has undecoded bytes.
Diagnostic encodingNotice(const SourceLocation& location);
bool isEncodingNotice(const Diagnostic& notice);
/// Adds an `encodingNotice` if `text`, the whole of `file`, has an undecoded byte.
void noteUndecodedBytes(std::string_view text, const std::string& file, std::vector<Diagnostic>& notices);

/// A scene's `encoding` setting: one encoding for all the files that the scene names, or one per listed file.
struct Encodings {
    std::string forAll;
    std::map<std::string, std::string> byFile;
    std::string sceneFile;

    /// The encoding set for `file`; empty if none is set.
    [[nodiscard]] std::string of(const std::string& file) const;
    /// The encoding set for `file`, whose content is `bytes`. `forAll` applies to the scene file itself only if `bytes`
    /// is not UTF-8, because a UTF-8 scene must be able to name a code page for its data files.
    [[nodiscard]] std::string of(const std::string& file, std::string_view bytes) const;
};

} // namespace shakedown
