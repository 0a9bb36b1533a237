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

/// The games that have linked to the open scene. Each connection is a run, and is kept after its game has gone.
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

    /// Listens while `setup` is a linked one, and sends its values to every game.
    void follow(std::shared_ptr<const Setup> setup);
    void clear();
    /// It then never listens, and `run` is all that there is.
    void standIn(std::shared_ptr<const Run> run) { m_standIn = std::move(run); }

    /// 0 while it is not listening.
    [[nodiscard]] int port() const { return m_server ? m_server->port() : 0; }
    /// Why it cannot listen.
    [[nodiscard]] const std::optional<Diagnostic>& problem() const { return m_problem; }
    /// Of the last game that it turned away, until one links.
    [[nodiscard]] const std::string& refusal() const { return m_refusal; }
    [[nodiscard]] const std::vector<Entry>& entries() const { return m_entries; }
    /// The one that the window shows: the newest, unless the user has chosen another since. Null if there is none.
    [[nodiscard]] const Entry* current() const;
    void choose(int number);
    /// What the current one has declared; null if it has yet to.
    [[nodiscard]] std::shared_ptr<const game::Manifest> manifest() const;
    /// Gives the current one's run so far, on any thread. Empty if it has sent nothing to show.
    [[nodiscard]] Feed feed() const;
    /// After an order to a game, which marks its run.
    void poll();

signals:
    void changed();
    /// The current one has more to show.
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
    std::atomic_bool m_hasNews = false; ///< So that a flood posts one event, and not one for each message.
    QTimer m_pause;
    QTimer m_retry;
    std::unique_ptr<Mailbox> m_mailbox; ///< Of this server alone, so that its letters go with it.
    std::optional<game::Server> m_server;
};

} // namespace shakedown
