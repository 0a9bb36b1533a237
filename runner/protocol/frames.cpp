#include "runner/protocol/frames.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "runner/protocol/message.h"

#include <fast_float/fast_float.h>
#include <set>

namespace shakedown::game {
namespace {

bool skipWord(std::string_view& rest, std::string_view word) {
    if (!rest.starts_with(word))
        return false;
    rest.remove_prefix(word.size());
    return true;
}

/// Skips spaces, and then `mark` and more spaces. Returns whether `mark` was there.
bool skipMark(std::string_view& rest, char mark) {
    const auto skipSpaces = [&] {
        while (!rest.empty() && isSpace(rest.front()))
            rest.remove_prefix(1);
    };
    skipSpaces();
    const bool found = skipWord(rest, {&mark, 1});
    skipSpaces();
    return found;
}

/// A value that is not finite gives infinity.
double readNumber(std::string_view& rest) {
    double number = 0;
    const auto read = fast_float::from_chars(rest.data(), rest.data() + rest.size(), number);
    if (read.ptr == rest.data())
        throw BadMessage("a frame is a time, and then a number, text, true, false or null for each channel");
    rest.remove_prefix(read.ptr - rest.data());
    return std::isfinite(number) ? number : unbounded;
}

std::string readQuoted(std::string_view& rest) {
    std::size_t end = 1;
    while (end < rest.size() && rest[end] != '"')
        end += rest[end] == '\\' ? 2 : 1;
    const Message text = Message::parse(rest.substr(0, end + 1), nullptr, false);
    rest.remove_prefix(std::min(end + 1, rest.size()));
    return text.is_string() && text.get_ref<const std::string&>().empty() ? "" : nameOf(text);
}

} // namespace

Frames::Frames(double ticksPerSecond, std::shared_ptr<Spill> spill)
    : m_ticksPerSecond(ticksPerSecond), m_spill(std::move(spill)), m_ticks(m_spill) {}

std::size_t Frames::columnNamed(const ChannelInfo& info) {
    if (const auto known = m_indices.find(info.name); known != m_indices.end())
        return known->second;
    if (m_writers.size() == limits::gameChannels || (m_writers.size() + 1) * size() > limits::logValues)
        throw BadMessage("a game has at most " + counted(limits::gameChannels, "channel"));
    Writer& writer = m_writers.emplace_back(Writer{info, ColumnWriter(m_spill)});
    while (writer.values.size() < size())
        writer.values.append(missing);
    return m_indices[info.name] = m_writers.size() - 1;
}

void Frames::name(const Message& message) {
    m_named.clear(); // If this fails, the rows that follow must not go to the old names.
    const Texts names = textsIn(message, "names");
    if (std::set(names.begin(), names.end()).size() < names.size())
        throw BadMessage("a channel is named twice");
    const Message* states = fieldOf(message, "states");
    std::vector<std::size_t> named;
    for (const std::string& name : names) {
        named.push_back(columnNamed({.name = name, .colour = static_cast<int>(m_writers.size())}));
        for (const std::string& state : states ? textsIn(*states, name.c_str()) : Texts())
            stateOf(m_writers[named.back()], state);
    }
    m_named = std::move(named);
}

void Frames::measure(const std::vector<ChannelInfo>& channels, std::span<const double> values) {
    for (std::size_t i = 0; i < channels.size(); ++i)
        if (Writer& writer = m_writers[columnNamed(channels[i])]; writer.info.isMeasurement)
            writer.next = finiteOrMissing(values[i]);
}

double Frames::stateOf(Writer& writer, const std::string& text) {
    Texts& states = writer.info.states;
    const auto index = static_cast<std::size_t>(std::ranges::find(states, text) - states.begin());
    if (text.empty() || index == limits::gameNames)
        return missing;
    if (index == states.size())
        states.push_back(text);
    return static_cast<double>(index);
}

double Frames::readCell(std::string_view& rest, Writer& writer) {
    if (skipWord(rest, "null"))
        return missing;
    if (const bool on = skipWord(rest, "true"); on || skipWord(rest, "false")) {
        const double off = stateOf(writer, "false");
        const double whenOn = stateOf(writer, "true");
        return on ? whenOn : off;
    }
    if (!rest.starts_with('"'))
        return readNumber(rest);
    const std::string text = readQuoted(rest);
    return text == "NaN" ? unbounded : stateOf(writer, text);
}

void Frames::addLine(std::string_view line) {
    skipMark(line, '[');
    const double time = readNumber(line);
    Numbers values;
    values.reserve(m_named.size());
    while (values.size() < m_named.size() && skipMark(line, ','))
        values.push_back(readCell(line, m_writers[m_named[values.size()]]));
    if (values.size() < m_named.size() || !skipMark(line, ']') || !line.empty())
        throw BadMessage("a frame must be its time and " + counted(m_named.size(), "value") + ", as `channels` named");
    for (std::size_t i = 0; i < values.size(); ++i)
        m_writers[m_named[i]].next = values[i];
    commit(time);
}

void Frames::addPacked(std::string_view bytes) {
    const auto next = [&] {
        double number = 0;
        std::memcpy(&number, bytes.data(), sizeof number);
        bytes.remove_prefix(sizeof number);
        return number;
    };
    while (bytes.size() >= packedRowBytes()) {
        const double time = next();
        for (const std::size_t column : m_named)
            m_writers[column].next = next();
        commit(time);
    }
}

void Frames::commit(double time) {
    if (!(time >= 0 && time + m_offset < 1e10))
        throw BadMessage("a frame's time must be seconds from 0");
    if ((size() + 1) * (m_writers.size() + 1) > limits::logValues) {
        ++m_refused;
        return;
    }
    if (size() == 0 && time > 1) // The game was running before it linked.
        m_offset = -time;
    const std::int64_t tick = std::llround((time + m_offset) * m_ticksPerSecond);
    if (tick < m_lastTick && std::ranges::count(m_findings, "time_backwards", &Finding::kind) == 0)
        m_findings.push_back({"time_backwards", Severity::Warning,
                              "The game's clock went backwards at " + fixedText(this->time(), 3) + " s",
                              "Its frames are all kept, and are drawn at the latest time so far.",
                              "Send `restarted` when the clock starts again.", this->time()});
    m_ticks.append(m_lastTick = std::max(tick, m_lastTick));
    if (std::ranges::any_of(m_writers, [](const Writer& writer) { return std::isinf(writer.next); }))
        reportNonFinite();
    Hash hash = m_hash;
    for (Writer& writer : m_writers) {
        const double value = std::isfinite(writer.next) ? writer.next : missing;
        writer.values.append(value);
        if (!writer.info.isMeasurement) {
            hash.add(value);
            writer.next = missing;
        }
    }
    m_hash = hash;
}

void Frames::reportNonFinite() {
    if (std::ranges::count(m_findings, "non_finite", &Finding::kind) > 0)
        return;
    Finding finding{"non_finite", Severity::Failure};
    for (const Writer& writer : m_writers)
        if (std::isinf(writer.next))
            finding.channels.push_back(writer.info.name);
    finding.message = "Not finite from " + fixedText(time(), 3) + " s: " + someOf(finding.channels);
    finding.why = "NaN and infinity spread to every value that is computed from them. They are plotted as gaps.";
    finding.remedy = "Step back to see which value grew first, and look for a division by zero.";
    finding.time = time();
    finding.check = "finite";
    m_findings.push_back(std::move(finding));
}

Table Frames::table(const Manifest& manifest) const {
    Table table{{"time", "s", m_ticksPerSecond, m_ticks.snapshot()}};
    for (const Writer& writer : m_writers) {
        ChannelInfo& info = table.channels.emplace_back(Channel{writer.info, writer.values.snapshot()}).info;
        if (!info.isMeasurement)
            info.unit = manifest.unitOf(info.name);
        // An input may stay constant for any time, as a player may hold a control still.
        info.mayRest = std::ranges::count(manifest.inputs, info.name, &InputInfo::name) > 0;
    }
    return table;
}

} // namespace shakedown::game
