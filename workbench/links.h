#pragma once

#include "runner/protocol/link.h"
#include "runner/protocol/mailbox.h"
#include "runner/protocol/server.h"
#include "runner/setup/setup.h"
#include "workbench/runs.h"

#include <QObject>
#include <QTimer>

#include <atomic>

namespace shakedown {

/// The games that have linked to the open scene. Each connection is a run, which is kept after the game disconnects.
class Links : public QObject {
    Q_OBJECT

public:
    struct Entry {
        int number = 0;
        std::shared_ptr<game::Link> link;
        game::Link::Status status;
    };

    Links();
    Links(const Links&) = delete;
    Links& operator=(const Links&) = delete;
    ~Links() override { m_server.reset(); }

    /// Listens for games while `setup` is linked, and sends the setup's tunable values to every game.
    void follow(std::shared_ptr<const Setup> setup);
    void clear();
    /// Uses a finished `run` in place of a live game, as `shot` needs. No server is started after this.
    void standIn(std::shared_ptr<const Run> run) { m_standIn = std::move(run); }

    /// The port that the server listens on, or 0 if it is not listening.
    [[nodiscard]] int port() const { return m_server ? m_server->port() : 0; }
    /// Why the server could not start listening.
    [[nodiscard]] const std::optional<Diagnostic>& problem() const { return m_problem; }
    /// Why the last game was refused. Cleared when a game links.
    [[nodiscard]] const std::string& refusal() const { return m_refusal; }
    [[nodiscard]] const std::vector<Entry>& entries() const { return m_entries; }
    /// The link that the window shows: the newest, unless the user has since chosen another. Null if there is none.
    [[nodiscard]] const Entry* current() const;
    void choose(int number);
    /// What the current game has declared, or null if it has not declared anything yet.
    [[nodiscard]] std::shared_ptr<const game::Manifest> manifest() const;
    /// A feed of the current game's run so far, usable on any thread. Empty if there is nothing to show.
    [[nodiscard]] Feed feed() const;
    /// Reads each link's status again. Call this after sending a game a command, which adds a mark to its run.
    void poll();

signals:
    void changed();
    /// The current game's run has new data.
    void grew();

private:
    void listen();
    void adopt(std::shared_ptr<game::Link> link);
    void tune(const Entry& entry) const;

    std::shared_ptr<const Setup> m_setup;
    std::shared_ptr<const Run> m_standIn;
    std::vector<Entry> m_entries;
    int m_current = 0;
    std::optional<Diagnostic> m_problem;
    std::string m_refusal;
    std::atomic_bool m_hasNews = false; ///< Set while a poll is pending, so that a burst of messages posts one event.
    QTimer m_pause;
    QTimer m_retry;
    std::unique_ptr<Mailbox> m_mailbox; ///< Replaced with the server, which drops the old server's pending events.
    std::optional<game::Server> m_server;
};

} // namespace shakedown
