#pragma once

#include "core/base/diagnostic.h"

#include <memory>

namespace shakedown {

/// A file's text, a piece at a time, out of gzip and UTF-16 and without a byte-order mark. Other bytes pass as they
/// are, so each piece of text still needs `fromUtf8OrWindows`. At the end of the file it waits: if the file grows, it
/// reads on, even after the file has been renamed.
class TextStream {
public:
    /// `encoding` is one of those in `readingChoices`, or none to guess.
    explicit TextStream(const std::string& file, const std::optional<std::string>& encoding = std::nullopt);
    ~TextStream();

    /// Appends about `bytes` to `text`. False if there was nothing more.
    bool readInto(std::string& text, std::size_t bytes);

    [[nodiscard]] bool isGzip() const;
    /// A gzip file that ends in the middle.
    [[nodiscard]] bool isCutShort() const;
    /// `utf-16le` or `utf-16be`; empty for anything else.
    [[nodiscard]] std::string wideEncoding() const;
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
    class Widener;

    bool readBytesInto(std::string& bytes, std::size_t count);

    std::unique_ptr<Bytes> m_bytes;
    bool m_isWindows; ///< By choice, even where its bytes would pass for UTF-8.
    std::unique_ptr<Inflater> m_inflater;
    std::unique_ptr<Widener> m_widener;
    std::string m_ahead; ///< Read to find the encoding, and not yet given out.
};

} // namespace shakedown
