#include "runner/protocol/run_builder.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/run/recorder.h"
#include "runner/protocol/message.h"
#include "runner/protocol/particles.h"
#include "runner/protocol/profiles.h"

namespace shakedown::game {
namespace {

template <class Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

std::uint64_t countIn(const Message& message, const char* key) {
    return static_cast<std::uint64_t>(std::clamp(numberIn(message, key, 0), 0.0, 0x1p53));
}

} // namespace

Diagnostic errorIn(const Message& message, const std::string& origin) {
    const std::string file = onOneLine(textIn(message, "file", ""));
    return {{file.empty() ? origin : file, static_cast<int>(countIn(message, "line") % 1'000'000'000)},
            textIn(message, "message")};
}

RunBuilder::RunBuilder(Options options)
    : m_options(std::move(options)), m_frames(m_options.ticksPerSecond, m_spill), m_drawings(m_spill) {
    if (const WheelGauge& gauge = m_options.gauge; gauge.capture)
        m_gauge.emplace(*gauge.capture, gauge.radius, gauge.leastPoints);
    declareEvents();
}

void RunBuilder::declareEvents() {
    for (const auto& [kind, fields] : manifest()->events)
        m_events.declare(kind, fields);
}

void RunBuilder::take(std::string_view line) {
    line = trimmed(line);
    if (line.empty())
        return;
    ++m_lines;
    try {
        dispatch(line);
    } catch (const BadMessage& bad) {
        noteBad(bad.what(), line);
    }
}

void RunBuilder::takePacked(std::string_view bytes) {
    m_awaitedBytes = 0;
    try {
        m_awaitsSteps ? m_world.takePacked(bytes) : m_frames.addPacked(bytes);
    } catch (const BadMessage& bad) {
        noteBad(bad.what(), "frames");
    }
}

void RunBuilder::noteBad(const std::string& cause, std::string_view line) {
    // A bad drawing does not count as lost data, because no check reads drawings.
    m_hasLostData |= !line.starts_with(R"({"type":"draw")") && !line.starts_with(R"({"type":"scenery")");
    if (m_bad++ > 0)
        return;
    m_firstBad = "message " + std::to_string(m_lines) + ", " + inQuotes(line);
    m_firstBadCause = cause;
}

void RunBuilder::dispatch(std::string_view line) {
    if (line.starts_with('['))
        return m_frames.addLine(line);
    // Few drawings are ever viewed, so after the first valid drawing, the rest are stored without parsing.
    if (line.starts_with(R"({"type":"draw")") && !m_drawings.moving.empty())
        return m_drawings.moving.add(m_frames.time(), line);

    static const std::map<std::string, void (RunBuilder::*)(const Message&)> takers{
        {"hello", &RunBuilder::takeHello},         {"declare", &RunBuilder::takeDeclare},
        {"channels", &RunBuilder::takeChannels},   {"frames", &RunBuilder::takeFrames},
        {"event", &RunBuilder::takeEvent},         {"profile", &RunBuilder::takeProfile},
        {"scenery", &RunBuilder::takeScenery},     {"wheels", &RunBuilder::takeWheels},
        {"input", &RunBuilder::takeInput},         {"dropped", &RunBuilder::takeDropped},
        {"restarted", &RunBuilder::takeRestarted}, {"error", &RunBuilder::takeError},
        {"finding", &RunBuilder::takeFinding},     {"done", &RunBuilder::takeDone},
        {"world", &RunBuilder::takeWorld},         {"steps", &RunBuilder::takeSteps}};
    const Message message = parseMessage(line);
    const std::string type = nameIn(message, "type");
    if (const auto taker = takers.find(type); taker != takers.end()) {
        (this->*taker->second)(message);
    } else if (type == "particles") {
        takeParticles(message, line);
    } else if (type == "draw") {
        m_drawings.requireDrawable(message);
        m_drawings.moving.add(m_frames.time(), line);
    } else {
        throw BadMessage("this version of the protocol has no such type");
    }
}

void RunBuilder::takeHello(const Message& message) {
    m_version = numberIn(message, "protocol");
    m_name = fieldOf(message, "name") ? nameIn(message, "name") : "game";
    m_seed = countIn(message, "seed");
    if (m_version > protocolVersion)
        m_error = {{m_options.origin},
                   "the game speaks version " + exactText(m_version) + " of the protocol, and this Shakedown up to " +
                       std::to_string(protocolVersion) + "; use a newer Shakedown"};
}

void RunBuilder::takeDeclare(const Message& message) {
    m_options.manifest = std::make_shared<const Manifest>(manifestIn(message));
    m_isDeclared = true;
    declareEvents();
}

void RunBuilder::takeFrames(const Message& message) {
    const std::uint64_t count = countIn(message, "count");
    if (count > limits::messageBytes / m_frames.packedRowBytes())
        throw BadMessage("there are too many frames in one message");
    m_awaitedBytes = count * m_frames.packedRowBytes();
    m_awaitsSteps = false;
}

void RunBuilder::takeSteps(const Message& message) {
    if (countIn(message, "bytes") > limits::messageBytes)
        throw BadMessage("there are too many steps in one message");
    m_awaitedBytes = countIn(message, "bytes");
    m_awaitsSteps = true;
}

void RunBuilder::takeEvent(const Message& message) {
    m_events.add(message, m_frames.time());
}

void RunBuilder::mark(const std::string& what, const std::string& value) {
    try {
        m_events.add("edit", m_frames.time(), {{"what", what}, {"value", value}});
    } catch (const BadMessage& bad) { // The game has used up every table.
        noteBad(bad.what(), what);
    }
}

void RunBuilder::takeProfile(const Message& message) {
    Run made = profileIn(message, *manifest());
    const auto known = std::ranges::find(m_profiles, made.profiles.front().name,
                                         [](const Run& run) { return run.profiles.front().name; });
    if (known == m_profiles.end() && m_profiles.size() == limits::gameTables)
        throw BadMessage("a game has at most " + counted(limits::gameTables, "profile"));
    if (known == m_profiles.begin() && made.profiles.front().path)
        m_drawings.setPath(*made.profiles.front().path);
    (known == m_profiles.end() ? m_profiles.emplace_back() : *known) = std::move(made);
}

void RunBuilder::takeScenery(const Message& message) {
    m_drawings.setScenery(m_frames.time(), ShapeMaker::sceneryIn(message));
}

void RunBuilder::takeParticles(const Message& message, std::string_view line) {
    const Particles particles(message);
    if (!m_solver)
        m_solver.emplace(particles.passes(), SolverReport::Words{});
    const std::vector<ChannelInfo> channels = m_solver->channels();
    Numbers values(channels.size());
    m_solver->add(particles.read(), m_frames.time(), values);
    m_frames.measure(channels, values);
    m_drawings.particles.add(m_frames.time(), line);
}

void RunBuilder::takeWheels(const Message& message) {
    std::vector<ChannelInfo> channels;
    Numbers gaps;
    Numbers touching;
    for (const Message& wheel : m_gauge ? listIn(message, "contacts", 32) : std::span<const Message>()) {
        channels.push_back({"gap.wheel" + std::to_string(gaps.size() + 1),
                            "m",
                            "Height of the wheel's contact above the scan's points",
                            static_cast<int>(gaps.size()),
                            {},
                            true});
        gaps.push_back(missing);
        if (!wheel.is_null())
            touching.push_back(gaps.back() =
                                   m_gauge->gapAt(m_options.gauge.capture->space.fromFile(pointIn(wheel, "at"))));
    }
    if (channels.empty())
        return;
    channels.push_back({"gap.worst", "m", "Largest gap among the wheels that touch something", 4, {}, true});
    channels.push_back({"gap.wheels_down", "", "Number of wheels that touch something", 5, {}, true});
    gaps.insert(gaps.end(),
                {touching.empty() ? missing : gap::worstOf(touching), static_cast<double>(touching.size())});
    m_frames.measure(channels, gaps);
}

void RunBuilder::takeInput(const Message& message) {
    const std::string name = nameIn(message, "name");
    const InputTrack::Change change{snapped(std::clamp(numberIn(message, "time"), 0.0, 1e10), 1e-6),
                                    numberIn(message, "value")};
    auto track = std::ranges::find(m_inputs, name, &InputTrack::name);
    if (++m_inputChanges > limits::gameEvents || (track == m_inputs.end() && m_inputs.size() == limits::gameTables))
        throw BadMessage("a drive has at most " + counted(limits::gameEvents, "change"));
    if (track == m_inputs.end())
        track = m_inputs.insert(track, {name});
    if (!track->changes.empty() && change.time < track->changes.back().time)
        throw BadMessage("an input's time went backwards");
    track->changes.push_back(change);
}

void RunBuilder::takeRestarted(const Message& message) {
    m_seed = countIn(message, "seed");
    m_inputs.clear();
    m_inputChanges = 0;
    m_frames.restart();
    if (m_frames.size() > 0)
        mark("restart", "seed " + std::to_string(m_seed));
}

void RunBuilder::takeDropped(const Message& message) {
    m_firstDropped = m_dropped == 0 ? m_frames.time() : m_firstDropped;
    m_dropped += countIn(message, "frames");
}

void RunBuilder::takeError(const Message& message) {
    const Diagnostic error = errorIn(message, m_options.origin);
    m_error = m_error.value_or(error);
    if (m_findings.size() < 10 && std::ranges::count(m_findings, error.text(), &Finding::why) == 0)
        m_findings.push_back({.kind = "exception",
                              .severity = Severity::Failure,
                              .message = "At " + fixedText(m_frames.time(), 2) + " s: " + onOneLine(error.message),
                              .why = error.text(),
                              .time = m_frames.time()});
}

void RunBuilder::takeFinding(const Message& message) {
    if (m_findings.size() < limits::findingsOfAKind)
        m_findings.push_back({nameIn(message, "kind"), Severity::Warning, onOneLine(textIn(message, "message")),
                              textIn(message, "why", ""), textIn(message, "remedy", "")});
}

void RunBuilder::takeDone(const Message& message) {
    ++m_done;
    m_isFinished |= numberIn(message, "finished", 0) != 0;
}

Drive RunBuilder::drive() const {
    return {m_inputs, m_inputs.empty() ? std::nullopt : std::optional(snapped(m_frames.sinceRestart(), 1e-6))};
}

void RunBuilder::addLosses(Run& run) const {
    if (dropped() > 0)
        run.findings.push_back(
            {"dropped", Severity::Failure, counted(dropped(), "frame") + " dropped",
             m_frames.refused() > 0 ? "A run holds at most " + counted(limits::logValues, "value") + "."
                                    : "The game made frames faster than it could send them.",
             m_frames.refused() > 0 ? "Reload the game, which starts another run."
                                    : "Send fewer channels, or let the game's event loop run between frames.",
             m_dropped > 0 ? m_firstDropped : m_frames.time()});
    if (const auto row = m_world.fullFrom())
        run.findings.push_back({"world_cut", Severity::Warning,
                                "The game's bodies were kept and judged only for the first " + counted(*row, "frame"),
                                "A run holds at most " + counted(limits::worldEntries, "body state") + " and contacts.",
                                "Make the run shorter."});
    if (m_bad > 0)
        run.findings.push_back({"bad_message", m_hasLostData ? Severity::Failure : Severity::Warning,
                                counted(m_bad, "message") + " from the game left out",
                                "The first was " + m_firstBad + ": " + m_firstBadCause + ".",
                                "Fix that message in the game's code."});
}

Run RunBuilder::snapshot() const {
    Recorder solver(false);
    if (m_solver)
        m_solver->finish(solver);
    Run run = solver.snapshot(true);
    if (m_frames.size() > 0)
        run.tables.push_back(m_frames.table(*manifest()));
    run.records = m_events.tables(*manifest());
    append(run.findings, m_frames.findings());
    append(run.findings, m_findings);
    Hash hash = m_frames.hash();
    for (Run profile : m_profiles) {
        // The metrics and tables of every profile but the first get the profile's name as a prefix.
        const std::string lead = run.profiles.empty() ? "" : profile.profiles.front().name + ".";
        for (Metric& metric : profile.metrics)
            metric.name.insert(0, lead);
        for (Records& records : profile.records)
            records.name.insert(0, lead);
        std::erase_if(profile.profiles.front().riders,
                      [&](const Profile::Rider& rider) { return !findSeries(run, rider.channel); });
        append(run.profiles, profile.profiles);
        append(run.metrics, profile.metrics);
        append(run.records, profile.records);
        append(run.findings, profile.findings);
        hash.add(profile.hash);
    }
    addLosses(run);
    run.hash = hash.text();
    run.world = m_world.snapshot();
    if (!m_drawings.empty())
        run.animator = std::make_shared<const Drawings>(m_drawings);
    return run;
}

} // namespace shakedown::game
