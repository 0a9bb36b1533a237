#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace shakedown::containment {

/// Items sorted into numbered bins, in two allocations however many there are.
template <class Item>
class Bins {
public:
    using Entry = std::pair<std::uint32_t, Item>;

    /// Replaces the contents with `count` bins. Each entry is a bin number and an item.
    void assign(std::size_t count, const std::vector<Entry>& entries) {
        m_starts.assign(count + 1, 0);
        for (const Entry& entry : entries)
            ++m_starts[entry.first];
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        m_items.resize(entries.size());
        for (const Entry& entry : entries)
            m_items[--m_starts[entry.first]] = entry.second;
    }

    [[nodiscard]] bool assigned() const { return !m_starts.empty(); }
    [[nodiscard]] std::span<Item> operator[](std::size_t bin) {
        return {m_items.data() + m_starts[bin], m_starts[bin + 1] - m_starts[bin]};
    }

private:
    std::vector<std::uint32_t> m_starts;
    std::vector<Item> m_items;
};

} // namespace shakedown::containment
