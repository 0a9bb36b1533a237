#include "core/platform/watchdog.h"

#include "core/base/diagnostic.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace shakedown {

Watchdog::Watchdog(const std::string& script) {
    std::array<int, 2> ends{-1, -1};
    int failure = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? 0 : errno;
    m_socket = Descriptor(ends[0]);
    const Descriptor theirs(ends[1]);

    // The shell must not keep our output streams open, or their reader would wait for it to exit.
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, theirs.number(), STDIN_FILENO);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    // The second `read` returns when our end closes.
    std::array<std::string, 3> words{"sh", "-c",
                                     "trap '' HUP INT TERM; IFS= read -r target || exit; read -r rest; " + script};
    std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
    std::array<char*, 1> environment{}; // The shell then uses the system's own PATH.
    if (failure == 0)
        failure = posix_spawn(&m_process, "/bin/sh", &actions, &attributes, arguments.data(), environment.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0)
        throw InputError({"shakedown"}, "/bin/sh cannot be started: " + std::generic_category().message(failure));
}

Watchdog::~Watchdog() {
    kill(m_process, SIGKILL);
    while (waitpid(m_process, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void Watchdog::watch(const std::string& target) const {
    if (target.find('\n') != std::string::npos) // The shell would read only the first line: a different target.
        return;
    const std::string line = target + "\n";
    send(m_socket.number(), line.data(), line.size(), MSG_NOSIGNAL);
}

} // namespace shakedown
