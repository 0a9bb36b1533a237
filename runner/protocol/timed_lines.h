#pragma once

#include "core/platform/spill.h"

#include <optional>
#include <string>

namespace shakedown::game {

/// Stores messages by time, and leaves them unparsed until one is asked for. Copies share their blocks.
class TimedLines {
public:
    explicit TimedLines(std::shared_ptr<Spill> spill) : m_spill(std::move(spill)) {}

    /// Times must not decrease.
    void add(double time, std::string_view line);
    [[nodiscard]] bool empty() const { return m_blocks.empty() && m_open.empty(); }
    /// The last line at or before `time`, or else the first line. Empty if there are none.
    [[nodiscard]] std::string at(double time) const;

private:
    struct Block {
        double first = 0;
        std::shared_ptr<const void> bytes;
        std::size_t size = 0;
        bool isPacked = false;
    };

    std::shared_ptr<Spill> m_spill;
    std::vector<Block> m_blocks;
    std::string m_open; ///< The block being filled. Each entry is a time, a line and a line break.
};

} // namespace shakedown::game
