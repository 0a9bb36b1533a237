#include "core/log/text_stream.h"

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/platform/system.h"

#include <QFile>
#include <QStringDecoder>

#include <algorithm>
#include <utility>

#include <zlib.h>

namespace shakedown {

/// The open file. It keeps the first and the last bytes that it read, to tell a file that grew from one rewritten.
class TextStream::Bytes {
public:
    explicit Bytes(const std::string& file) : m_name(file), m_file(QString::fromStdString(file)) {
        requireReadable(file, limits::logBytes);
        if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
            throw InputError({file}, "cannot be read: " + m_file.errorString().toStdString());
    }

    bool readInto(std::string& bytes, std::size_t count) {
        m_status = platform::statusOf(m_file.handle());
        count = std::min<std::size_t>(count, std::max<qint64>(m_status.size - m_offset, 0));
        const std::size_t before = bytes.size();
        bytes.resize(before + count);
        const qint64 got = m_file.seek(m_offset) ? m_file.read(bytes.data() + before, static_cast<qint64>(count)) : -1;
        if (got < 0)
            throw InputError({m_name}, "cannot be read: " + m_file.errorString().toStdString());
        bytes.resize(before + got);
        const std::string_view fresh = std::string_view(bytes).substr(before);
        m_head.append(fresh.substr(0, keptBytes - m_head.size()));
        m_tail.append(fresh.substr(fresh.size() - std::min(fresh.size(), keptBytes)));
        m_tail.erase(0, m_tail.size() - std::min(m_tail.size(), keptBytes));
        m_offset += got;
        return got > 0;
    }

    std::string peek(qint64 offset, std::size_t count) {
        return m_file.seek(offset) ? m_file.read(static_cast<qint64>(count)).toStdString() : "";
    }

    Change change() {
        const platform::FileStatus now = platform::statusOf(m_name);
        if (now.number != m_status.number || now.device != m_status.device)
            return Change::Replaced;
        if (now.size < m_offset || peek(0, m_head.size()) != m_head ||
            peek(m_offset - std::ssize(m_tail), m_tail.size()) != m_tail)
            return Change::Rewritten;
        if (now.size > m_offset)
            return Change::Grown;
        return now.changed != m_status.changed ? Change::Rewritten : Change::None;
    }

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] double shareRead() const {
        return static_cast<double>(m_offset) / static_cast<double>(std::max<qint64>({m_status.size, m_offset, 1}));
    }

private:
    static constexpr std::size_t keptBytes = 4096;

    std::string m_name;
    QFile m_file;
    platform::FileStatus m_status;
    qint64 m_offset = 0;
    std::string m_head;
    std::string m_tail;
};

class TextStream::Inflater {
public:
    Inflater() { inflateInit2(&m_stream, MAX_WBITS + 16); }
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;
    ~Inflater() { inflateEnd(&m_stream); }

    bool readInto(Bytes& source, std::string& bytes, std::size_t count) {
        const std::size_t before = bytes.size();
        bytes.resize(before + count);
        m_stream.next_out = reinterpret_cast<Bytef*>(bytes.data() + before);
        m_stream.avail_out = static_cast<uInt>(count);
        while (m_stream.avail_out > 0 && step(source)) {
        }
        bytes.resize(bytes.size() - m_stream.avail_out);
        m_inflated += bytes.size() - before;
        if (m_inflated > limits::logBytes)
            throw InputError({source.name()}, "unpacked, " + overLimitText(limits::logBytes));
        return bytes.size() > before;
    }

    [[nodiscard]] bool midMember() const { return m_midMember; }

private:
    bool step(Bytes& source) {
        if (m_stream.avail_in == 0) {
            m_input.clear();
            source.readInto(m_input, limits::mebibyte / 16);
            m_stream.next_in = reinterpret_cast<Bytef*>(m_input.data());
            m_stream.avail_in = static_cast<uInt>(m_input.size());
        }
        if (!m_midMember && m_stream.avail_in > 0 && *m_stream.next_in == 0) { // Padding after the last member.
            ++m_stream.next_in;
            --m_stream.avail_in;
            return true;
        }
        const int result = inflate(&m_stream, Z_NO_FLUSH);
        if (result == Z_BUF_ERROR)
            return false;
        if (result != Z_OK && result != Z_STREAM_END)
            throw InputError({source.name()}, std::string("the gzip data is damaged (") +
                                                  (m_stream.msg ? m_stream.msg : "no reason given") +
                                                  "); copy or compress the file again");
        m_midMember = result == Z_OK;
        if (!m_midMember) // Another member may follow, as `gzip >> file` writes.
            inflateReset(&m_stream);
        return true;
    }

