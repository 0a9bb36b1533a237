#pragma once

#include "core/platform/spill.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace shakedown {

/// The least and greatest of some values. Gaps (NaN) are ignored.
template <class T>
struct Extent {
    T low = std::numeric_limits<T>::max();
    T high = std::numeric_limits<T>::lowest();

    void add(T value) {
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    void add(const Extent& other) {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
    [[nodiscard]] bool empty() const { return low > high; }
};

template <class T>
class ChunkedWriter;

/// An immutable sequence, stored in chunks that its copies share. Never contiguous, so that it can grow while
/// other threads read earlier snapshots of it.
template <class T>
class Chunked {
public:
    static constexpr std::size_t chunkSize = 2048;
    static constexpr std::size_t blockSize = 64; ///< Each chunk, and each block of a chunk, stores its `Extent`.

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] T operator[](std::size_t index) const {
        return m_entries.get()[index / chunkSize].chunk->values[index % chunkSize];
    }
    [[nodiscard]] std::size_t chunkCount() const { return (m_size + chunkSize - 1) / chunkSize; }
    [[nodiscard]] std::span<const T> chunk(std::size_t number) const {
        return {m_entries.get()[number].chunk->values.data(), std::min(chunkSize, m_size - number * chunkSize)};
    }
    /// Calls `visit(values)` for each contiguous piece of the rows from `first` up to but not including `end`.
    template <class Visit>
    void forPieces(std::size_t first, std::size_t end, Visit visit) const {
        for (std::size_t count = 0; first < end; first += count) {
            count = std::min(end - first, chunkSize - first % chunkSize);
            visit(chunk(first / chunkSize).subspan(first % chunkSize, count));
        }
    }
    /// The first `count` rows.
    [[nodiscard]] Chunked prefix(std::size_t count) const {
        Chunked result = *this;
        result.m_size = std::min(count, m_size);
        return result;
    }

    /// The extent of the rows from `first` up to but not including `end`. Whole chunks and blocks use their summaries.
    [[nodiscard]] Extent<T> extent(std::size_t first, std::size_t end) const {
        const std::size_t summarised = m_size - m_size % chunkSize;
        Extent<T> result;
        while (first < end) {
            const Entry& entry = m_entries.get()[first / chunkSize];
            const std::size_t slot = first % chunkSize;
            if (slot == 0 && end - first >= chunkSize) {
                result.add(entry.summary);
                first += chunkSize;
            } else if (slot % blockSize == 0 && end - first >= blockSize && first < summarised) {
                if (slot == 0 &&
                    first + 3 * chunkSize <= m_size) // Plots read left to right, and each chunk is a cache miss.
                    prefetchSummaries(*(&entry + 2)->chunk);
                const std::size_t count = std::min(end - first, chunkSize - slot) / blockSize;
                for (const Extent<T>& block : std::span(entry.chunk->blocks).subspan(slot / blockSize, count))
                    result.add(block);
                first += count * blockSize;
            } else {
                const std::size_t count = std::min(end - first, blockSize - slot % blockSize);
                for (const T value : std::span(entry.chunk->values).subspan(slot, count))
                    result.add(value);
                first += count;
            }
        }
        return result;
    }
    [[nodiscard]] Extent<T> extent() const { return extent(0, m_size); }

private:
    friend class ChunkedWriter<T>;

    // The summaries are written once, when the chunk fills.
    struct Chunk {
        std::array<Extent<T>, chunkSize / blockSize> blocks;
        std::array<T, chunkSize> values;
    };
    struct Entry {
        std::shared_ptr<Chunk> chunk;
        Extent<T> summary;
    };

    static void prefetchSummaries(const Chunk& chunk) {
        constexpr std::size_t cacheLine = 64;
        for (std::size_t block = 0; block < chunk.blocks.size(); block += cacheLine / sizeof(Extent<T>))
            __builtin_prefetch(&chunk.blocks[block]);
    }

    std::shared_ptr<const Entry> m_entries; ///< Points to the first element of an array.
    std::size_t m_size = 0;
};

/// The only way to grow a `Chunked`. It writes only past the end of every snapshot taken so far. A copy shares the full
/// chunks, and then grows independently.
template <class T>
class ChunkedWriter {
public:
    ChunkedWriter() = default;
    explicit ChunkedWriter(std::shared_ptr<Spill> spill) : m_spill(std::move(spill)) {}
    ChunkedWriter(const ChunkedWriter& other) : m_entries(other.m_entries), m_size(other.m_size) {
        if (const std::size_t used = m_size % chunkSize; used > 0) {
            m_open = (m_entries.back().chunk = std::make_shared_for_overwrite<Chunk>()).get();
            std::copy_n(other.m_open->values.begin(), used, m_open->values.begin());
        }
    }
    ChunkedWriter(ChunkedWriter&&) noexcept = default;
    ChunkedWriter& operator=(const ChunkedWriter& other) {
        *this = ChunkedWriter(other);
        return *this;
    }
    ChunkedWriter& operator=(ChunkedWriter&&) noexcept = default;
    ~ChunkedWriter() = default;

