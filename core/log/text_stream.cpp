#include "core/log/text_stream.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/platform/system.h"

#include <QFile>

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

TextStream::TextStream(const std::string& file, std::string encoding)
    : m_bytes(std::make_unique<Bytes>(file)), m_encoding(std::move(encoding)) {
    if (m_bytes->peek(0, 2) == "\x1F\x8B")
        m_inflater = std::make_unique<Inflater>();
}

TextStream::~TextStream() = default;

bool TextStream::readInto(std::string& text, std::size_t bytes) {
    const std::size_t before = text.size();
    if (!(m_inflater ? m_inflater->readInto(*m_bytes, text, bytes) : m_bytes->readInto(text, bytes)))
        return false;
    const std::string_view fresh = std::string_view(text).substr(before);
    if (!m_decoder)
        m_decoder.emplace(fresh, m_encoding, m_bytes->name());
    if (const std::string_view decoded = m_decoder->decode(fresh, false); decoded.data() != fresh.data())
        text.replace(before, fresh.size(), decoded);
    return true;
}

bool TextStream::isGzip() const {
    return m_inflater != nullptr;
}

bool TextStream::isCutShort() const {
    return m_inflater && m_inflater->midMember();
}

std::string TextStream::encoding() const {
    return m_decoder ? m_decoder->encoding() : m_encoding;
}

std::optional<UndecodedLine> TextStream::firstUndecodedLine() const {
    const bool hasOne = m_decoder && m_decoder->metUndecodedBytes();
    if (hasOne && !m_firstUndecodedLine) // Searching only on demand avoids counting lines in every file.
        m_firstUndecodedLine = findUndecodedLine(m_bytes->name(), m_encoding);
    return m_firstUndecodedLine;
}

std::optional<UndecodedLine> findUndecodedLine(const std::string& file, const std::string& encoding) {
    constexpr std::size_t reach = 60; // Bytes of text kept on each side.
    TextStream stream(file, encoding);
    std::array<std::ptrdiff_t, 2> breaks{}; // Counts of LF and of CR.
    for (std::string text; stream.readInto(text, limits::mebibyte); text.clear()) {
        const std::size_t at = findUndecodedByte(text);
        const std::string_view before = std::string_view(text).substr(0, at);
        breaks[0] += std::ranges::count(before, '\n');
        breaks[1] += std::ranges::count(before, '\r');
        if (at == std::string::npos)
            continue;
        const std::size_t begin = std::max(before.find_last_of("\r\n") + 1, at - std::min(at, reach));
        const std::string line = text.substr(begin, std::min(text.find_first_of("\r\n", at) - begin, 40 * reach));
        return UndecodedLine{static_cast<int>(std::ranges::max(breaks)) + 1,
                             TextDecoder("", stream.encoding(), file).encode(validUtf8(line))};
    }
    return std::nullopt;
}

double TextStream::shareRead() const {
    return m_bytes->shareRead();
}

TextStream::Change TextStream::change() const {
    return m_bytes->change();
}

} // namespace shakedown
