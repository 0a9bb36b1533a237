#pragma once

#include "core/base/hash.h"
#include "core/output/outputs.h"
#include "runner/protocol/manifest.h"

#include <unordered_map>

namespace shakedown::game {

/// A game's frames as a table. Channels may join at any time, and have gaps before that.
class Frames {
public:
    Frames(double ticksPerSecond, std::shared_ptr<Spill> spill);

    /// From a `channels` message: the columns of the rows to come.
    void name(const nlohmann::json& message);
    /// `[time, value, …]`
    void addLine(std::string_view line);
    /// Rows of doubles, each a time and its values. NaN is a gap, and an infinity is any value that is not finite.
    void addPacked(std::string_view bytes);
    [[nodiscard]] std::size_t packedRowBytes() const { return (m_named.size() + 1) * sizeof(double); }

    /// Gives channels that we work out ourselves their values in the rows to come.
    void measure(const std::vector<ChannelInfo>& channels, std::span<const double> values);
    /// The game's clock starts again from 0, and ours goes on.
    void restart() { m_offset = time(); }

    [[nodiscard]] std::size_t size() const { return m_ticks.size(); }
    /// s, of the last row.
    [[nodiscard]] double time() const { return static_cast<double>(m_lastTick) / m_ticksPerSecond; }
    [[nodiscard]] double sinceRestart() const { return time() - m_offset; }
    /// Rows that were left out, past the limit of values.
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
    std::vector<std::size_t> m_named; ///< The writer of each value in a row.
    std::int64_t m_lastTick = 0;
    double m_offset = 0;
    std::size_t m_refused = 0;
    std::vector<Finding> m_findings;
    Hash m_hash;
};

} // namespace shakedown::game
