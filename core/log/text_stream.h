#pragma once

#include "core/base/diagnostic.h"
#include "core/base/encoding.h"

#include <memory>

namespace shakedown {

/// A line that has bytes which its file's encoding does not.
struct UndecodedLine {
    int number = 0;
    std::string bytes; ///< Those round the first, as the file has them.
};
/// The first such line of any text file, if it has one.
std::optional<UndecodedLine> findUndecodedLine(const std::string& file, const std::string& encoding);

/// A file's text as UTF-8, a piece at a time, and out of gzip. At the end of the file it waits: if the file grows, it
/// reads on, even after the file has been renamed.
class TextStream {
public:
    /// `encoding` is as for `TextDecoder`.
    TextStream(const std::string& file, std::string encoding);
    ~TextStream();

    /// Appends about `bytes` to `text`. False if there was nothing more.
    bool readInto(std::string& text, std::size_t bytes);

    [[nodiscard]] bool isGzip() const;
    /// A gzip file that ends in the middle.
    [[nodiscard]] bool isCutShort() const;
    [[nodiscard]] std::string encoding() const;
    /// Of the text read so far.
    [[nodiscard]] std::optional<UndecodedLine> firstUndecodedLine() const;
    /// Of the file's bytes, from 0 to 1.
    [[nodiscard]] double shareRead() const;

    enum class Change {
        None,
        Grown,
        Rewritten, ///< Truncated, or changed where it has been read.
        Replaced,  ///< Its name now means another file, or none.
    };
    /// Since the last read.
    [[nodiscard]] Change change() const;

private:
    class Bytes;
    class Inflater;

    std::unique_ptr<Bytes> m_bytes;
    std::unique_ptr<Inflater> m_inflater;
    std::string m_encoding;
    std::optional<TextDecoder> m_decoder; ///< Made once the first bytes are there.
    mutable std::optional<UndecodedLine> m_firstUndecodedLine;
};

} // namespace shakedown
