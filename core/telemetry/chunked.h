#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

namespace shakedown {

/// The least and greatest of some values. Gaps (NaN) leave it as it is.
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

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] T operator[](std::size_t index) const {
        return m_chunks[index / chunkSize]->values[index % chunkSize];
    }
    [[nodiscard]] std::size_t chunkCount() const { return (m_size + chunkSize - 1) / chunkSize; }
    [[nodiscard]] std::span<const T> chunk(std::size_t number) const {
        return {m_chunks[number]->values.data(), std::min(chunkSize, m_size - number * chunkSize)};
    }

    /// Of the rows from `first` up to but not including `end`. Whole chunks answer from their summaries.
    [[nodiscard]] Extent<T> extent(std::size_t first, std::size_t end) const {
        Extent<T> result;
        while (first < end) {
            const Chunk& chunk = *m_chunks[first / chunkSize];
            const std::size_t count = std::min(end - first, chunkSize - first % chunkSize);
            if (count == chunkSize)
                result.add(chunk.summary);
            else
                for (const T value : std::span(chunk.values).subspan(first % chunkSize, count))
                    result.add(value);
            first += count;
        }
        return result;
    }

private:
    friend class ChunkedWriter<T>;

    struct Chunk {
        std::array<T, chunkSize> values;
        Extent<T> summary; ///< Written once, when the chunk fills.
    };

    std::vector<std::shared_ptr<Chunk>> m_chunks;
    std::size_t m_size = 0;
};

/// The only way to grow a `Chunked`. It writes only past the end of every snapshot taken so far.
template <class T>
class ChunkedWriter {
public:
    ChunkedWriter() = default;
    ChunkedWriter(const ChunkedWriter&) = delete;
    ChunkedWriter(ChunkedWriter&&) noexcept = default;
    ChunkedWriter& operator=(const ChunkedWriter&) = delete;
    ChunkedWriter& operator=(ChunkedWriter&&) noexcept = default;
    ~ChunkedWriter() = default;

    void append(T value) {
        const std::size_t slot = m_data.m_size++ % Chunked<T>::chunkSize;
        if (slot == 0)
            m_open = m_data.m_chunks.emplace_back(std::make_shared_for_overwrite<Chunk>()).get();
        m_open->values[slot] = value;
        if (slot + 1 == Chunked<T>::chunkSize)
            summarise();
    }

    [[nodiscard]] std::size_t size() const { return m_data.size(); }
    [[nodiscard]] Chunked<T> snapshot() const { return m_data; }

private:
    using Chunk = typename Chunked<T>::Chunk;

    void summarise() {
        Extent<T> summary;
        for (const T value : m_open->values)
            summary.add(value);
        m_open->summary = summary;
    }

    Chunked<T> m_data;
    Chunk* m_open = nullptr;
};

/// Numbers, or indices of states. NaN is a gap.
using Column = Chunked<double>;
using ColumnWriter = ChunkedWriter<double>;

/// A column of `count` rows, each `valueAt(row)`.
template <class ValueAt>
Column columnOf(std::size_t count, ValueAt valueAt) {
    ColumnWriter writer;
    for (std::size_t row = 0; row < count; ++row)
        writer.append(valueAt(row));
    return writer.snapshot();
}

} // namespace shakedown
