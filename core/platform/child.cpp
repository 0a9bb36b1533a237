#include "core/platform/child.h"

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/platform/system.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace shakedown {
namespace {

/// Uses sockets, because writing to a pipe with no reader would kill us with SIGPIPE. The child's end is moved above
/// the low descriptors that it will be duplicated to.
std::array<int, 2> connectedPair() {
    std::array<int, 2> ends{-1, -1};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0)
        close(std::exchange(ends[1], fcntl(ends[1], F_DUPFD_CLOEXEC, 10)));
    return ends;
}

Texts environmentWith(Texts variables) {
    const Texts given = variables;
    for (char** own = environ; *own; ++own) {
        const std::string_view name(*own, std::strcspn(*own, "=") + 1);
        if (std::ranges::none_of(given, [&](const std::string& variable) { return variable.starts_with(name); }))
            variables.emplace_back(*own);
    }
    return variables;
}

/// A null-terminated array of pointers to `texts`, as `exec` expects.
std::vector<char*> pointersTo(Texts& texts) {
    std::vector<char*> pointers;
    for (std::string& text : texts)
        pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

} // namespace

Child::Child(const Launch& launch) : m_break(launch.onSpareStreams ? '\0' : '\n') {
    m_watchdog.emplace(R"(kill -s KILL -- "-$target")");
    const std::array pairs{connectedPair(), connectedPair(), connectedPair()};
    m_input = pairs[0][0];
    m_output = pairs[1][0];
    m_errors = pairs[2][0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (launch.onSpareStreams)
        for (const int stream : {0, 1})
            posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_adddup2(&actions, pairs[0][1], launch.onSpareStreams ? 3 : 0);
    posix_spawn_file_actions_adddup2(&actions, pairs[1][1], launch.onSpareStreams ? 4 : 1);
    posix_spawn_file_actions_adddup2(&actions, pairs[2][1], 2);
    if (!launch.folder.empty())
        posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    Texts words = launch.command;
    Texts variables = environmentWith(launch.environment);
    const int failure = posix_spawnp(&m_process, words[0].c_str(), &actions, &attributes, pointersTo(words).data(),
                                     pointersTo(variables).data());
    if (failure == 0)
        m_watchdog->watch(std::to_string(m_process));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    for (const auto& [ours, theirs] : pairs) {
        close(theirs);
        if (failure != 0)
            close(ours);
    }
    if (failure != 0)
        throw InputError(launch.location, inQuotes(words[0]) + " cannot be started: " + std::strerror(failure));
}

Child::~Child() {
    reap();
    for (const int descriptor : {m_input, m_output, m_errors})
        close(descriptor);
}

int Child::reap() {
    int status = 0;
    if (const int process = std::exchange(m_process, 0); process > 0) {
        kill(-process, SIGKILL);
        m_watchdog.reset(); // Do this before `waitpid` frees the process group's id for reuse.
        waitpid(process, &status, 0);
    }
    m_hasEnded = true;
    return status;
}

void Child::send(std::string_view line) {
    m_unsent.append(line).push_back(m_break);
    flush();
}

void Child::flush() {
    const ssize_t sent = ::send(m_input, m_unsent.data(), m_unsent.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0 || (errno != EAGAIN && errno != EINTR))
        m_unsent.erase(0, sent >= 0 ? static_cast<std::size_t>(sent) : std::string::npos);
}

bool Child::exchange(double seconds) {
    constexpr std::size_t lastWordsKept = 2000;
    m_received.erase(0, std::exchange(m_taken, 0));
    std::array<char, 65'536> chunk; // NOLINT(*-member-init): only what is read is used.
    for (const Stopwatch watch; !m_hasEnded;) {
        std::array<pollfd, 3> waits{
            {{m_output, POLLIN, 0}, {m_errors, POLLIN, 0}, {m_unsent.empty() ? -1 : m_input, POLLOUT, 0}}};
        poll(waits.data(), waits.size(), static_cast<int>(std::ceil(std::max(seconds - watch.seconds(), 0.0) * 1000)));
        if (waits[2].revents != 0)
            flush();
        if (waits[1].revents != 0) {
            const ssize_t count = read(m_errors, chunk.data(), chunk.size());
            if (count <= 0)
                close(std::exchange(m_errors, -1));
            m_lastWords.append(chunk.data(), std::max<ssize_t>(count, 0));
            m_lastWords.erase(0, m_lastWords.size() - std::min(m_lastWords.size(), lastWordsKept));
        }
        if (waits[0].revents != 0) {
            const ssize_t count = read(m_output, chunk.data(), chunk.size());
            m_received.append(chunk.data(), std::max<ssize_t>(count, 0));
            m_overflowed = m_received.size() > limits::messageBytes + chunk.size();
            m_hasEnded = count <= 0 || m_overflowed;
            return !m_hasEnded;
        }
        if (watch.seconds() >= seconds)
            break;
    }
    return false;
}

std::optional<std::string_view> Child::receive(double seconds) {
    const Stopwatch watch;
    std::size_t end = m_received.find(m_break, m_taken);
    while (end == std::string::npos) {
        const std::size_t searched = m_received.size() - m_taken;
        if (!exchange(seconds - watch.seconds()))
            return std::nullopt;
        end = m_received.find(m_break, searched);
    }
    const std::size_t begin = std::exchange(m_taken, end + 1);
    return std::string_view(m_received).substr(begin, end - begin);
}

std::optional<std::string_view> Child::receiveBytes(std::size_t count, double seconds) {
    for (const Stopwatch watch; m_received.size() - m_taken < count;)
        if (!exchange(seconds - watch.seconds()))
            return std::nullopt;
    return std::string_view(m_received).substr(std::exchange(m_taken, m_taken + count), count);
}

std::string Child::exitDescription() {
    // A child's streams close a moment before its exit status is available.
    siginfo_t ended{};
    for (int tries = 0; tries < 100 && m_process > 0 && ended.si_pid == 0; ++tries)
        if (waitid(P_PID, m_process, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0)
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
    const int status = reap();
    if (m_overflowed)
        return "sent a line of over " + std::to_string(limits::messageBytes / limits::mebibyte) + " MiB";
    std::string text = WIFEXITED(status) ? "ended with status " + std::to_string(WEXITSTATUS(status))
                                         : "was ended by signal " + std::to_string(WTERMSIG(status));
    const Texts lines = split(trimmed(m_lastWords), '\n');
    const auto telling = std::ranges::find_if(
        lines, [](const std::string& line) { return lowered(line).find("error") != std::string::npos; });
    const std::string said = telling != lines.end() ? *telling : (lines.empty() ? "" : lines.back());
    return said.empty() ? text : text + ", saying: " + onOneLine(validUtf8(said.substr(0, 300)));
}

} // namespace shakedown
