#include "runner/protocol/link.h"

namespace shakedown::game {

Link::Link(RunBuilder::Options options, std::function<void(const std::string&)> send)
    : m_origin(options.origin), m_builder(std::move(options)), m_send(std::move(send)) {}

void Link::take(std::string_view lines) {
    while (!lines.empty()) {
        // Lock for one line at a time, so that a large message does not block the window's calls.
        const std::scoped_lock lock(m_mutex);
        const std::size_t end = std::min(lines.find('\n'), lines.size());
        m_builder.take(lines.substr(0, end));
        lines.remove_prefix(std::min(end + 1, lines.size()));
        ++m_news;
    }
    m_changed.notify_all();
}

void Link::end(std::string why) {
    const std::scoped_lock lock(m_mutex);
    m_ending = m_ending.value_or(std::move(why));
    ++m_news;
    m_changed.notify_all();
}

Link::Status Link::status() const {
    const std::scoped_lock lock(m_mutex);
    return {m_builder.name(),
            m_origin,
            m_builder.manifest(),
            m_builder.frames().size(),
            m_builder.frames().time(),
            m_builder.dropped(),
            m_builder.badMessages(),
            m_builder.done(),
            m_news,
            m_builder.error(),
            m_ending,
            m_isPaused,
            m_builder.version(),
            m_builder.isDeclared()};
}

Link::Status Link::await(std::size_t seen, double seconds) const {
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait_for(lock, std::chrono::duration<double>(seconds), [&] { return m_news > seen; });
    }
    return status();
}

Run Link::snapshot() const {
    const std::scoped_lock lock(m_mutex);
    Run run = m_builder.snapshot();
    run.live = !m_ending;
    if (run.world) {
        physics::World world = *run.world;
        world.info.onlyWarns = true;
        run.world = std::make_shared<const physics::World>(std::move(world));
    }
    run.game = m_builder.manifest();
    run.drive = m_builder.drive();
    run.seed = m_builder.seed();
    return run;
}

void Link::tune(const Values& values) {
    const std::scoped_lock lock(m_mutex);
    Values changed;
    for (const auto& [key, value] : m_ending ? Values() : values) {
        const auto [sent, isNew] = m_sent.try_emplace(key, value);
        if (!isNew && sameValue(sent->second, value))
            continue;
        changed[key] = sent->second = value;
        if (!isNew) {
            m_builder.mark(key, valueText(value));
            ++m_news;
        }
    }
    if (!changed.empty())
        m_send(setOrder(changed));
}

void Link::markAndSend(const std::string& what, const std::string& value, const std::string& line) {
    const std::scoped_lock lock(m_mutex);
    if (m_ending)
        return;
    m_builder.mark(what, value);
    ++m_news;
    m_send(line);
}

void Link::act(const std::string& action) {
    markAndSend("action", action, actionOrder(action));
}

void Link::giveInput(const std::string& name, double value) {
    markAndSend("input " + name, std::isnan(value) ? "released" : exactText(value), inputOrder(name, value));
}

void Link::pause(bool paused) {
    markAndSend(paused ? "pause" : "resume", "", pauseOrder(paused));
    const std::scoped_lock lock(m_mutex);
    m_isPaused = paused;
}

} // namespace shakedown::game
