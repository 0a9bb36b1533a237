#pragma once

#include "runner/protocol/link.h"

namespace shakedown::game {

/// Whether a client may link: a page from this machine, a page whose origin is in `named`, or a program (no origin).
bool isAllowedOrigin(const std::string& origin, const Texts& named);

/// Listens for games on the loopback address, on a thread of its own. One port takes both WebSockets and plain lines.
class Server {
public:
    struct Options {
        int port = 0;            ///< 0 picks any free port.
        SourceLocation location; ///< Where the error is reported if the port is taken.
        Texts origins;
        /// If set, a game must give this secret as the path of its URL, and may then be from any origin.
        std::string secret;
        /// These callbacks run on the server's thread.
        std::function<RunBuilder::Options(const std::string& origin)> builderOptionsFor;
        std::function<void(std::shared_ptr<Link>)> onLink;
        std::function<void(const std::string& why)> onRefusal;
        std::function<void()> onNews;
    };

    /// Starts listening. Throws `InputError` if the port cannot be used.
    explicit Server(Options options);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    [[nodiscard]] int port() const { return m_port; }

private:
    struct Parts;

    std::unique_ptr<Parts> m_parts;
    int m_port = 0;
};

} // namespace shakedown::game
