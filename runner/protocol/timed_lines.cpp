#include "runner/protocol/timed_lines.h"

#include "core/recording/packing.h"

#include <cstring>

namespace shakedown::game {
namespace {

double timeAtStartOf(std::string_view entries) {
    double time = 0;
    std::memcpy(&time, entries.data(), sizeof time);
    return time;
}

} // namespace

void TimedLines::add(double time, std::string_view line) {
    constexpr std::size_t blockBytes = 65'536;
    constexpr std::size_t blocksLeftPlain = 128; // Compression is not worth its cost in a short run.
    m_open.append(reinterpret_cast<const char*>(&time), sizeof time).append(line).push_back('\n');
    if (m_open.size() < blockBytes)
        return;
    const bool packs = m_blocks.size() >= blocksLeftPlain;
    const std::string stored = packs ? packed(m_open) : m_open;
    const std::shared_ptr<void> bytes = m_spill->take(stored.size());
    std::ranges::copy(stored, static_cast<char*>(bytes.get()));
    m_blocks.push_back({timeAtStartOf(m_open), bytes, stored.size(), packs});
    m_open.clear();
}

std::string TimedLines::at(double time) const {
    std::string entries = m_open;
    if (!m_blocks.empty() && (m_open.empty() || time < timeAtStartOf(m_open))) {
        const auto after = std::ranges::upper_bound(m_blocks, time, {}, &Block::first);
        const Block& block = after == m_blocks.begin() ? *after : *std::prev(after);
        const std::string_view stored(static_cast<const char*>(block.bytes.get()), block.size);
        entries = block.isPacked ? unpacked(stored) : stored;
    }
    std::string_view found;
    for (std::string_view rest = entries; !rest.empty() && (found.empty() || timeAtStartOf(rest) <= time);) {
        const std::size_t end = rest.find('\n', sizeof time);
        found = rest.substr(sizeof time, end - sizeof time);
        rest.remove_prefix(end + 1);
    }
    return std::string(found);
}

} // namespace shakedown::game
