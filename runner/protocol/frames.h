#pragma once

#include "core/base/hash.h"
#include "core/output/outputs.h"
#include "runner/protocol/manifest.h"

#include <unordered_map>

namespace shakedown::game {

/// A game's frames as a table. A new channel may appear at any time, and has gaps in the earlier rows.
class Frames {
public:
    Frames(double ticksPerSecond, std::shared_ptr<Spill> spill);

    /// Reads a `channels` message, which names the columns of the rows that follow.
    void name(const nlohmann::json& message);
    /// Adds a row from a line of the form `[time, value, …]`.
    void addLine(std::string_view line);
    /// Adds rows of doubles, each a time and its values. NaN is a gap, and infinity stands for any non-finite value.
    void addPacked(std::string_view bytes);
    [[nodiscard]] std::size_t packedRowBytes() const { return (m_named.size() + 1) * sizeof(double); }

    /// Sets channels that Shakedown computes itself. The values apply to the rows that follow.
    void measure(const std::vector<ChannelInfo>& channels, std::span<const double> values);
    /// Call when the game's clock starts again from 0. The table's time keeps increasing.
    void restart() { m_offset = time(); }

    [[nodiscard]] std::size_t size() const { return m_ticks.size(); }
    /// Time of the last row, in seconds.
    [[nodiscard]] double time() const { return static_cast<double>(m_lastTick) / m_ticksPerSecond; }
    [[nodiscard]] double sinceRestart() const { return time() - m_offset; }
    /// Number of rows that were left out because the table reached `limits::logValues`.
    [[nodiscard]] std::size_t refused() const { return m_refused; }
    [[nodiscard]] const std::vector<Finding>& findings() const { return m_findings; }
    [[nodiscard]] const Hash& hash() const { return m_hash; }
    [[nodiscard]] Table table(const Manifest& manifest) const;

private:
    struct Writer {
        ChannelInfo info;
        ColumnWriter values;
        double next = missing;
    };

    std::size_t columnNamed(const ChannelInfo& info);
    double stateOf(Writer& writer, const std::string& text);
    double readCell(std::string_view& rest, Writer& writer);
    void commit(double time);
    void reportNonFinite();

    double m_ticksPerSecond;
    std::shared_ptr<Spill> m_spill;
    TickWriter m_ticks;
    std::vector<Writer> m_writers;
    std::unordered_map<std::string, std::size_t> m_indices;
    std::vector<std::size_t> m_named; ///< For each value in a row, its index in `m_writers`.
    std::int64_t m_lastTick = 0;
    double m_offset = 0;
    std::size_t m_refused = 0;
    std::vector<Finding> m_findings;
    Hash m_hash;
};

} // namespace shakedown::game
