#include "runner/protocol/host.h"

#include "core/base/files.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/platform/installation.h"
#include "runner/protocol/message.h"

namespace shakedown::game {
namespace {

bool isMessage(std::string_view line) {
    return (line.starts_with('{') && line.find("\"type\"") != std::string_view::npos) ||
           (line.size() > 2 && line[0] == '[' && isDigit(line[1]) && trimmed(line).ends_with(']'));
}

} // namespace

void refuseThrown(Diagnostic error) {
    std::error_code ignored;
    if (const std::string near = std::filesystem::proximate(error.location.file, ignored);
        !near.empty() && !near.starts_with("../"))
        error.location.file = near;
    throw InputError(std::move(error));
}

Host::Worker::~Worker() {
    if (m_child && m_isSettled) {
        const std::scoped_lock lock(m_host.m_mutex);
        m_host.m_idle.push_back(std::move(m_child));
    }
}

void Host::Worker::send(std::string_view order) {
    m_isSettled = false;
    m_child->send(order);
}

void Host::Worker::giveUp() {
    m_isSettled = false;
    if (m_child->hasEnded())
        throw InputError(m_host.location(), "the game " + m_child->exitDescription());
    throw InputError(m_host.location(),
                     "the game sent nothing for " + exactText(m_host.m_program.patience) +
                         " s, so it was stopped; look for a loop that never ends or output that is not "
                         "flushed, or raise `patience`");
}

std::optional<std::string_view> Host::Worker::receive(const std::stop_token& stop) {
    // A module's own watchdog can name the line that hangs, so give it 5 s more to report first.
    const double patience = m_host.m_program.patience + (m_host.m_program.module.empty() ? 0 : 5);
    for (const Stopwatch watch; !stop.stop_requested();) {
        const auto line = m_child->receive(0.05);
        if (line && isMessage(*line))
            return line;
        if ((!line && m_child->hasEnded()) || watch.seconds() > patience)
            giveUp();
    }
    return std::nullopt;
}

bool Host::Worker::feed(RunBuilder& builder, const std::stop_token& stop) {
    const auto line = receive(stop);
    if (line)
        builder.take(*line);
    if (builder.awaitedBytes() > 0) {
        const auto bytes = m_child->receiveBytes(builder.awaitedBytes(), m_host.m_program.patience);
        bytes ? builder.takePacked(*bytes) : giveUp();
    }
    return line.has_value();
}

Host::Host(Program program, std::string loadOrder, std::shared_ptr<const void> needed)
    : m_program(std::move(program)), m_loadOrder(std::move(loadOrder)),
      m_needed(std::move(needed)), m_launch{
                                       m_program.command,
                                       m_program.folder.empty()
                                           ? std::filesystem::absolute(m_program.location.file).parent_path().string()
                                           : m_program.folder,
                                       m_program.location} {
    if (!m_program.module.empty())
        m_files = {m_program.module};
    std::error_code ignored;
    for (const std::string& word : m_program.command)
        if (const std::string file = resolvedFrom(m_program.location.file, word);
            std::filesystem::is_regular_file(file, ignored) || word.starts_with("./"))
            m_files.push_back(file);
}

void Host::describe() {
    if (!m_program.module.empty()) {
        if (const auto problem = attempt([&] { requireReadable(m_program.module, limits::messageBytes); }))
            throw InputError(location(), problem->text());
        m_launch.command = nodeCommand("game", location(), "running a game");
    }
    start(true);
}

Host::Worker Host::start(bool describes) {
    Worker worker(*this, std::make_unique<Child>(m_launch));
    worker.send(m_program.module.empty() ? lineOf({{"type", "load"}}) : m_loadOrder);
    RunBuilder builder({.origin = name()});
    while (!builder.isDeclared()) {
        const std::string_view line = *worker.receive();
        if (!line.starts_with(R"({"type":"files")")) {
            builder.take(line);
        } else if (describes) {
            m_files = Message::parse(line).value("files", Texts());
            std::ranges::sort(m_files); // The bundler's order varies, and must not look like a change.
        }
        if (builder.error())
            refuseThrown(*builder.error());
        if (builder.badMessages() > 0)
            throw InputError(location(), "the game cannot be used: " + builder.firstBadCause());
    }
    if (builder.name().empty())
        throw InputError(location(), "the game's first message must be `hello`");
    if (describes)
        m_manifest = builder.manifest();
    worker.settle();
    return worker;
}

Host::Worker Host::worker() {
    if (const std::scoped_lock lock(m_mutex); !m_idle.empty()) {
        std::unique_ptr<Child> child = std::move(m_idle.back());
        m_idle.pop_back();
        return {*this, std::move(child)};
    }
    return start(false);
}

} // namespace shakedown::game
