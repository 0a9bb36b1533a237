#include "core/platform/spill.h"

#include "core/base/limits.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

namespace shakedown {
namespace {

constexpr std::size_t segmentBytes = 32 * limits::mebibyte;

} // namespace

Spill::~Spill() {
    for (std::byte* segment : m_segments)
        munmap(segment, segmentBytes);
    if (m_file >= 0)
        close(m_file);
}

bool Spill::addSegment() {
    // Try /tmp last, because it may itself be in memory.
    for (const char* folder : {static_cast<const char*>(getenv("TMPDIR")), "/var/tmp", "/tmp"})
        if (m_file < 0 && folder)
            m_file = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    const auto offset = static_cast<off_t>(m_segments.size() * segmentBytes);
    // Reserve the disk blocks first, so that a full disk cannot cause SIGBUS on a later write.
    if (m_file < 0 || posix_fallocate(m_file, offset, segmentBytes) != 0)
        return false;
    void* segment = mmap(nullptr, segmentBytes, PROT_READ | PROT_WRITE, MAP_SHARED, m_file, offset);
    if (segment == MAP_FAILED)
        return false;
    if (!m_segments.empty())
        madvise(m_segments.back(), segmentBytes, MADV_DONTNEED);
    m_room = {m_segments.emplace_back(static_cast<std::byte*>(segment)), segmentBytes};
    return true;
}

std::shared_ptr<void> Spill::take(std::size_t bytes) {
    bytes = (bytes + 63) / 64 * 64;
    const std::scoped_lock lock(m_mutex);
    if (m_onHeap < segmentBytes || bytes > segmentBytes || (m_room.size() < bytes && !addSegment())) {
        m_onHeap += bytes;
        return {::operator new(bytes), [](void* memory) { ::operator delete(memory); }};
    }
    return {shared_from_this(), std::exchange(m_room, m_room.subspan(bytes)).data()};
}

void Spill::release() {
    const std::scoped_lock lock(m_mutex);
    for (std::size_t i = 0; i + 1 < m_segments.size(); ++i)
        madvise(m_segments[i], segmentBytes, MADV_DONTNEED);
}

} // namespace shakedown
