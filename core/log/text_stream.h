#pragma once

#include "core/base/diagnostic.h"
#include "core/base/encoding.h"

#include <memory>

namespace shakedown {

/// A line with bytes that are invalid in the file's encoding.
struct UndecodedLine {
    int number = 0;
    std::string bytes; ///< The raw bytes around the first invalid byte.
};
/// Finds the first line of a text file that has invalid bytes, if there is one.
std::optional<UndecodedLine> findUndecodedLine(const std::string& file, const std::string& encoding);

/// Reads a file's text as UTF-8, a piece at a time, unpacking gzip if needed. If the file grows, reading continues from
/// the old end, even after the file has been renamed.
class TextStream {
public:
    /// `encoding` has the same meaning as in `TextDecoder`.
    TextStream(const std::string& file, std::string encoding);
    ~TextStream();

    /// Appends about `bytes` to `text`. False if there was nothing more.
    bool readInto(std::string& text, std::size_t bytes);

    [[nodiscard]] bool isGzip() const;
    /// Whether the gzip data read so far ends in the middle of a member.
    [[nodiscard]] bool isCutShort() const;
    [[nodiscard]] std::string encoding() const;
    /// The first line with invalid bytes in the text read so far.
    [[nodiscard]] std::optional<UndecodedLine> firstUndecodedLine() const;
    /// The share of the file's bytes that has been read, from 0 to 1.
    [[nodiscard]] double shareRead() const;

    enum class Change {
        None,
        Grown,
        Rewritten, ///< Truncated, or changed in the part already read.
        Replaced,  ///< The path leads to another file, or to none.
    };
    /// How the file has changed since the last read.
    [[nodiscard]] Change change() const;

private:
    class Bytes;
    class Inflater;

    std::unique_ptr<Bytes> m_bytes;
    std::unique_ptr<Inflater> m_inflater;
    std::string m_encoding;
    std::optional<TextDecoder> m_decoder; ///< Created when the first bytes arrive.
    mutable std::optional<UndecodedLine> m_firstUndecodedLine;
};

} // namespace shakedown
