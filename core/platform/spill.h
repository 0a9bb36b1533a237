#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace shakedown {

/// Allocates memory for a run that may grow without limit. After the first 32 MiB it uses an unnamed mapped file, which
/// the system can page out. If the disk is full, it uses ordinary memory.
class Spill : public std::enable_shared_from_this<Spill> {
public:
    Spill() = default;
    Spill(const Spill&) = delete;
    Spill& operator=(const Spill&) = delete;
    ~Spill();

    /// Allocates `bytes` of uninitialised memory, aligned for any number type.
    std::shared_ptr<void> take(std::size_t bytes);
    /// Drops the mapped pages from memory. Their contents are reloaded from the file when next read.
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
