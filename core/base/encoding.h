// The one place where bytes become text, and text becomes bytes again. ICU does the work.
#pragma once

#include "core/base/diagnostic.h"

#include <map>
#include <memory>
#include <string_view>
#include <vector>

struct UConverter;

namespace shakedown {

/// Turns a file's bytes into UTF-8, whole or a piece at a time. A byte-order mark names the encoding; without one,
/// `encoding` does; if that is empty, it is UTF-8.
///
/// A byte that the encoding does not have becomes U+FFFD and an invisible variation selector that holds the byte's
/// value. So two names that differ only in such bytes stay different, and `encode` can give the bytes back.
class TextDecoder {
public:
    /// `start` is the first bytes of the file. Refuses an unknown `encoding`.
    TextDecoder(std::string_view start, const std::string& encoding, std::string file);

    /// The text of the next `bytes`, without any byte-order mark. Unless `isLast`, half a letter at the end waits for
    /// the next call. The view is valid until then, and while `bytes` are.
    std::string_view decode(std::string_view bytes, bool isLast);
    /// The whole file at once. Adds a notice if it has undecoded bytes.
    std::string_view decodeAll(std::string_view bytes, std::vector<Diagnostic>& notices);
    /// The bytes of a file with this text, with the same byte-order mark. Refuses a letter that the encoding lacks.
    [[nodiscard]] std::string encode(std::string_view text) const;

    /// In lower case, such as `utf-8`.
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

/// A whole file's text. Refuses binary data.
std::string decodeText(std::string_view bytes, const std::string& file, const std::string& encoding = "");
/// For bytes that are meant to be UTF-8 and come from no file, such as a program's output.
std::string validUtf8(std::string_view bytes);

/// Refuses, at `place`, a name that ICU does not know.
void requireKnownEncoding(const std::string& encoding, const SourceLocation& place);

/// The offset in `text` of its first undecoded byte, or `npos`.
std::size_t findUndecodedByte(std::string_view text);
/// The notice that the line at `place` has undecoded bytes.
Diagnostic encodingNotice(const SourceLocation& place);
bool isEncodingNotice(const Diagnostic& notice);
/// Adds that notice, if a whole file's `text` calls for it.
void noteUndecodedBytes(std::string_view text, const std::string& file, std::vector<Diagnostic>& notices);

/// A scene's `encoding`: one for all the files that it names, or one for each of some files.
struct Encodings {
    std::string forAll;
    std::map<std::string, std::string> byFile;
    std::string sceneFile;

    /// Empty if there is none for it.
    [[nodiscard]] std::string of(const std::string& file) const;
    /// The same, but `forAll` holds for the scene itself only if its `bytes` are not UTF-8, as one in UTF-8 must be
    /// able to name a code page for its data.
    [[nodiscard]] std::string of(const std::string& file, std::string_view bytes) const;
};

} // namespace shakedown
