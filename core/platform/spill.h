#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace shakedown {

/// Memory for a run that may grow without end. Past the first 32 MiB it is a mapped file with no name, which the system
/// pages out as it needs to. Where the disk has no room, it is ordinary memory.
class Spill : public std::enable_shared_from_this<Spill> {
public:
    Spill() = default;
    Spill(const Spill&) = delete;
    Spill& operator=(const Spill&) = delete;
    ~Spill();

    /// Uninitialised, and aligned for any number.
    std::shared_ptr<void> take(std::size_t bytes);
    /// Gives back the pages that have been touched. Their contents come back when they are next read.
    void release();

private:
    bool addSegment();

    std::mutex m_mutex;
    int m_file = -1;
    std::size_t m_onHeap = 0;
    std::vector<std::byte*> m_segments;
    std::span<std::byte> m_room;
};

} // namespace shakedown