    z_stream m_stream{};
    std::string m_input;
    std::size_t m_inflated = 0;
    bool m_midMember = false;
};

class TextStream::Widener {
public:
    explicit Widener(bool little)
        : m_little(little), m_decoder(little ? QStringConverter::Utf16LE : QStringConverter::Utf16BE) {}

    /// Half a letter at the end of `bytes` waits for the next call.
    std::string narrowed(const std::string& bytes) {
        QString text = std::exchange(m_half, {}) + QString(m_decoder(QByteArrayView(bytes.data(), std::ssize(bytes))));
        if (!text.isEmpty() && text.back().isHighSurrogate()) {
            m_half = text.back();
            text.chop(1);
        }
        return text.toStdString();
    }
    [[nodiscard]] bool little() const { return m_little; }

private:
    bool m_little;
    QStringDecoder m_decoder;
    QString m_half;
};

namespace {

/// By its mark, or else by the zero byte that stands beside every ASCII letter.
std::string wideEncodingOf(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        return bytes.front() == '\xFF' ? "utf-16le" : "utf-16be";
    std::array<std::size_t, 2> zeros{};
    for (std::size_t at = 0; at < bytes.size(); ++at)
        zeros.at(at % 2) += bytes[at] == 0 ? 1 : 0;
    if (std::min(zeros[0], zeros[1]) > 0 || std::max(zeros[0], zeros[1]) <= bytes.size() / 3)
        return "";
    return zeros[1] > 0 ? "utf-16le" : "utf-16be";
}

} // namespace

TextStream::TextStream(const std::string& file, const std::optional<std::string>& encoding)
    : m_bytes(std::make_unique<Bytes>(file)), m_isWindows(encoding == "windows-1252") {
    constexpr std::size_t probeBytes = 512;
    if (m_bytes->peek(0, 2) == "\x1F\x8B")
        m_inflater = std::make_unique<Inflater>();
    readBytesInto(m_ahead, probeBytes);
    if (const std::string wide = encoding.value_or(wideEncodingOf(m_ahead)); wide.starts_with("utf-16")) {
        m_widener = std::make_unique<Widener>(wide.ends_with("le"));
        m_ahead = m_widener->narrowed(m_ahead);
    }
    constexpr std::string_view mark = "\uFEFF";
    while (m_ahead.starts_with(mark))
        m_ahead.erase(0, mark.size());
    if (m_isWindows)
        m_ahead = fromWindows(m_ahead);
}

TextStream::~TextStream() = default;

bool TextStream::readBytesInto(std::string& bytes, std::size_t count) {
    return m_inflater ? m_inflater->readInto(*m_bytes, bytes, count) : m_bytes->readInto(bytes, count);
}

bool TextStream::readInto(std::string& text, std::size_t bytes) {
    const bool hadSome = !m_ahead.empty();
    text += std::exchange(m_ahead, {});
    if (!m_widener && !m_isWindows)
        return readBytesInto(text, bytes) || hadSome;
    std::string raw;
    const bool more = readBytesInto(raw, bytes);
    text += m_widener ? m_widener->narrowed(raw) : fromWindows(raw);
    return more || hadSome;
}

bool TextStream::isGzip() const {
    return m_inflater != nullptr;
}

bool TextStream::isCutShort() const {
    return m_inflater && m_inflater->midMember();
}

std::string TextStream::wideEncoding() const {
    if (!m_widener)
        return "";
    return m_widener->little() ? "utf-16le" : "utf-16be";
}

double TextStream::shareRead() const {
    return m_bytes->shareRead();
}

TextStream::Change TextStream::change() const {
    return m_bytes->change();
}

} // namespace shakedown