    void append(T value) {
        const std::size_t slot = m_size++ % chunkSize;
        if (slot == 0)
            openChunk();
        m_open->values[slot] = value;
        if (slot + 1 == chunkSize)
            summarise();
    }
    void append(std::span<const T> values) {
        while (!values.empty()) {
            const std::size_t slot = m_size % chunkSize;
            const std::size_t count = std::min(values.size(), chunkSize - slot);
            if (slot == 0)
                openChunk();
            std::copy_n(values.begin(), count, m_open->values.begin() + slot);
            m_size += count;
            values = values.subspan(count);
            if (slot + count == chunkSize)
                summarise();
        }
    }

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] Chunked<T> snapshot() const {
        const auto entries = std::make_shared<const std::vector<Entry>>(m_entries);
        Chunked<T> result;
        result.m_entries = {entries, entries->data()};
        result.m_size = m_size;
        return result;
    }

private:
    using Chunk = typename Chunked<T>::Chunk;
    using Entry = typename Chunked<T>::Entry;
    static constexpr std::size_t chunkSize = Chunked<T>::chunkSize;
    static constexpr std::size_t blockSize = Chunked<T>::blockSize;

    void openChunk() {
        const std::shared_ptr<void> room = m_spill ? m_spill->take(sizeof(Chunk)) : nullptr;
        m_entries.push_back(
            {room ? std::shared_ptr<Chunk>(room, new (room.get()) Chunk) : std::make_shared_for_overwrite<Chunk>()});
        m_open = m_entries.back().chunk.get();
    }

    void summarise() {
        Extent<T> whole;
        for (std::size_t block = 0; block < m_open->blocks.size(); ++block) {
            Extent<T> even; // Two accumulators, so that each comparison need not wait for the previous one.
            Extent<T> odd;
            for (std::size_t slot = block * blockSize; slot < (block + 1) * blockSize; slot += 2) {
                even.add(m_open->values[slot]);
                odd.add(m_open->values[slot + 1]);
            }
            even.add(odd);
            m_open->blocks[block] = even;
            whole.add(even);
        }
        m_entries.back().summary = whole;
    }

    std::vector<Entry> m_entries;
    std::size_t m_size = 0;
    Chunk* m_open = nullptr;
    std::shared_ptr<Spill> m_spill; ///< Where new chunks come from, if not the heap.
};

/// Numbers, or indices of states. NaN is a gap.
using Column = Chunked<double>;
using ColumnWriter = ChunkedWriter<double>;
using Ticks = Chunked<std::int64_t>;
using TickWriter = ChunkedWriter<std::int64_t>;

/// A column of `count` rows, each `valueAt(row)`.
template <class ValueAt>
Column columnOf(std::size_t count, ValueAt valueAt) {
    ColumnWriter writer;
    for (std::size_t row = 0; row < count; ++row)
        writer.append(valueAt(row));
    return writer.snapshot();
}

} // namespace shakedown
