#include "core/platform/workers.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/stopwatch.h"

#include <csignal>
#include <cstring>
#include <deque>
#include <list>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

namespace shakedown {

namespace {

bool sendAll(int socket, const void* bytes, std::size_t size) {
    for (std::string_view rest(static_cast<const char*>(bytes), size); !rest.empty();) {
        const ssize_t sent = send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        rest.remove_prefix(std::max<ssize_t>(sent, 0));
    }
    return true;
}

/// The worker's main loop. The worker exits when its socket closes, and is killed if the thread that forked it dies.
[[noreturn]] void serve(int socket, pid_t parent, const WorkerBatch& batch) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) // The parent died before `prctl` took effect.
        _exit(1);
    constexpr int own = STDERR_FILENO + 1;
    dup2(socket, own);
    closefrom(own + 1); // The worker must not keep the display or another worker's socket open.
    try {
        for (int number = 0; recv(own, &number, sizeof number, MSG_WAITALL) == sizeof number;) {
            std::string answer = batch.work(number);
            const auto size = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(answer.size()));
            answer.insert(answer.begin(), size.begin(), size.end());
            if (!sendAll(own, answer.data(), answer.size()))
                break;
        }
    } catch (...) { // Unwinding further would continue the parent's code in this fork.
        _exit(1);
    }
    _exit(0);
}

class Worker {
public:
    explicit Worker(const WorkerBatch& batch) : m_batch(batch) {
        std::array<int, 2> ends{-1, -1};
        const pid_t parent = getpid();
        m_process = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? fork() : -1;
        if (m_process == 0)
            serve(ends[1], parent, batch);
        const std::string reason = std::generic_category().message(errno);
        close(ends[1]);
        socket = ends[0];
        if (m_process > 0)
            return;
        close(socket);
        throw InputError({"shakedown"}, "a worker could not be started: " + reason + "; try fewer --jobs");
    }
    ~Worker() {
        end();
        close(socket);
    }
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    int socket = -1;
    std::deque<int> cases; ///< Cases sent to the worker and not yet answered.

    /// Keeps up to three cases queued, so that the worker never waits for its next case.
    void feed(std::deque<int>& waiting) {
        for (; cases.size() < 3 && !waiting.empty(); waiting.pop_front())
            sendAll(socket, &cases.emplace_back(waiting.front()), sizeof(int));
    }

    /// Passes the worker's answers to `onAnswer`. If the worker has died or hung, returns what happened to it.
    std::optional<std::string> collect() {
        std::array<char, 16384> chunk{};
        const ssize_t size = recv(socket, chunk.data(), chunk.size(), MSG_DONTWAIT);
        if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR))
            return end();
        m_received.append(chunk.data(), std::max<ssize_t>(size, 0));
        for (std::uint32_t length = 0; m_received.size() >= sizeof length;
             m_received.erase(0, sizeof length + length)) {
            std::memcpy(&length, m_received.data(), sizeof length);
            if (m_received.size() < sizeof length + length)
                break;
            m_batch.onAnswer(cases.front(), std::string_view(m_received).substr(sizeof length, length));
            cases.pop_front();
            m_sinceAnswer = {};
        }
        if (m_sinceAnswer.seconds() < m_batch.patience)
            return std::nullopt;
        return "gave no answer in " + roundedText(m_batch.patience) + " s";
    }

private:
    std::string end() {
        int status = 0;
        if (const pid_t process = std::exchange(m_process, 0); process > 0) {
            kill(process, SIGKILL);
            while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
            }
        }
        return WIFSIGNALED(status) ? "was ended by signal " + std::to_string(WTERMSIG(status))
                                   : "exited with " + std::to_string(WEXITSTATUS(status));
    }

    const WorkerBatch& m_batch;
    pid_t m_process = 0;
    std::string m_received;
    Stopwatch m_sinceAnswer;
};

} // namespace

void WorkerBatch::run(std::span<const int> numbers, const std::stop_token& stop) const {
    constexpr int stopCheck = 50; // ms
    std::deque<int> waiting(numbers.begin(), numbers.end());
    std::list<Worker> workers;
    while (!stop.stop_requested() && !(waiting.empty() && workers.empty())) {
        while (std::ssize(workers) < jobs && !waiting.empty())
            workers.emplace_back(*this).feed(waiting);
        std::vector<pollfd> sockets;
        for (const Worker& worker : workers)
            sockets.push_back({worker.socket, POLLIN, 0});
        poll(sockets.data(), sockets.size(), stopCheck);
        workers.remove_if([&](Worker& worker) {
            const std::optional<std::string> loss = worker.collect();
            if (loss && !worker.cases.empty()) {
                onLoss(worker.cases.front(), *loss);
                waiting.insert(waiting.begin(), worker.cases.begin() + 1, worker.cases.end());
            } else if (!loss) {
                worker.feed(waiting);
            }
            return loss || worker.cases.empty();
        });
    }
}

} // namespace shakedown
