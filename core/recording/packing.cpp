#include "core/recording/packing.h"

#include "core/base/limits.h"

#include <bit>
#include <numeric>

#include <zstd.h>

namespace shakedown {
namespace {

using Words = std::vector<std::uint64_t>;
constexpr std::size_t wordBytes = sizeof(std::uint64_t);

template <class T>
Words wordsOf(const Chunked<T>& values, Rows rows) {
    Words words;
    words.reserve(rows.size());
    values.forPieces(rows.first, rows.end, [&](std::span<const T> piece) {
        for (const T value : piece)
            words.push_back(std::bit_cast<std::uint64_t>(value));
    });
    return words;
}

std::string packedPlanes(const Words& words) {
    std::string planes(words.size() * wordBytes, '\0');
    for (std::size_t byte = 0; byte < wordBytes; ++byte)
        for (std::size_t row = 0; row < words.size(); ++row)
            planes[byte * words.size() + row] = static_cast<char>(words[row] >> (8 * byte));
    return packed(planes);
}

Words unpackedPlanes(std::string_view frame) {
    const std::string planes = unpacked(frame);
    Words words(planes.size() / wordBytes);
    for (std::size_t byte = 0; byte < wordBytes; ++byte)
        for (std::size_t row = 0; row < words.size(); ++row)
            words[row] |= std::uint64_t{static_cast<unsigned char>(planes[byte * words.size() + row])} << (8 * byte);
    return words;
}

} // namespace

std::string packed(std::string_view bytes) {
    thread_local const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                                       ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size = ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) // The buffer fits the worst case, so the only possible error is lack of memory.
        throw std::bad_alloc();
    frame.resize(size);
    return frame;
}

std::size_t unpackedSize(std::string_view frame) {
    const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size > limits::partBytes)
        throw Damage("a block is not zstd, or is too large");
    return size;
}

std::string unpacked(std::string_view frame) {
    thread_local const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(),
                                                                                       ZSTD_freeDCtx);
    const std::size_t size = unpackedSize(frame);
    std::string bytes(size, '\0');
    if (const std::size_t got = ZSTD_decompressDCtx(context.get(), bytes.data(), size, frame.data(), frame.size());
        got != size)
        throw Damage(std::string("a block is damaged: ") + ZSTD_getErrorName(got));
    return bytes;
}

std::string packedRows(const Column& values, Rows rows) {
    return packedPlanes(wordsOf(values, rows));
}

std::string packedRows(const Ticks& ticks, Rows rows) {
    Words words = wordsOf(ticks, rows);
    std::adjacent_difference(words.begin(), words.end(), words.begin());
    return packedPlanes(words);
}

Numbers unpackedValues(std::string_view frame) {
    const Words words = unpackedPlanes(frame);
    Numbers values(words.size());
    std::ranges::transform(words, values.begin(), [](std::uint64_t word) { return std::bit_cast<double>(word); });
    return values;
}

std::vector<std::int64_t> unpackedTicks(std::string_view frame) {
    Words words = unpackedPlanes(frame);
    std::partial_sum(words.begin(), words.end(), words.begin());
    return {words.begin(), words.end()};
}

} // namespace shakedown
