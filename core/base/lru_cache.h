#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <mutex>

namespace shakedown {

/// Keeps the last few results of a costly stage. Any thread may ask.
template <class Key, class Result>
class LruCache {
public:
    explicit LruCache(std::size_t kept = 2) : m_kept(kept) {}

    /// Null if it is not kept.
    [[nodiscard]] std::shared_ptr<const Result> find(const Key& key) const {
        const std::scoped_lock lock(m_mutex);
        const auto entry = std::ranges::find(m_entries, key, &Entry::first);
        if (entry == m_entries.end())
            return nullptr;
        std::rotate(m_entries.begin(), entry, entry + 1); // What is in use must not be the next to go.
        return m_entries.front().second;
    }

    /// `make` may give null, as when it is cancelled, and that is not kept.
    template <class Make>
    std::shared_ptr<const Result> get(const Key& key, Make make) {
        if (auto known = find(key))
            return known;
        std::shared_ptr<const Result> made = make();
        const std::scoped_lock lock(m_mutex);
        if (made)
            m_entries.emplace_front(key, made);
        if (m_entries.size() > m_kept)
            m_entries.pop_back();
        return made;
    }

private:
    using Entry = std::pair<Key, std::shared_ptr<const Result>>;

    std::size_t m_kept;
    mutable std::mutex m_mutex;
    mutable std::deque<Entry> m_entries;
};

} // namespace shakedown
