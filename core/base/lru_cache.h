#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <mutex>

namespace shakedown {

/// Keeps the most recently used results of a costly computation. Thread-safe.
template <class Key, class Result>
class LruCache {
public:
    explicit LruCache(std::size_t kept = 2) : m_kept(kept) {}

    /// The cached result for `key`, or null.
    [[nodiscard]] std::shared_ptr<const Result> find(const Key& key) const {
        const std::scoped_lock lock(m_mutex);
        const auto entry = std::ranges::find(m_entries, key, &Entry::first);
        if (entry == m_entries.end())
            return nullptr;
        std::rotate(m_entries.begin(), entry, entry + 1); // Move to the front, so it is evicted last.
        return m_entries.front().second;
    }

    /// The cached result for `key`, or else the result of `make()`. A null result, as after a cancel, is not cached.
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
