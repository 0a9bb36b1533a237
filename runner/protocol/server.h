#pragma once

#include "runner/protocol/link.h"

namespace shakedown::game {

/// Whether a page from `origin` may link: one from this machine, one that `named` lists, or a program, which has none.
bool isAllowedOrigin(const std::string& origin, const Texts& named);

/// Listens for games on the loopback address, on a thread of its own. One port takes both WebSockets and plain lines.
class Server {
public:
    struct Options {
        int port = 0;         ///< 0 is any that is free.
        SourceLocation place; ///< To blame if the port is taken.
        Texts origins;
        /// If there is one, a game must give it as its address's path, and may then be from any origin.
        std::string secret;
        /// These run on the server's thread.
        std::function<RunBuilder::Options(const std::string& origin)> intakeFor;
        std::function<void(std::shared_ptr<Link>)> onLink;
        std::function<void(const std::string& why)> onRefusal;
        std::function<void()> onNews;
    };

    /// Throws `InputError`.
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
